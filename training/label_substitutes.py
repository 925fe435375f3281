"""Label words with the substitutes that an ensemble of masked, unmasked and embedding scorers prefers."""

import json
import random
from functools import cache

import click
import lemminflect
import torch
from torch import Tensor
from torch.nn import functional
from transformers import AutoModelForMaskedLM, AutoTokenizer

from metaphrase.text.tags import POS_OF_TAG
from training import examples, wordnet
from training.data.paths import CACHE
from training.examples import Example
from training.hub import pinned
from training.precision import autocast

MASKED, UNMASKED = "FacebookAI/roberta-base", "distilbert/distilroberta-base"
WEIGHTS = (0.42, 0.42, 12.5)
"""Of the masked logit, the unmasked logit and the embedding cosine."""
KEPT = 24
MASKED_SHARE = 0.2
POS = ("NOUN", "VERB", "ADJ", "ADV")

Target = tuple[int, str]
"""A word's index and part of speech."""


@cache
def forms() -> list[tuple[int, str, str]]:
    """(id, lemma, part of speech) for each whole word in RoBERTa's vocabulary that is a form of a WordNet word."""
    path = CACHE / "forms.json"
    if not path.exists():
        vocabulary = sorted(pinned(AutoTokenizer, MASKED).get_vocab().items())
        words = [(token[1:], index) for token, index in vocabulary if token[0] == "Ġ" and token[1:].islower()]
        found = [
            (index, lemmas[0], pos)
            for word, index in words
            for pos, lemmas in lemminflect.getAllLemmas(word).items()
            if len(word) > 1 and word.isalpha() and (lemmas[0], pos) in wordnet.senses()
        ]
        path.write_text(json.dumps(found))
    return [(index, lemma, pos) for index, lemma, pos in json.loads(path.read_text())]


@cache
def open_vocabulary() -> dict[str, int]:
    """The lemmas that the substitution head scores, and their rows."""
    return {lemma: row for row, lemma in enumerate(sorted({lemma for _, lemma, _ in forms()}))}


@cache
def _lemma(word: str, pos: str) -> str:
    return (*lemminflect.getLemma(word.lower(), pos, lemmatize_oov=False), word.lower())[0]


class Ensemble:
    def __init__(self) -> None:
        self.tokenizer = pinned(AutoTokenizer, MASKED)
        self.models = [pinned(AutoModelForMaskedLM, name).eval() for name in (MASKED, UNMASKED)]
        self.embeddings = self.models[0].get_input_embeddings().weight.detach().clone()
        self.ids = {pos: torch.tensor([index for index, _, of in forms() if of == pos]) for pos in POS}
        self.rows = {
            pos: torch.tensor([open_vocabulary()[lemma] for _, lemma, of in forms() if of == pos]) for pos in POS
        }
        self.unit = {pos: functional.normalize(self.embeddings[ids]) for pos, ids in self.ids.items()}

    @torch.no_grad()
    def scorers(self, sentences: list[Example], targets: list[list[Target]]) -> dict[str, list[Tensor]]:
        """For each part of speech, each scorer's (targets, word forms) scores, with the targets in order."""
        masked: list[list[int]] = []
        plain: list[list[int]] = []
        places: dict[str, list[tuple[int, int, int]]] = {pos: [] for pos in POS}
        means: dict[str, list[Tensor]] = {pos: [] for pos in POS}
        for row, (sentence, chosen) in enumerate(zip(sentences, map(dict, targets), strict=True)):
            spaces = [True, *examples.spaces_after(sentence)]
            spelled = [
                " " * (space or at in chosen) + word
                for at, (word, space) in enumerate(zip(sentence["words"], spaces, strict=False))
            ]
            masked.append([self.tokenizer.bos_token_id])
            plain.append([self.tokenizer.bos_token_id])
            for at, ids in enumerate(self.tokenizer(spelled, add_special_tokens=False)["input_ids"]):
                if at in chosen:
                    places[chosen[at]].append((row, len(masked[row]), len(plain[row])))
                    means[chosen[at]].append(self.embeddings[ids].mean(0))
                masked[row] += [self.tokenizer.mask_token_id] if at in chosen else ids
                plain[row] += ids
        scores: dict[str, list[Tensor]] = {pos: [] for pos in POS if places[pos]}
        with autocast():
            for column, (model, rows) in enumerate(zip(self.models, (masked, plain), strict=True), 1):
                closed = [[*ids, self.tokenizer.eos_token_id] for ids in rows]
                hidden = model.roberta(**self.tokenizer.pad({"input_ids": closed}, return_tensors="pt"))[0]
                head = model.lm_head
                for pos, found in scores.items():
                    where = torch.tensor(places[pos]).T
                    states = head.layer_norm(functional.gelu(head.dense(hidden[where[0], where[column]])))
                    found.append((states @ head.decoder.weight[self.ids[pos]].T).float() + head.bias[self.ids[pos]])
            for pos, found in scores.items():
                found.append((functional.normalize(torch.stack(means[pos])) @ self.unit[pos].T).float())
        return scores

    def best(self, scores: list[Tensor], pos: str, words: list[str], weights: tuple[float, ...] = WEIGHTS) -> tuple:
        """The likeliest other lemmas for each word, and their probabilities."""
        combined = torch.stack([weight * part for weight, part in zip(weights, scores, strict=True)]).sum(0)
        own = torch.tensor([open_vocabulary().get(_lemma(word, pos), -1) for word in words])
        of_forms = combined.masked_fill(self.rows[pos] == own[:, None], -torch.inf).softmax(1)
        return torch.zeros(len(words), len(open_vocabulary())).index_add(1, self.rows[pos], of_forms).topk(KEPT)

    def __call__(self, shard: list[Example]) -> list[Example]:
        rng = random.Random(0)
        labels: list[Example] = [{"substitutes": []} for _ in shard]
        order = sorted(range(len(shard)), key=lambda index: len(shard[index]["words"]))
        for start in range(0, len(order), 64):
            part = order[start : start + 64]
            targets = [_targets(shard[index], rng) for index in part]
            for pos, scores in self.scorers([shard[index] for index in part], targets).items():
                places = [
                    (index, at) for index, chosen in zip(part, targets, strict=True) for at, of in chosen if of == pos
                ]
                shares, rows = self.best(scores, pos, [shard[index]["words"][at] for index, at in places])
                for (index, at), row, share in zip(
                    places, rows.tolist(), (1000 * shares).round().int().tolist(), strict=True
                ):
                    labels[index]["substitutes"].append([at, POS.index(pos), row, share])
        return labels


def _targets(sentence: Example, rng: random.Random) -> list[Target]:
    """Content words to mask in one pass: mostly the likeliest metaphors, and never two side by side."""
    content = [
        (at, POS_OF_TAG[tag])
        for at, (word, tag) in enumerate(zip(sentence["words"], sentence["tags"], strict=True))
        if POS_OF_TAG[tag] in POS and word.isalpha() and _lemma(word, "VERB") not in ("be", "have", "do", "not")
    ]
    content.sort(key=lambda target: -(sentence["teacher_metaphor"][target[0]] ** 0.5) - 0.3 * rng.random())
    chosen: dict[int, str] = {}
    for at, pos in content:
        if len(chosen) < MASKED_SHARE * len(sentence["words"]) and not {at - 1, at + 1} & chosen.keys():
            chosen[at] = pos
    return sorted(chosen.items())


@click.command(help=__doc__)
@click.argument("shards", nargs=-1)
def main(shards: tuple[str, ...]) -> None:
    examples.label("substitutes", shards or ["vua-train", "text-*"], Ensemble())


if __name__ == "__main__":
    main()
