"""Imports that need one of the package's extras."""

from collections.abc import Iterator
from contextlib import contextmanager

from metaphrase.errors import MetaphraseError


@contextmanager
def extra(name: str, purpose: str) -> Iterator[None]:
    """Turn a failed import in the block into one line that says what to install."""
    try:
        yield
    except ModuleNotFoundError as error:
        advice = f'run `pip install ".[{name}]"` in a clone of metaphrase'
        raise MetaphraseError(f"{purpose} needs the '{name}' extra ({error.name} is missing): {advice}") from error
