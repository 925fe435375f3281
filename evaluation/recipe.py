"""The baseline: MetaPro's paraphrasing of single words (Eqs. 12-15), with WordNet and a masked RoBERTa-large.

The paper's tagger is not published, so the recipe rewrites the words that ours flags, with our tags and lemmas.
"""

from collections.abc import Sequence
from functools import cache, cached_property
from typing import Any, NamedTuple

import lemminflect
import torch
from transformers import AutoModelForMaskedLM

from evaluation import hub
from metaphrase import Edit
from metaphrase.analyzer import Analyzer
from metaphrase.model.sentence import Sentence
from metaphrase.records import apply_edits
from metaphrase.text.forms import inflect, match_case
from training import wordnet

MODEL = "FacebookAI/roberta-large"
WINDOW = 16
"""r in Eq. 13."""
TOP_WORDS = 5_000
"""u in Eq. 14."""
POS = ("NOUN", "VERB", "ADJ", "ADV")

Best = tuple[str, int] | None
"""The best-fit lemma and the number of words in the whole vocabulary that are likelier."""


class Target(NamedTuple):
    start: int
    word: str
    lemma: str
    pos: str
    tag: str
    before: str
    after: str

    @classmethod
    def at(cls, sentence: Sentence, index: int) -> "Target":
        text, start, end = sentence.text, sentence.starts[index], sentence.ends[index]
        before = text[sentence.starts[max(0, index - WINDOW)] : start]
        after = text[end : sentence.ends[min(index + WINDOW, len(sentence) - 1)]]
        return cls(
            start, text[start:end], sentence.lemmas[index], sentence.pos[index], sentence.tags[index], before, after
        )

    def key(self) -> str:
        """All that the best fit depends on."""
        return f"{self.before}<{self.lemma} {self.pos}>{self.after}"


def flagged(analyzer: Analyzer, texts: Sequence[str]) -> list[list[Target]]:
    """The metaphors of each text that the recipe tries to replace."""
    targets = []
    for analysis, sentences in zip(analyzer.analyze_many(texts), analyzer.reader.sentences(texts), strict=True):
        starts = {metaphor.start for metaphor in analysis.metaphors if metaphor.pos in POS}
        targets.append(
            [Target.at(found, index) for found in sentences for index, at in enumerate(found.starts) if at in starts]
        )
    return targets


@cache
def candidates(lemma: str, pos: str) -> dict[str, str]:
    """Eq. 12: each form of the word's synonyms and hypernyms, with its lemma."""
    senses = wordnet.senses().get((lemma, pos), ())
    lemmas = {
        name.lower() for sense in senses for near in (sense, *sense.linked(wordnet.HYPERNYM)) for name in near.lemmas
    }
    return {
        form: name
        for name in sorted(lemmas - {lemma})
        for forms in ((name,), *lemminflect.getAllInflections(name, pos).values())
        for form in forms
    }


class Recipe:
    @cached_property
    def _loaded(self) -> tuple[Any, Any]:
        return hub.load(AutoModelForMaskedLM, MODEL)

    @cached_property
    def _vocabulary(self) -> dict[str, int]:
        return self._loaded[1].get_vocab()

    def edits(self, targets: Sequence[Target], top_words: int = TOP_WORDS) -> list[Edit | None]:
        """Each target's replacement, if it gets one, by the quickest way to the recipe's result."""
        tried = [target for target in targets if candidates(target.lemma, target.pos)]
        best = dict(zip(tried, hub.remembered("recipe", tried, Target.key, self._batch), strict=True))
        return [_edit(target, best.get(target), top_words) for target in targets]

    def rewrite(self, texts: Sequence[str], targets: list[list[Target]], top_words: int = TOP_WORDS) -> list[str]:
        edits = iter(self.edits([target for found in targets for target in found], top_words))
        return [
            apply_edits(text, [edit for _ in found if (edit := next(edits))])
            for text, found in zip(texts, targets, strict=True)
        ]

    @torch.no_grad()
    def as_written(self, sentence: str, targets: list[Target]) -> str:
        """For timing: in float32, a pass the size of the tagger's encoder, then a masked pass for each metaphor."""
        model, tokenizer = self._loaded
        model.roberta(**tokenizer(sentence, truncation=True, return_tensors="pt"))
        edits = []
        for target in targets:
            inputs, is_mask = self._masked([target])
            [logits] = model(**inputs).logits[is_mask]
            edits.append(_edit(target, self._best(target, logits), TOP_WORDS))
        return apply_edits(sentence, filter(None, edits))

    def _masked(self, targets: list[Target]) -> tuple[Any, torch.Tensor]:  # Eq. 13
        tokenizer = self._loaded[1]
        texts = [target.before + tokenizer.mask_token + target.after for target in targets]
        inputs = tokenizer(texts, padding=True, return_tensors="pt")
        return inputs, inputs["input_ids"] == tokenizer.mask_token_id

    def _batch(self, targets: list[Target]) -> list[Best]:
        model = self._loaded[0]
        inputs, is_mask = self._masked(targets)
        logits = model.lm_head(model.roberta(**inputs).last_hidden_state[is_mask])
        return [self._best(*pair) for pair in zip(targets, logits, strict=True)]

    def _best(self, target: Target, logits: torch.Tensor) -> Best:  # Eq. 14
        # RoBERTa spells a word with "Ġ" after a space; a sentence's first word has none, and a capital.
        lemmas = {
            self._vocabulary[token]: lemma
            for form, lemma in candidates(target.lemma, target.pos).items()
            for token in (f"Ġ{form}", f"Ġ{form.capitalize()}", *(() if target.before else (form.capitalize(),)))
            if token in self._vocabulary
        }
        if not lemmas:
            return None
        best = list(lemmas)[int(logits[list(lemmas)].argmax())]
        return lemmas[best], int((logits > logits[best]).sum())


def _edit(target: Target, best: Best, top_words: int) -> Edit | None:
    if best is None or best[1] >= top_words:
        return None
    form = match_case(inflect(best[0], target.tag) or best[0], target.word)  # Eq. 15
    return None if form == target.word else Edit(target.start, target.start + len(target.word), form)
