"""The things that a study counts: all metaphors, all idioms, and each domain, frame, topic, mapping and idiom."""

from typing import NamedTuple

from metaphrase.records import Idiom, Metaphor

KINDS = ("source", "frame", "target", "topic", "mapping", "idiom")


class Feature(NamedTuple):
    kind: str
    name: str


METAPHORS, IDIOMS = Feature("all", "metaphors"), Feature("all", "idioms")


class Item(NamedTuple):
    """Findings that add to the same features."""

    is_metaphor: bool
    source: str = ""
    frame: str = ""
    target: str = ""
    topic: str = ""
    mapping: str = ""
    idiom: str = ""

    @classmethod
    def of(cls, finding: Metaphor | Idiom, is_metaphor: bool) -> "Item":
        idiom = finding.idiom if isinstance(finding, Idiom) and not finding.phrasal else ""
        if not (is_metaphor and (mapping := finding.mapping)):
            return cls(is_metaphor, idiom=idiom)
        return cls(True, mapping.source, mapping.frame or "", mapping.target, mapping.topic or "", str(mapping), idiom)

    def features(self) -> list[Feature]:
        named = (Feature(kind, name) for kind, name in zip(KINDS, self[1:], strict=True) if name)
        return [*[METAPHORS] * self.is_metaphor, *[IDIOMS] * bool(self.idiom), *named]
