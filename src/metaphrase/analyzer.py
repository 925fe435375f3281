"""The analyzer, which every interface calls: it runs the pipeline on each sentence and assembles the records."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from collections.abc import Mapping as AnyMapping
from dataclasses import replace
from itertools import pairwise
from typing import Any, TypeVar

from metaphrase import limits
from metaphrase.errors import InputError
from metaphrase.findings import Findings
from metaphrase.mappings.arguments import Argument
from metaphrase.mappings.concepts import ADJECTIVE_NOUN
from metaphrase.mappings.mapper import with_topic
from metaphrase.mappings.pair_model import inputs, template
from metaphrase.mappings.word_pairs import read_phrase
from metaphrase.model import batching
from metaphrase.model.reader import Unread, split
from metaphrase.options import Options
from metaphrase.pipeline import Pipeline
from metaphrase.records import FORMAT, Analysis, Document, Idiom, Metaphor, Pair, Syntax, apply_edits
from metaphrase.resources import shipped_resources
from metaphrase.text.markup import Prose

Text = str | Sequence[str] | Document
"""A string, the caller's own tokens, or either with an id and metadata."""

Found = TypeVar("Found", Metaphor, Idiom)


class Analyzer:
    """Finds, rewrites and explains metaphors and idioms. It can be pickled, and shared between threads."""

    def __init__(self, options: Options) -> None:
        self.options = options
        self.pipeline = Pipeline(options)
        self.reader, self.threshold = self.pipeline.reader, self.pipeline.threshold
        self.model = self.reader.model
        self.settings = options.settings() | {"threshold": self.threshold}

    def __reduce__(self) -> tuple:
        return Analyzer, (self.options,)

    def with_options(self, **changes: Any) -> "Analyzer":
        """An analyzer like this one but for some options. The two share the model, so this is quick."""
        return Analyzer(replace(self.options, **changes))

    def analyze(self, text: Text) -> Analysis:
        [analysis] = self.analyze_many([text])
        return analysis

    def analyze_many(self, texts: Iterable[Text]) -> Iterator[Analysis]:
        """One analysis for each text, lazily and in order. Texts without an id are numbered from "1"."""
        results = self._run(texts, self.pipeline.findings, "analyze")
        return (self._assemble(*document, findings) for document, findings in results)

    def parse_many(self, texts: Iterable[Text], *, edits_only: bool = False) -> Iterator[tuple[Analysis, list[Syntax]]]:
        """As `analyze_many`, with the tags and arcs of each text's sentences. `edits_only` lists no findings."""
        results = self._run(texts, self.pipeline.edits if edits_only else self.pipeline.findings, "analyze")
        return (
            (self._assemble(document, prose, findings), [_placed_syntax(prose, found.syntax) for found in findings])
            for (document, prose), findings in results
        )

    def rewrite(self, text: Text) -> str:
        """The text, made literal wherever that is safe."""
        [literal] = self.rewrite_many([text])
        return literal

    def rewrite_many(self, texts: Iterable[Text]) -> Iterator[str]:
        """Each text made literal, lazily and in order. This is quicker than `analyze_many`."""
        results = self._run(texts, self.pipeline.edits, "rewrite")
        return (self._assemble(*document, findings).literal for document, findings in results)

    def pair(self, first: str, second: str, relation: str | None = None) -> Pair:
        """Judge two words, in reading order, as a "subject-verb", "verb-object" or "adjective-noun" pair."""
        word, noun, relation = read_phrase(first, second, relation)
        tokens, index, position = template(word, noun, relation)
        [[sentence]] = self.reader.sentences([tokens])
        pair = inputs([(sentence, index, word, relation), (sentence, position, noun, None)])
        if (score := round(shipped_resources().pairs.score(pair), 3)) < 0.5:
            return Pair(False, score, None)
        # The caller's reading overrules the tagger's.
        sentence.lemmas[index], sentence.lemmas[position] = word, noun
        sentence.pos[index], sentence.pos[position] = "ADJ" if relation == ADJECTIVE_NOUN else "VERB", "NOUN"
        [figures] = self.pipeline.finder.find([sentence], [[index]])
        figure = replace(next(each for each in figures if index in each.words), worn=False, lead=index)
        [mapped] = self.pipeline.mapper.map([figure], [[Argument(position, relation)]])
        return Pair(True, score, mapped.mapping)

    def _run(
        self, texts: Iterable[Text], work: Callable[[list[Unread]], Sequence[Findings]], verb: str
    ) -> Iterator[tuple[tuple[Document, Prose], list[Findings]]]:
        if isinstance(texts, str):
            raise InputError(f"{verb}_many takes several texts; for one string, call {verb}")
        # Iterating over any of these gives its keys or its columns' names, which would pass for texts.
        if isinstance(texts, AnyMapping):
            raise InputError(
                f"{verb}_many takes texts, not a dictionary; pass its .values(), or the list under one key"
            )
        if hasattr(texts, "columns"):
            raise InputError(f'{verb}_many takes texts, not a table; pass one column, such as table["text"]')
        documents = (_split(text, number, verb) for number, text in enumerate(texts, 1))
        return batching.run(documents, work, self.options.threads)

    def _assemble(self, document: Document, prose: Prose, findings: list[Findings]) -> Analysis:
        for before, own in pairwise(findings):
            if before.topic and own.open_topics:
                _carry_topic(before, own)
        edits = tuple(placed for found in findings for edit in found.edits for placed in prose.edits(edit))
        return Analysis(
            format=FORMAT,
            model=self.model.id,
            id=document.id,
            meta=document.meta,
            settings=dict(self.settings),
            words=sum(found.words for found in findings),
            text=prose.original,
            literal=apply_edits(prose.original, edits),
            edits=edits,
            metaphors=_placed(prose, [metaphor for found in findings for metaphor in found.metaphors]),
            idioms=_placed(prose, [idiom for found in findings for idiom in found.idioms]),
            skipped=sum(found.skipped for found in findings),
        )


