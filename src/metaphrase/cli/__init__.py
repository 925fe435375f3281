"""The `metaphrase` command."""

from metaphrase.cli.program import command, main

__all__ = ["command", "main"]
