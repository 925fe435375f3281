"""Spreadsheets: XLSX both ways, and XLS and ODS to read."""

import logging
import re
import tempfile
import zipfile
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from datetime import date, datetime, time
from itertools import chain, islice
from typing import IO, Any

from metaphrase.corpus import columns
from metaphrase.corpus.formats.office import check_unpacked_size, parsing
from metaphrase.corpus.items import Item, as_text
from metaphrase.corpus.sources import Source
from metaphrase.errors import InputError
from metaphrase.extras import extra
from metaphrase.files import limits

# Excel's own limits.
SHEET_ROWS, SHEET_COLUMNS, CELL_CHARACTERS, EXACT_DIGITS = 1_048_576, 16_384, 32_767, 15

_DIMENSION = re.compile(rb'<(?:\w+:)?dimension ref="\w+:([A-Z]{1,3})(\d{1,9})"')
_log = logging.getLogger(__name__)


def read(source: Source, wanted: str | None) -> Iterator[Item]:
    for sheet, number, cells, column in rows(source, wanted):
        yield Item(source, number, cells if sheet is None else {**cells, "sheet": cells.get("sheet", sheet)}, column)


def rows(source: Source, wanted: str | None) -> Iterator[tuple[str | None, int, dict[str, Any], str]]:
    """The sheet (if there are several), number, cells and text column of each row that is not empty.

    The sheet that most looks like a table of texts is read, and every other sheet with the same text column.
    """
    with extra("tables", "reading a spreadsheet"):
        from python_calamine import CalamineWorkbook, SheetVisibleEnum

    source.hold()
    with parsing("spreadsheet"), source.open() as file:
        check_unpacked_size(file)
        _check_extent(file)
        book = CalamineWorkbook.from_filelike(file)
        shown = [sheet.name for sheet in book.sheets_metadata if sheet.visible == SheetVisibleEnum.Visible]
        sheets = {name: sheet for name in shown if (sheet := _sheet(book, name)).height}
        samples = {name: list(islice(sheet.iter_rows(), columns.SAMPLE_ROWS)) for name, sheet in sheets.items()}
    if not sheets:
        return
    headers = {name: columns.find_header(sample, wanted) for name, sample in samples.items()}
    best = max(sheets, key=lambda name: (headers[name].sure, sheets[name].height))
    sample = [headers[best].cells(row) for row in samples[best][headers[best].body :]]
    column = columns.text_column(headers[best].names, sample, wanted)
    alike = {name: own for name in sheets for own in headers[name].names if columns.key(own) == columns.key(column)}
    chosen = (alike if headers[best].labels else {}) | {best: column}
    if left := [name for name in sheets if name not in chosen]:
        _log.warning("%s: left out, for want of a column %r: sheet %s", source.name, column, ", ".join(map(repr, left)))
    for name in filter(chosen.__contains__, sheets):
        header = headers[name]
        for number, row in _body(sheets[name], header.body, header.names.index(chosen[name])):
            yield name if len(chosen) > 1 else None, number, header.cells(row), chosen[name]


def _sheet(book: Any, name: str) -> Any:
    from python_calamine import MergedCellsNotSupported

    try:
        return book.get_sheet_by_name(name, load_merged_cells=True)
    except MergedCellsNotSupported:
        return book.get_sheet_by_name(name, load_merged_cells=False)


def _body(sheet: Any, first: int, text_at: int) -> Iterator[tuple[int, list[Any]]]:
    """The rows that are not empty. A speaker or a year that is merged down over several rows holds for each."""
    from python_calamine import MergedCellsNotLoaded, MergedCellsNotSupported

    merged: dict[int, list[tuple[int, int]]] = {}
    with suppress(MergedCellsNotLoaded, MergedCellsNotSupported):
        for (top, left), (bottom, _) in sheet.merged_cell_ranges:
            merged.setdefault(top, []).append((left - sheet.start[1], bottom))
    carried: dict[int, tuple[int, Any]] = {}
    for index, cells in islice(enumerate(sheet.iter_rows()), first, None):
        row = list(map(_typed, cells))
        carried |= {at: (last, row[at]) for at, last in merged.get(index, ()) if 0 <= at < len(row) and at != text_at}
        if columns.filled(row):
            for at, (last, value) in carried.items():
                row[at] = value if index <= last else row[at]
            yield index + 1, row


