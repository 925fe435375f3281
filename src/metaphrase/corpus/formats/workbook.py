"""Spreadsheets: XLSX both ways, and XLS and ODS to read."""

import logging
import tempfile
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from datetime import date, datetime, time
from itertools import chain, islice
from typing import IO, Any

from metaphrase.corpus.columns import text_column
from metaphrase.corpus.formats.binary import check_unpacked_size, parsing
from metaphrase.corpus.formats.sheet_xml import SHEET_COLUMNS, check_extent, check_length
from metaphrase.corpus.items import Item, as_text, unused
from metaphrase.corpus.sources import Source
from metaphrase.errors import InputError
from metaphrase.extras import extra
from metaphrase.files.cells import filled, key
from metaphrase.files.header import SAMPLE_ROWS, Header, find_header

# Excel's own limits.
SHEET_ROWS, EXACT_DIGITS = 1_048_576, 15

_log = logging.getLogger(__name__)


def read(source: Source, wanted: str | None, name_sheets: bool = True) -> Iterator[Item]:
    """An item for each header and for each row of data.

    The sheet that most looks like a table of texts is read, and every other sheet with the same text column.
    """
    sheets, hidden = _sheets(source)
    with parsing("spreadsheet"):
        samples = {name: list(islice(_typed_rows(sheet), SAMPLE_ROWS)) for name, sheet in sheets.items()}
    headers = {name: find_header(sample, [wanted] if wanted else []) for name, sample in samples.items()}
    if hidden:
        _log.warning("%s: left out, being hidden: sheet %s", source.name, ", ".join(map(repr, hidden)))
    if not sheets:
        return
    best = max(sheets, key=lambda name: (headers[name].named, sheets[name].height))
    column = text_column([headers[best].cells(row) for row in samples[best][headers[best].body :]], wanted)
    alike = {name: own for name in sheets for own in headers[name].names if key(own) == key(column)}
    chosen = alike if headers[best].labels else {name: alike[name] for name in alike.keys() & {best}}
    if left := [name for name in sheets if name not in chosen and chosen]:
        _log.warning("%s: left out, for want of a column %r: sheet %s", source.name, column, ", ".join(map(repr, left)))
    for name in filter(chosen.__contains__, sheets):
        yield from _items(
            source, name, sheets[name], headers[name], chosen[name], several=name_sheets and len(chosen) > 1
        )


def rows(source: Source, wanted: str | None) -> Iterator[tuple[str, int, dict[str, Any]]]:
    """The sheet, the number and the cells of each row of data."""
    items = read(source, wanted, name_sheets=False)
    return ((item.sheet, item.line, item.cells) for item in items if item.cells is not None)


def _sheets(source: Source) -> tuple[dict[str, Any], list[str]]:
    """The visible sheets that are not empty, and the names of the hidden ones."""
    with extra("tables", "reading a spreadsheet"):
        from python_calamine import CalamineWorkbook, SheetVisibleEnum

    source.hold()
    with parsing("spreadsheet"), source.open() as file:
        check_unpacked_size(file)
        check_extent(file)
        book = CalamineWorkbook.from_filelike(file)
        hidden = [sheet.name for sheet in book.sheets_metadata if sheet.visible != SheetVisibleEnum.Visible]
        shown = {name: _sheet(book, name) for name in book.sheet_names if name not in hidden}
    return {name: sheet for name, sheet in shown.items() if sheet.height}, hidden


def _items(source: Source, name: str, sheet: Any, header: Header, column: str, several: bool) -> Iterator[Item]:
    repeats = 0
    if header.index is not None:
        yield Item(source, header.index + 1, verbatim=unused("literal", header.names), sheet=name)
    for number, row in _body(sheet, header.body, header.names.index(column)):
        if row == header.labels:
            repeats += 1
        else:
            cells = header.cells(row)
            yield Item(
                source, number, cells | {"sheet": cells.get("sheet", name)} if several else cells, column, sheet=name
            )
    header.report(f"{source.name}, sheet {name!r}" if several else source.name, repeats)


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
    for index, row in islice(enumerate(_typed_rows(sheet)), first, None):
        carried |= {at: (last, row[at]) for at, last in merged.get(index, ()) if 0 <= at < len(row) and at != text_at}
        if filled(row):
            for at, (last, value) in carried.items():
                row[at] = value if index <= last else row[at]
            yield index + 1, row


def _typed_rows(sheet: Any) -> Iterator[list[Any]]:
    """A workbook keeps every number as a float. An error is given as the sheet shows it, such as #N/A."""
    for row in sheet.iter_rows(preserve_errors=True):
        yield [
            int(cell)
            if type(cell) is float and cell.is_integer() and abs(cell) < 2**63
            else getattr(cell, "value", cell)
            for cell in row
        ]


def write(names: Sequence[str], table: Iterable[Sequence[Any]], file: IO[bytes]) -> None:
    """Text is always written as text, never as a formula or a link. Rows past a sheet's limit go to the next."""
    import xlsxwriter

    if len(names) > SHEET_COLUMNS:
        raise InputError(f"{len(names):,} columns are more than a sheet holds; write CSV or Parquet instead")
    with tempfile.TemporaryDirectory() as scratch:
        book = xlsxwriter.Workbook(file, {"constant_memory": True, "tmpdir": scratch, "use_zip64": True})
        styles = {date: "yyyy-mm-dd", datetime: "yyyy-mm-dd hh:mm:ss", time: "hh:mm:ss"}
        formats = {kind: book.add_format({"num_format": style}) for kind, style in styles.items()}
        bold = book.add_format({"bold": True})
        layouts = {"left": book.add_format({"align": "right"}), "sentence": book.add_format({"text_wrap": True})}
        rows_left = iter(table)
        ahead = list(islice(rows_left, 1))
        while ahead or not book.worksheets():
            sheet = book.add_worksheet()
            sheet.freeze_panes(1, 0)
            for at, name in enumerate(names):
                wide = name in ("left", "right", "text", "literal", "sentence", "task")
                sheet.set_column(at, at, 60 if wide else 13, layouts.get(name))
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
        check_length(row + 1, text)
        # XlsxWriter takes a string in these tags for ready-made XML; as two runs it is escaped like any other.
        if text.startswith("<r>") and text.endswith("</r>"):
            sheet.write_rich_string(row, column, text[0], text[1], text[2:])
        else:
            sheet.write_string(row, column, text)
