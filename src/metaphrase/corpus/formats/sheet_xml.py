"""The XML of an XLSX file's sheets. A column is added in place, so that the rest of the workbook stays as it is."""

import posixpath
import re
import zipfile
from collections import defaultdict
from collections.abc import Iterable
from copy import copy
from typing import IO, Any

from metaphrase.corpus.formats.binary import parsing
from metaphrase.corpus.items import Item
from metaphrase.corpus.sources import Source
from metaphrase.errors import InputError
from metaphrase.extras import extra
from metaphrase.files import limits

# Excel's own limits.
SHEET_COLUMNS, CELL_CHARACTERS = 16_384, 32_767

_WORKBOOK = "xl/workbook.xml"
_FILLED_CELL = re.compile(rb'r="([A-Z]{1,3})(\d{1,9})"[^<>]{0,200}+(?<!/)><(?:\w+:)?(?:v|is|f)\b')
_NOT_IN_XML = re.compile("[\0-\x08\x0b-\x1f\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4}_)")


def check_extent(file: IO[bytes]) -> None:
    """The reader holds a whole rectangle, so one stray value in a far corner would take all memory."""
    if zipfile.is_zipfile(file):
        with zipfile.ZipFile(file) as archive:
            for name in filter(re.compile(r"xl/worksheets/[^/]+\.xml").fullmatch, archive.namelist()):
                width, height, block = 0, 0, b""
                with archive.open(name) as part:
                    while more := part.read(1 << 20):
                        cells = _FILLED_CELL.findall(block := block[-256:] + more)
                        width = max([width, *(_number(letters.decode()) for letters in {cell[0] for cell in cells})])
                        height = max([height, *(int(cell[1]) for cell in cells)])
                if width * height > limits.SHEET_CELLS:
                    corner = f"{_letters(width)}{height}"
                    raise InputError(f"a sheet reaches to {corner}; the limit is {limits.SHEET_CELLS:,} cells")
    file.seek(0)


def can_write_back(source: Source) -> bool:
    """False for XLS and ODS."""
    source.hold()
    with parsing("spreadsheet"), source.open() as file:
        return zipfile.is_zipfile(file) and _WORKBOOK in zipfile.ZipFile(file).namelist()


def write_back(source: Source, literals: Iterable[tuple[Item, str | None]], file: IO[bytes]) -> None:
    """The workbook, with one more column in each sheet that was read."""
    with extra("tables", "writing XLSX"):
        from lxml import etree

    def parsed(name: str) -> Any:
        return etree.fromstring(old.read(name), etree.XMLParser(resolve_entities=False, huge_tree=True))

    added = defaultdict[str, dict[int, str]](dict)
    for item, literal in literals:
        if text := item.verbatim if literal is None else literal:
            added[item.sheet][item.line] = text
    with parsing("spreadsheet"), source.open() as original, zipfile.ZipFile(original) as old:
        targets = {link.get("Id"): link.get("Target") for link in parsed("xl/_rels/workbook.xml.rels")}
        texts = {
            posixpath.join("xl", targets[value]).lstrip("/"): added[sheet.get("name")]
            for sheet in parsed(_WORKBOOK).iterfind("{*}sheets/{*}sheet")
            for name, value in sheet.items()
            if name.endswith("}id")
        }
        with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as new:
            for part in old.infolist():
                if texts.get(part.filename):
                    root = _with_column(parsed(part.filename), texts[part.filename])
                    content = etree.tostring(root, xml_declaration=True, encoding="UTF-8", standalone=True)
                else:
                    content = old.read(part)
                new.writestr(copy(part), content)


def _with_column(sheet: Any, texts: dict[int, str]) -> Any:
    rows, number = {}, 0
    for row in sheet.iterfind("{*}sheetData/{*}row"):
        rows[number := int(row.get("r", number + 1))] = row
    used = [at for row in rows.values() for at, cell in _cells(row) if len(cell)]
    merged = [_number(area.get("ref").split(":")[-1]) for area in sheet.iterfind("{*}mergeCells/{*}mergeCell")]
    column = max([0, *used, *(at for at in merged if at < SHEET_COLUMNS)]) + 1
    if column > SHEET_COLUMNS:
        raise InputError("a sheet has no room for another column; write CSV or Parquet instead")
    for number, text in texts.items():
        _put(rows[number], column, number, text)
    for dimension in sheet.iterfind("{*}dimension"):
        corner = dimension.get("ref").split(":")[-1]
        dimension.set("ref", f"A1:{_letters(max(column, _number(corner)))}{max(rows)}")
    return sheet


def _put(row: Any, column: int, number: int, text: str) -> None:
    """The cell is typed as text, so it is never a formula. It takes the style of the cell before it."""
    check_length(number, text)
    space, cells = row.tag.removesuffix("row"), _cells(row)
    before = [cell for at, cell in cells if at < column]
    cell = row.makeelement(f"{space}c", r=f"{_letters(column)}{number}", t="inlineStr")
    if before and before[-1].get("s"):
        cell.set("s", before[-1].get("s"))
    cell.append(cell.makeelement(f"{space}is"))
    cell[0].append(cell.makeelement(f"{space}t", {"{http://www.w3.org/XML/1998/namespace}space": "preserve"}))
    cell[0][0].text = _NOT_IN_XML.sub(lambda found: f"_x{ord(found[0]):04X}_", text.encode("utf-8", "replace").decode())
    for at, styled in cells:
        if at == column:
            row.remove(styled)
    row.insert(len(before), cell)
    row.attrib.pop("spans", None)


def check_length(row: int, text: str) -> None:
    if len(text) > CELL_CHARACTERS:
        problem = f"row {row} has {len(text):,} characters in one cell, and XLSX holds {CELL_CHARACTERS:,}"
        raise InputError(f"{problem}; write CSV or Parquet instead")


def _cells(row: Any) -> list[tuple[int, Any]]:
    """Each cell with the number of its column. One without a reference follows the cell before it."""
    cells, at = [], 0
    for cell in row.iterfind("{*}c"):
        cells.append((at := _number(cell.get("r", "")) or at + 1, cell))
    return cells


def _number(reference: str) -> int:
    return sum((ord(letter) - 64) * 26**place for place, letter in enumerate(reference.rstrip("0123456789")[::-1]))


def _letters(column: int) -> str:
    return _letters((column - 1) // 26) + chr(65 + (column - 1) % 26) if column else ""
