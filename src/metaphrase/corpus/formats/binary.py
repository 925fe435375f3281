"""What the readers of binary formats share."""

import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO

from metaphrase.errors import InputError, MetaphraseError
from metaphrase.files import limits


@contextmanager
def parsing(kind: str) -> Iterator[None]:
    """A library that meets a damaged file may raise anything."""
    try:
        yield
    except MetaphraseError:
        raise
    except Exception as error:
        if isinstance(error, OSError) and error.errno:
            raise
        raise InputError(f"not a readable {kind} file: {str(error)[:200] or type(error).__name__}") from error


def check_unpacked_size(file: IO[bytes], limit: int | None = None) -> None:
    limit = limit or limits.UNPACKED_BYTES
    if zipfile.is_zipfile(file):
        with zipfile.ZipFile(file) as archive:
            if (size := sum(part.file_size for part in archive.infolist())) > limit:
                raise InputError(f"unpacks to {size:,} bytes; the limit is {limit:,}")
    file.seek(0)
