"""CSV and TSV, with whichever separator the file uses."""

import codecs
import csv
import re
import sys
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import chain, islice
from typing import IO, Any, NamedTuple

from metaphrase.corpus import columns
from metaphrase.corpus.items import Item, as_text, unused
from metaphrase.corpus.sources import Source
from metaphrase.files import limits
from metaphrase.files.decoding import has_bad_bytes

_SAMPLE_CHARACTERS = 1_000_000
# Apostrophes before the sign count too, so that `undefused` gives back exactly what `defused` was given.
_FORMULA = re.compile(r"'*(?:[\t\r]|\s*[=+\-@＝＋－＠])")
_NUMBER = re.compile(r"[+-]?\d+(?:[.,]\d+)?")


class _Record(NamedTuple):
    line: int
    raw: str
    cells: list[str]
    well_quoted: bool = True


def read(source: Source, wanted: str | None) -> Iterator[Item]:
    items = rows(source, wanted)
    sample = list(islice(items, columns.SAMPLE_ROWS))
    cells = [item.cells for item in sample if item.cells]
    column = columns.text_column(list(dict.fromkeys(chain(*cells))), cells, wanted) if cells else ""
    for item in chain(sample, items):
        item.column = column
        yield item


def rows(source: Source, wanted: str | None) -> Iterator[Item]:
    """An item for each record. Rows below the header have cells, unless they are empty."""
    csv.field_size_limit(max(csv.field_size_limit(), limits.LINE_CHARACTERS))
    lines = source.lines()
    sample, size = list[str](), 0
    while len(sample) < 5 * columns.SAMPLE_ROWS and (size < _SAMPLE_CHARACTERS or len(sample) < 5):
        if not (line := next(lines, "")):
            break
        sample.append(line)
        size += len(line)
    separator, spaced, header = _layout(sample, source.kind, wanted)
    width = len(header.names)
    for index, record in enumerate(_records(chain(sample, lines), separator, spaced)):
        item = Item(source, record.line, verbatim=record.raw)
        cells = record.cells
        if width == 1 and len(cells) > 1:  # nothing needs quoting where there is nothing to separate
            cells = [record.raw.rstrip("\r\n")]
            record = _Record(record.line, _quoted(cells[0], separator) + record.raw[len(cells[0]) :], cells)
        append = partial(_appended, record, separator, width)
        if index < header.body:
            item.verbatim = append(unused("literal", header.names)) if index == header.body - 1 else record.raw
        elif has_bad_bytes(record.raw):
            item.problem = source.encoding.complaint
        elif not record.well_quoted and len(cells) != width:
            item.problem = "a quotation mark is not closed"
        elif columns.filled(cells[width:]):
            item.problem = f"{len(cells)} cells under a header of {width}; is a {separator!r} outside quotes?"
        elif columns.filled(cells) and cells != header.labels:
            item.cells, item.splice = header.cells(cells), append
        yield item


def _layout(sample: list[str], kind: str, wanted: str | None) -> tuple[str, bool, columns.Header]:
    """The separator under which the sample looks most like a table, whether a space follows it, and the header."""

    def parsed(separator: str, spaced: bool) -> tuple[list[_Record], columns.Header]:
        records = list(islice(_records(sample, separator, spaced), columns.SAMPLE_ROWS))
        return records, columns.find_header([[] if declared and r.line == 1 else r.cells for r in records], wanted)

    def merit(separator: str) -> tuple:
        records, header = parsed(separator, False)
        width = len(header.names)
        body = [record for record in records[header.body :] if record.cells]
        even = sum(len(record.cells) == width and record.well_quoted for record in body) / max(1, len(body))
        # Sentences have commas, but with a space after them.
        labelled = header.sure or (header.labels and not re.search(r"[.!?]\W*$", header.labels[-1][-9:]))
        prose = width > 1 and not labelled and all(cell[:1] == " " for record in body for cell in record.cells[1:])
        return header.sure, width > 1 and not prose and (even > 0.5 or header.sure), even, not prose

    declared = re.fullmatch(r"sep=([,;\t|])\s*", sample[0] if sample else "")
    separator = declared[1] if declared else max("\t,;|" if kind == "tsv" else ",;\t|", key=merit)
    labels = parsed(separator, False)[1].labels
    spaced = len(labels) > 1 and not labels[0].startswith(" ") and all(label[:1] == " " for label in labels[1:])
    return separator, spaced, parsed(separator, spaced)[1]


def _records(lines: Iterable[str], separator: str, spaced: bool) -> Iterator[_Record]:
    """Where quotation marks do not pair up, as in a TSV file that quotes nothing, one line is one record."""
    unread, again, taken = iter(lines), deque[str](), list[str]()

    def feed() -> Iterator[str]:
        while line := (again.popleft() if again else next(unread, "")):
            taken.append(line)
            yield line

    number = 1
    while True:
        try:
            for cells in csv.reader(feed(), delimiter=separator, skipinitialspace=spaced, strict=True):
                yield _Record(number, "".join(taken), cells)
                number += len(taken)
                taken.clear()
            return
        except csv.Error:
            yield _Record(number, taken[0], taken[0].rstrip("\r\n").split(separator), well_quoted=False)
            number += 1
            again.extendleft(reversed(taken[1:]))
            taken.clear()


def _appended(record: _Record, separator: str, width: int, text: str) -> str:
    """The record as the file has it, with one more cell."""
    body = record.raw.rstrip("\r\n")
    end = record.raw[len(body) :]
    for _ in range(len(record.cells) - width):
        body = body[: body.rindex(separator)]
    return body + separator * (1 + max(0, width - len(record.cells))) + _quoted(defused(text), separator) + end


def _quoted(cell: str, separator: str) -> str:
    # Every usual separator counts: a spreadsheet that splits at another would else start a cell inside this one.
    return '"' + cell.replace('"', '""') + '"' if re.search('[",;\t\r\n]', cell) or separator in cell else cell


def defused(text: str) -> str:
    """The text with an apostrophe before it if a spreadsheet would run it as a formula."""
    return f"'{text}" if _FORMULA.match(text) and not _NUMBER.fullmatch(text) else text


def undefused(cell: str) -> str:
    return cell[1:] if cell[:1] == "'" and _FORMULA.match(cell) else cell


def write(separator: str, names: Sequence[str], table: Iterable[Sequence[Any]], file: IO[bytes]) -> None:
    if file is not getattr(sys.stdout, "buffer", None):
        file.write(codecs.BOM_UTF8)  # without it Excel reads UTF-8 as Windows-1252; programs on a pipe want none
    for row in chain([names], table):
        cells = (str(cell) if type(cell) is float else _quoted(defused(as_text(cell)), separator) for cell in row)
        file.write((separator.join(cells) + "\r\n").encode("utf-8", "replace"))
