"""Output that survives a kill or a full disk.

Results are appended to OUT.partial. OUT.checkpoint says how much of that is safely on disk, and for which job. Nothing
is named OUT until all is done.
"""

import json
import logging
import os
import shutil
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO

from metaphrase.errors import MetaphraseError

CHECKPOINT_SECONDS = 1.0
SUFFIXES = (".partial", ".checkpoint", ".checkpoint.partial", ".final.partial")

_log = logging.getLogger(__name__)


class Journal:
    """`job` identifies the inputs and settings; without one, as for a pipe, the work cannot be taken up again."""

    def __init__(self, out: Path, job: str | None) -> None:
        self._out, self._job = out, job
        self._partial, self._checkpoint, self._draft, self._new = (Path(f"{out}{suffix}") for suffix in SUFFIXES)
        self.items = self.failures = self.skipped = self._size = 0
        self._partial.touch()
        self.file = self._partial.open("r+b")
        _lock(self.file, out)
        if not self._resume():
            self._checkpoint.unlink(missing_ok=True)
        if out.is_file():
            os.chmod(self._partial, out.stat().st_mode & 0o777 | 0o600)
        self.file.truncate(self._size)
        self.file.seek(self._size)
        self._due = 0.0

    def _resume(self) -> bool:
        try:
            job, *counts = json.loads(self._checkpoint.read_bytes())
            items, failures, skipped, size = map(int, counts)
        except (OSError, ValueError, TypeError):
            return False
        if job != self._job or size > self._partial.stat().st_size:
            _log.warning("%s: the input or the options differ from the unfinished run's, so starting anew", self._out)
            return False
        self.items, self.failures, self.skipped, self._size = items, failures, skipped, size
        earlier = f"; bad documents so far: {failures:,}" if failures else ""
        _log.warning("%s: resuming the unfinished run%s", self._out, earlier)
        return True

    def append(self, data: bytes, failed: bool) -> None:
        """Record that one more item is done."""
        self.file.write(data)
        self.items, self.failures, self._size = self.items + 1, self.failures + failed, self._size + len(data)
        if time.monotonic() >= self._due:
            self.save()

    def save(self) -> None:
        _sync(self.file)
        if self._job:
            self._draft.write_text(json.dumps([self._job, self.items, self.failures, self.skipped, self._size]))
            self._draft.replace(self._checkpoint)
        self._due = time.monotonic() + CHECKPOINT_SECONDS

    def __enter__(self) -> "Journal":
        return self

    def __exit__(self, error_type: object, *_: object) -> None:
        with suppress(OSError):  # on a full disk, closing fails as the write did
            self.file.close()
        leftovers = [self._draft, self._new]
        if error_type is None or not self._checkpoint.exists():
            leftovers += [self._checkpoint, self._partial]
        for path in leftovers:
            _remove(path)

    def publish(self) -> None:
        """What was appended is the output."""
        _sync(self.file)
        if sys.platform == "win32":  # cannot rename an open file; elsewhere, staying open keeps the lock
            self.file.close()
        self._partial.replace(self._out)

    @contextmanager
    def converting(self) -> Iterator[Path]:
        """The output is the file or folder that the block makes, at the given path, from what was appended."""
        self.save()
        _remove(self._new)
        yield self._new
        if self._new.is_dir() and self._out.exists():
            for path in [path for path in self._new.rglob("*") if path.is_file()]:
                target = self._out / path.relative_to(self._new)
                target.parent.mkdir(parents=True, exist_ok=True)
                path.replace(target)
            return
        if self._new.is_file():
            with self._new.open("r+b") as file:
                _sync(file)
            shutil.copymode(self._partial, self._new)
        self._new.replace(self._out)


def _sync(file: IO[bytes]) -> None:
    file.flush()
    os.fsync(file.fileno())


def _remove(path: Path) -> None:
    if path.is_dir():
        shutil.rmtree(path)
    else:
        path.unlink(missing_ok=True)


def _lock(file: IO[bytes], out: Path) -> None:
    """The system frees the lock when the file is closed, or when its process is killed."""
    try:
        if sys.platform == "win32":
            import msvcrt

            msvcrt.locking(file.fileno(), msvcrt.LK_NBLCK, 1)
        else:
            import fcntl

            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except (BlockingIOError, PermissionError):
        file.close()
        raise MetaphraseError(f"{out}: another run is writing this file") from None
    except OSError:
        pass  # some network file systems have no locks
