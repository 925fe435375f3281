"""Sort, check and compile the lexicon after its files were edited. This needs neither research data nor PyTorch.

A row whose pattern, kind and first example are unchanged keeps what the labelled text taught of it. Any other row
starts from its own examples.
"""

import hashlib
import sys
import zlib
from collections.abc import Sequence

import numpy as np

from metaphrase.lexicon.compiler import Learnt, compile_rows
from metaphrase.lexicon.entries import Arrays
from metaphrase.lexicon.own_rows import problem_of
from metaphrase.model.figure import Sense
from metaphrase.resources import FITTED, Resources, lexicon_rows
from training.lexicon.rows import read_senses, write_senses


def key_of(sense: Sense) -> int:
    """Names a sense in the compiled lexicon and in the labels, whatever becomes of its meaning and its wordings."""
    text = f"{sense.idiom}\t{sense.kind}\t{sense.example.partition('|')[0].strip()}"
    return int.from_bytes(hashlib.sha256(text.encode()).digest()[:5])


def _fingerprint(sense: Sense) -> int:
    return zlib.crc32(f"{sense.example}\t{sense.plain_example}".encode())


def save(resources: Resources, senses: Sequence[Sense], learnt: Learnt) -> Arrays:
    arrays = compile_rows(senses, learnt, resources.fitted("meanings"))
    resources.reader.shipped.save_fitted(
        FITTED / "lexicon.npz",
        rows=hashlib.sha256(lexicon_rows()).hexdigest(),
        keys=np.array(list(map(key_of, senses)), np.int64),
        examples=np.array(list(map(_fingerprint, senses)), np.uint32),
        **arrays,
    )
    return arrays


def main() -> None:
    if problems := [f"{sense.idiom}: {problem}" for sense in read_senses() if (problem := problem_of(sense))]:
        sys.exit("\n".join(problems))
    write_senses(read_senses())
    senses, resources = read_senses(), Resources()
    old = resources.fitted("lexicon")
    numbers = {key: row for row, key in enumerate(old["keys"].tolist())}
    kept = {row: numbers[key] for row, key in enumerate(map(key_of, senses)) if key in numbers}
    learnt, ours, theirs = Learnt(len(senses), old["vectors"].shape[1]), list(kept), list(kept.values())
    learnt.vectors[ours] = old["vectors"][theirs] / 127
    learnt.plain_vectors[ours] = old["plain_vectors"][old["plain_rows"][theirs]] / 127
    for name in ("constructions", "prepositions", "counts"):
        getattr(learnt, name)[ours] = old[name][theirs]
    triples = old["triples"].tobytes().decode().split("\n")
    for row, before in kept.items():
        learnt.triples[row] = triples[before]
    changed = [
        row for row, sense in enumerate(senses) if row not in kept or _fingerprint(sense) != old["examples"][kept[row]]
    ]
    learnt.add_examples(senses, changed, resources.reader.sentences)
    save(resources, senses, learnt)
    for row in np.flatnonzero(~learnt.vectors.any(1)).tolist():
        print(f"{senses[row].idiom}: no example holds the pattern")
    print(f"{len(senses):,} senses, of which {len(changed):,} have new examples")


if __name__ == "__main__":
    main()
