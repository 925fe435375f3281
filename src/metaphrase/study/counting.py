"""Which of a document's findings count: the figures that a reader notices, or every metaphorical word."""

from enum import Enum

from metaphrase.errors import InputError
from metaphrase.records import Analysis, Idiom, Metaphor

_COUNTED_SETTINGS = ("threshold", "all_words", "min_novelty", "idiom_file", "domain_file")


class Counting(Enum):
    NOTICED = "the figures that a reader notices"
    WORN = "every metaphorical word, worn or not"
    UNSORTED = "every metaphorical word, as these results do not say which are worn"

    @classmethod
    def of(cls, analysis: Analysis, worn: bool) -> "Counting":
        return cls.WORN if worn else cls.NOTICED if "worn" in analysis.settings else cls.UNSORTED

    def counted(self, analysis: Analysis) -> list[Metaphor | Idiom]:
        """A noticed idiom is one figure, so its words do not count again. In a count of words, it is tallied apart."""
        findings = analysis.figures(worn=self is Counting.WORN)
        if self is Counting.NOTICED:
            return [found for found in findings if isinstance(found, Idiom) or not found.idiom]
        return [found for found in findings if isinstance(found, Metaphor) or not found.phrasal]

    def is_metaphor(self, finding: Metaphor | Idiom) -> bool:
        """Whether a counted finding adds to the metaphors and their domains."""
        return self is Counting.NOTICED or isinstance(finding, Metaphor)


class Run:
    """How the results were made. Results whose counts would mislead are refused."""

    def __init__(self, first: Analysis, worn: bool) -> None:
        if first.settings.get("threshold") == 0:
            raise InputError("these results list every word, metaphor or not: analyze again without --threshold 0")
        self.model, self.settings = first.model, first.settings
        self.counting = Counting.of(first, worn)
        self._worn, self._has_findings = worn, False

    def admit(self, analysis: Analysis) -> None:
        if analysis.model != self.model or analysis.settings != self.settings:
            pairs = {name: (self.settings.get(name), analysis.settings.get(name)) for name in _COUNTED_SETTINGS}
            for name, (first, this) in ({"model": (self.model, analysis.model)} | pairs).items():
                if first != this:
                    raise InputError(
                        f"document {analysis.id} was analyzed with {name} {this}, and earlier ones with {first}: "
                        "their counts cannot be compared, so analyze them all the same way"
                    )
        if analysis.metaphors or analysis.idioms:
            if (counting := Counting.of(analysis, self._worn)) is not self.counting and self._has_findings:
                raise InputError("only some of these results say which metaphors are worn: count them all with --worn")
            self.counting, self._has_findings = counting, True


def dictionary_form(finding: Metaphor | Idiom) -> str:
    return finding.lemma if isinstance(finding, Metaphor) else finding.idiom
