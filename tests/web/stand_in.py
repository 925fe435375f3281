"""An analyzer with a vocabulary of a few figures, for tests that need exact findings or control over time."""

import re
import threading
from dataclasses import replace
from pathlib import Path
from types import SimpleNamespace

from metaphrase.options import Options
from metaphrase.records import Alternative, Analysis, Edit, Idiom, Mapping, Metaphor, apply_edits
from metaphrase.text.forms import article_edits

SPEECH = (Path(__file__).parents[2] / "examples" / "speech.txt").read_text(encoding="utf-8")
ALTERNATIVES = ("increased", "rose", "grew", "climbed", "doubled", "jumped", "swelled", "gained", "spread")
# The paraphrase and the source of each word, and the paraphrase and the meaning of each idiom.
WORDS = {
    "soared": ("rose sharply", "VERTICALITY"),
    "towering": ("outstanding", "VERTICALITY"),
    "stormy": ("angry", "WEATHER"),
    "cakewalk": (None, "GAME"),
    "burden": ("difficulty", "WEIGHT"),
    "growth": ("increase", "PLANT"),
    "took": ("made", "OBJECT"),
}
IDIOMS = {
    "spilled the beans": ("told the secret", "to tell a secret"),
    "kicked the bucket": ("died", "to die"),
}


class StandIn:
    model = SimpleNamespace(id="stand-in")

    def __init__(self, **options):
        self.options = Options(threads=1, **options)
        self.texts = []
        """What it was asked to analyze."""
        self.permits = None
        """If this is a semaphore, each analysis waits for it."""

    def hold_after(self, count):
        self.permits = threading.Semaphore(count)

    def release(self):
        permits, self.permits = self.permits, None
        if permits:
            permits.release(100)

    def with_options(self, **changes):
        other = StandIn()
        other.options = replace(self.options, **changes)
        return other

    def analyze_many(self, documents):
        return map(self.analyze, documents)

    def analyze(self, document):
        text = document.text
        self.texts.append(text)
        if len(text) > 1000 and (permits := self.permits):
            assert permits.acquire(timeout=60)
        edits = []
        metaphors = tuple(self._word(found, edits) for found in re.finditer(rf"\b({'|'.join(WORDS)})\b", text))
        idioms = tuple(self._idiom(found, edits) for found in re.finditer("|".join(IDIOMS), text))
        edits = tuple(sorted(edits, key=lambda edit: (edit.start, edit.end)))
        head = (1, self.model.id, document.id, document.meta, len(text.split()), text)
        return Analysis(*head, apply_edits(text, edits), edits, metaphors, idioms, self.options.settings())

    def _word(self, found, edits):
        (start, end), word = found.span(), found[0]
        paraphrase, source = WORDS[word]
        if word == "took" and not self.options.worn:
            paraphrase = None
        if paraphrase and found.string.endswith(" a ", 0, start):
            edits += article_edits("a", start - 2, paraphrase)
        if paraphrase:
            edits.append(Edit(start, end, paraphrase, "replace", 0.9))
        elif self.options.gloss == "all" and word != "took":
            edits.append(Edit(end, end, " (an easy task)", "gloss", 0.8))
        mapping = Mapping(
            "QUANTITY", source, "prices", "PRICE", "BIRD", "FLIGHT", "ECONOMY", f"THE ECONOMY IS {source}"
        )
        alternatives = tuple(Alternative(text, 0.1) for text in ALTERNATIVES)
        rest = (paraphrase, alternatives, mapping, None, word == "took", f"what {word} means")
        return Metaphor(start, end, word, word, "VERB", 0.97, 0.2, *rest)

    def _idiom(self, found, edits):
        paraphrase, meaning = IDIOMS[found[0]]
        if self.options.idioms == "explain":
            paraphrase, stop = None, found.string.index(".", found.end())
            said = f'"{found[0]}" means {meaning}'
            shared = [edits.pop()] if edits and edits[-1].start == stop else []
            edits.append(Edit(stop, stop, f"{shared[0].text}, and {said}" if shared else f", where {said}", "gloss"))
        elif paraphrase:
            edits.append(Edit(*found.span(), paraphrase, "replace", 0.9))
        return Idiom(*found.span(), found[0], found[0], meaning, 0.9, None, paraphrase=paraphrase)