def _carry_topic(before: Findings, own: Findings) -> None:
    """A figure without a topic takes the last sentence's if it is said of a pronoun, or if the image runs on."""
    earlier: list[Metaphor | Idiom] = [*before.metaphors, *before.idioms]
    sources = {each.mapping.source for each in earlier if each.mapping and not each.worn}

    def carried(found: Found) -> Found:
        mapped = own.open_topics.get(found.start)
        if mapped and found.mapping and (mapped.refers_back or found.mapping.source in sources):
            return replace(found, mapping=with_topic(found.mapping, mapped.own_name, before.topic))
        return found

    own.metaphors[:] = map(carried, own.metaphors)
    own.idioms[:] = map(carried, own.idioms)


def _placed(prose: Prose, findings: list[Found]) -> tuple[Found, ...]:
    if prose.is_original:
        return tuple(findings)
    spans = (prose.span(found.start, found.end) for found in findings)
    return tuple(
        replace(found, start=start, end=end, text=prose.original[start:end])
        for found, (start, end) in zip(findings, spans, strict=True)
    )


def _placed_syntax(prose: Prose, syntax: Syntax) -> Syntax:
    if prose.is_original:
        return syntax
    starts, ends = zip(*map(prose.span, syntax.starts, syntax.ends), strict=True)
    return syntax._replace(starts=list(starts), ends=list(ends))


def _split(given: Text, number: int, verb: str) -> tuple[tuple[Document, Prose], list[Unread]]:
    document = given if isinstance(given, Document) else Document(given, str(number))
    parts = [document.text] if isinstance(document.text, str) else document.text
    if not isinstance(parts, Sequence) or isinstance(parts, bytes) or not all(isinstance(part, str) for part in parts):
        raise InputError(f"text {document.id} must be a string or a list of strings, not {document.text!r:.40}")
    if (size := sum(map(len, parts))) > limits.DOCUMENT_CHARACTERS:
        raise InputError(f"text {document.id} has {size:,} characters; the limit is {limits.DOCUMENT_CHARACTERS:,}")
    # A merged token such as "New York" has a space too, but a list of sentences has one in most of its items.
    if given is parts and 2 * sum(" " in part.strip() for part in parts) > len(parts):
        raise InputError(f"a list is read as the tokens of one text; for several texts, call {verb}_many")
    prose, unread = split(document.text, document.spaces)
    return (document, prose), unread
