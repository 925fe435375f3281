"""From segments to sentences that the networks have read."""

from collections.abc import Sequence
from copy import copy
from itertools import accumulate
from typing import NamedTuple

from metaphrase.model.folder import NETWORK, TOKENIZER, Model
from metaphrase.model.network import Network, figurative_outputs, figurative_scores
from metaphrase.model.sentence import Sentence
from metaphrase.text.markup import Prose
from metaphrase.text.segments import Segment, segment, segment_tokens
from metaphrase.text.words import tokenize


class Unread(NamedTuple):
    prose: Prose
    segment: Segment


def split(text: str | Sequence[str], spaces: Sequence[bool] | None = None) -> tuple[Prose, list[Unread]]:
    """A text, or the text that the caller's tokens spell, and its sentences."""
    if isinstance(text, str):
        prose = Prose(text)
        segments = segment(prose.text)
    else:
        spelled, segments = segment_tokens(text, spaces)
        prose = Prose(spelled, verbatim=True)
    return prose, [Unread(prose, found) for found in segments]


def whole(text: str) -> Unread:
    """A text as one sentence, with its own offsets."""
    return Unread(Prose(text, verbatim=True), Segment(*tokenize(text)))


class Reader:
    """The shipped network and, if a model folder is given, that folder's metaphor and novelty scores."""

    def __init__(self) -> None:
        self.shipped = self.model = Model.open()
        self._network = Network(self.shipped)
        self._head = self._shipped_head = self.shipped.head()
        self._scorer: Network | None = None

    def with_scores_of(self, model: Model) -> "Reader":
        reader = copy(self)
        reader.model, reader._head = model, model.head()
        same = all(model.hashes[name] == self.shipped.hashes[name] for name in (NETWORK, TOKENIZER))
        same = same and reader._head.shape == self._shipped_head.shape  # if not, loading its network reports it
        reader._scorer = None if same else Network(model)
        return reader

    def read(self, unread: Sequence[Unread]) -> list[Sentence]:
        """The sentences share one set of arrays, so that the steps can score them all in a few operations."""
        segments = [item.segment for item in unread]
        outputs = self._network.run(segments)
        logits = figurative_outputs((self._scorer.run(segments) if self._scorer else outputs)["features"], self._head)
        # The steps' small models were fitted on the shipped network's scores, whatever model gives the reported ones.
        is_shipped = self.model is self.shipped
        outputs["figurative"] = (
            logits if is_shipped else figurative_outputs(outputs["features"], self._shipped_head)
        ).T
        if share := self.model.shipped_share:
            logits += share * (outputs["figurative"].T - logits)
        outputs["scores"], outputs["novelty"] = (each.astype(float).round(3) for each in figurative_scores(logits))
        rows = accumulate((len(segment.words) for segment in segments), initial=0)
        return [Sentence(*item, outputs, row) for item, row in zip(unread, rows, strict=False)]

    def sentences(self, texts: Sequence[str | Sequence[str]]) -> list[list[Sentence]]:
        """The sentences of each text or token list, all at once: for building and checking the steps."""
        documents = [split(text)[1] for text in texts]
        read = iter(self.read([item for document in documents for item in document]))
        return [[next(read) for _ in document] for document in documents]