def _typed(cell: Any) -> Any:
    """A workbook keeps every number as a float."""
    return int(cell) if isinstance(cell, float) and cell.is_integer() and abs(cell) < 2**63 else cell


def _check_extent(file: IO[bytes]) -> None:
    """The reader holds a whole rectangle, so one stray cell in a far corner would take all memory."""
    if zipfile.is_zipfile(file):
        with zipfile.ZipFile(file) as archive:
            for name in filter(re.compile(r"xl/worksheets/[^/]+\.xml").fullmatch, archive.namelist()):
                if found := _DIMENSION.search(archive.open(name).read(4096)):
                    width = sum((letter - 64) * 26**place for place, letter in enumerate(reversed(found[1])))
                    if width * int(found[2]) > limits.SHEET_CELLS:
                        corner = (found[1] + found[2]).decode()
                        raise InputError(f"a sheet reaches to {corner}; the limit is {limits.SHEET_CELLS:,} cells")
    file.seek(0)


def write(names: Sequence[str], table: Iterable[Sequence[Any]], file: IO[bytes]) -> None:
    """Text is always written as text, never as a formula or a link. Rows past a sheet's limit go to the next."""
    import xlsxwriter

    if len(names) > SHEET_COLUMNS:
        raise InputError(f"{len(names):,} columns are more than a sheet holds; write CSV or Parquet instead")
    with tempfile.TemporaryDirectory() as scratch:
        book = xlsxwriter.Workbook(file, {"constant_memory": True, "tmpdir": scratch, "use_zip64": True})
        styles = {date: "yyyy-mm-dd", datetime: "yyyy-mm-dd hh:mm:ss", time: "hh:mm:ss"}
        formats = {kind: book.add_format({"num_format": style}) for kind, style in styles.items()}
        bold, flush_right = book.add_format({"bold": True}), book.add_format({"align": "right"})
        rows_left = iter(table)
        ahead = list(islice(rows_left, 1))
        while ahead or not book.worksheets():
            sheet = book.add_worksheet()
            sheet.freeze_panes(1, 0)
            for at, name in enumerate(names):
                wide = name in ("left", "right", "text", "literal")
                sheet.set_column(at, at, 60 if wide else 13, flush_right if name == "left" else None)
                sheet.write_string(0, at, name, bold)
            for number, row in enumerate(chain(ahead, islice(rows_left, SHEET_ROWS - 2)), 1):
                for at, cell in enumerate(row):
                    if cell is not None and cell != "":
                        _write_cell(sheet, number, at, cell, formats)
            ahead = list(islice(rows_left, 1))
        try:
            book.close()
        except xlsxwriter.exceptions.FileCreateError as error:
            raise error.args[0] from None


def _write_cell(sheet: Any, row: int, column: int, cell: Any, formats: dict[Any, Any]) -> None:
    kind = type(cell)
    if kind is bool:
        sheet.write_boolean(row, column, cell)
    elif (kind is int and abs(cell) < 10**EXACT_DIGITS) or (kind is float and abs(cell) < float("inf")):
        sheet.write_number(row, column, cell)
    elif kind in formats and not getattr(cell, "tzinfo", None) and getattr(cell, "year", 1901) > 1900:
        sheet.write_datetime(row, column, cell, formats[kind])
    else:
        text = as_text(cell).encode("utf-8", "replace").decode()
        if len(text) > CELL_CHARACTERS:
            problem = f"row {row + 1} has {len(text):,} characters in one cell, and XLSX holds {CELL_CHARACTERS:,}"
            raise InputError(f"{problem}; write CSV or Parquet instead")
        # XlsxWriter takes a string in these tags for ready-made XML; as two runs it is escaped like any other.
        if text.startswith("<r>") and text.endswith("</r>"):
            sheet.write_rich_string(row, column, text[0], text[1], text[2:])
        else:
            sheet.write_string(row, column, text)
