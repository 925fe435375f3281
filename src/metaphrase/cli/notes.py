"""What a command tells its user on standard error."""

import logging
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from metaphrase.corpus.jobs.job import Job

_log = logging.getLogger(__name__)


class _Notes(logging.Handler):
    """One line for each note, above the progress bar. A second pass over a file does not repeat its notes."""

    def __init__(self) -> None:
        super().__init__()
        self._seen: set[str] = set()

    def emit(self, record: logging.LogRecord) -> None:
        from tqdm import tqdm

        from metaphrase.display.terminal import printable

        message = printable(" ".join(record.getMessage().splitlines()))
        if message not in self._seen:
            tqdm.write(f"metaphrase: {message}", sys.stderr)
        if record.levelno < logging.ERROR:
            self._seen.add(message)


def report_on_standard_error() -> None:
    logging.getLogger("metaphrase").handlers = [_Notes()]


@contextmanager
def reporting(job: "Job") -> Iterator[None]:
    """Say how a job ended, if there is anything to say."""
    try:
        yield
    except KeyboardInterrupt:
        _log.warning("interrupted")
        raise
    if job.skipped:
        words = f"{job.skipped:,} word{'s' * (job.skipped > 1)}"
        _log.warning("skipped %s of code, links, addresses or other languages; they are not counted", words)
