"""The sizes past which a file is refused. Each lies well above real use; below them, cost is linear."""

from metaphrase.limits import DOCUMENT_CHARACTERS

LINE_CHARACTERS = 5 * DOCUMENT_CHARACTERS
"""A line holds a document with its escapes and its other fields."""
USER_FILE_BYTES = 10_000_000
"""A lexicon or a list of terms."""
WHOLE_BYTES = 200_000_000
"""What cannot be streamed: a PDF, a JSON array, or a workbook or Parquet file on standard input."""
UNPACKED_BYTES = 1_000_000_000
"""The parts of an XLSX or DOCX file together."""
SHEET_CELLS = 50_000_000
"""Rows times columns, empty cells included."""
NESTING = 50
"""Levels of lists and objects in a field."""
