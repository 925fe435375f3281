"""Recognise what metaphrase wrote earlier, so that a folder's results are not read as its texts."""

import re
import zipfile
from contextlib import suppress
from pathlib import Path

from metaphrase.corpus.jobs.journal import SUFFIXES

MARKER = ".metaphrase-output"
"""The file that marks a folder of rewrites inside an input folder."""

_BYTES = 1 << 14
_RECORD = re.compile(rb'\{"format": ?\d+, ?"model": ?"')
_CONLLU = re.compile(rb"# newdoc id = .*\n# model = ")
_PRETTY = re.compile(rb"\n {4}\S.*(?:\(score [01]\.\d\d[,)]|\S  [A-Z][A-Z' -]{0,80} (?:IS|ARE) [A-Z])")
_CONCORDANCE = {b"document", b"kind", b"left", b"word", b"right", b"verdict"}


def is_result(path: Path) -> bool:
    """Whether a file or a folder is an output of `analyze`, `rewrite` or `study`, as far as that can be told."""
    if path.name.endswith(SUFFIXES):
        return True
    if path.is_dir():
        return (path / MARKER).exists() or _is_study(path, path.name.removesuffix("-tables"))
    with suppress(OSError, ValueError, KeyError, zipfile.BadZipFile):  # reading it as an input will say what is wrong
        return _is_study(path, path.stem) or (path.is_file() and _holds_results(path))
    return False


def is_record(line: bytes) -> bool:
    """Whether a JSON Lines file that starts so holds results."""
    return _RECORD.match(line) is not None


def _is_study(path: Path, name: str) -> bool:
    both = [path.parent / f"{name}.html", path.parent / f"{name}-tables"]
    return path in both and both[0].is_file() and both[1].is_dir()


def _holds_results(path: Path) -> bool:
    with path.open("rb") as file:
        start = file.read(_BYTES)
        if start.startswith(b"PAR1"):  # the columns' names are at the end
            file.seek(-8, 2)
            file.seek(-8 - (size := int.from_bytes(file.read(4), "little")), 2)
            footer = file.read(min(size, _BYTES))
            return all(name in footer for name in (b"literal", b"edits", b"metaphors", b"idioms"))
    if path.suffix.lower() == ".xlsx":
        with zipfile.ZipFile(path) as book:
            parts = {"xl/sharedStrings.xml", "xl/worksheets/sheet1.xml"}.intersection(book.namelist())
            return set(re.findall(rb">(\w+)<", b"".join(book.open(part).read(_BYTES) for part in parts))) > _CONCORDANCE
    labels = set(re.split(rb'[,;\t"]', start.removeprefix(b"\xef\xbb\xbf").split(b"\n")[0]))
    return labels > _CONCORDANCE or bool(is_record(start) or _CONLLU.match(start) or _PRETTY.search(start))
