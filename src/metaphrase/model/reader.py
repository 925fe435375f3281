"""From segments to sentences that the networks have read."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from metaphrase.model.folder import NETWORK, TOKENIZER, Model
from metaphrase.model.network import Network, figurative_outputs, figurative_scores
from metaphrase.model.sentence import Sentence
from metaphrase.text.markup import Prose
from metaphrase.text.segments import Segment, segment, segment_tokens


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


class Reader:
    """The shipped network and, if a model folder is given, that folder's metaphor and novelty scores."""

    def __init__(self, folder: str | Path | None = None) -> None:
        self.shipped = Model.open()
        self.model = self.shipped if folder is None else Model.open(Path(folder))
        self._network = Network(self.shipped)
        self._head, self._shipped_head = self.model.head(), self.shipped.head()
        same = all(self.model.hashes[name] == self.shipped.hashes[name] for name in (NETWORK, TOKENIZER))
        same = same and self._head.shape == self._shipped_head.shape  # if not, loading its network reports it
        self._scorer = None if same else Network(self.model)

    def read(self, unread: Sequence[Unread]) -> list[Sentence]:
        segments = [item.segment for item in unread]
        results = self._network.run(segments)
        for arrays, scored in zip(results, self._scorer.run(segments) if self._scorer else results, strict=True):
            outputs = figurative_outputs(scored["features"], self._head)
            if share := self.model.shipped_share:
                outputs += share * (figurative_outputs(arrays["features"], self._shipped_head) - outputs)
            arrays["scores"], arrays["novelty"] = figurative_scores(outputs)
        return [Sentence(*item, arrays) for item, arrays in zip(unread, results, strict=True)]

    def sentences(self, texts: Sequence[str | Sequence[str]]) -> list[list[Sentence]]:
        """The sentences of each text or token list, all at once: for building and checking the steps."""
        documents = [split(text)[1] for text in texts]
        read = iter(self.read([item for document in documents for item in document]))
        return [[next(read) for _ in document] for document in documents]
