"""The sizes past which input is refused. Each lies well above real use; below them, cost is linear."""

DOCUMENT_CHARACTERS = 20_000_000
"""Six times "War and Peace"."""
