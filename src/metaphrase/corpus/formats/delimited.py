"""CSV and TSV: their rows as items, and cells that no spreadsheet takes for a formula."""

import codecs
import re
import sys
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import chain, islice
from typing import IO, Any

from metaphrase.corpus.columns import text_column
from metaphrase.corpus.items import Item, as_text, unused
from metaphrase.corpus.sources import Source
from metaphrase.files.decoding import has_bad_bytes
from metaphrase.files.header import SAMPLE_ROWS
from metaphrase.files.table import Row, Table

# Apostrophes before the sign count too, so that `undefused` gives back exactly what `defused` was given.
_FORMULA = re.compile(r"'*(?:[\t\r]|\s*[=+\-@＝＋－＠])")
_NUMBER = re.compile(r"[+-]?\d+(?:[.,]\d+)?")


def read(source: Source, wanted: str | None) -> Iterator[Item]:
    items = rows(source, wanted)
    sample = list(islice(items, SAMPLE_ROWS))
    column = text_column([item.cells for item in sample if item.cells], wanted)
    for item in chain(sample, items):
        item.column = column
        yield item


def rows(source: Source, wanted: str | None) -> Iterator[Item]:
    """An item for each row. Those that hold data have cells."""
    table = Table(source.name, source.lines(), [wanted] if wanted else [], tabs=source.kind == "tsv")
    for row in table:
        item = Item(source, row.line, verbatim=row.raw, problem=row.problem)
        if row.is_header:
            item.verbatim = _appended(table, row, unused("literal", table.header.names))
        elif row.named is not None and has_bad_bytes(row.raw):
            item.problem = source.encoding.complaint
        elif row.named is not None:
            item.cells, item.splice = row.named, partial(_appended, table, row)
        yield item


def _appended(table: Table, row: Row, text: str) -> str:
    """The row as the file has it, with one more cell."""
    separator, width, count = table.separator, len(table.header.names), len(row.cells)
    body = row.raw.rstrip("\r\n")
    end = row.raw[len(body) :]
    if width == 1 and (count > 1 or not row.well_quoted):
        body, count = _quoted(body, separator), 1
    elif not row.well_quoted:  # an open quotation mark would swallow the new cell
        body = separator.join(_quoted(cell, separator) for cell in row.cells)
    for _ in range(count - width):
        body = body[: body.rindex(separator)]
    return body + separator * (1 + max(0, width - count)) + _quoted(defused(text), separator) + end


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
