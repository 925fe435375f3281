"""The group of subcommands. Each one's module imports its heavy libraries only when it runs."""

import os
import sys
from importlib import import_module
from typing import Any

import click

from metaphrase.cli.notes import report_on_standard_error
from metaphrase.errors import MetaphraseError

_COMMANDS = ("analyze", "rewrite", "pair", "convert", "study", "sample", "serve", "adapt")


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        return getattr(import_module(f"{__package__}.{cmd_name}"), cmd_name) if cmd_name in _COMMANDS else None

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except KeyboardInterrupt:  # click would print an empty line
            raise click.Abort from None


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="metaphrase")
def command() -> None:
    """Find the metaphors and idioms in English text, rewrite them literally, and name the mapping behind each."""


def main() -> None:
    """Run the command; an expected failure is one line on standard error."""
    # The analyzer's own threads use the cores; idle BLAS threads would only spin beside them.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    report_on_standard_error()
    try:
        # On Windows click would take `-t` text and `--keyword tax*` for file patterns.
        sys.exit(command(prog_name="metaphrase", standalone_mode=False, windows_expand_args=False))
    except click.exceptions.NoArgsIsHelpError as error:
        error.show()
        sys.exit(error.exit_code)
    except click.Abort:
        sys.exit(130)
    except click.ClickException as error:
        _fail(error.format_message(), error.exit_code)
    except MetaphraseError as error:
        _fail(str(error))
    except OSError as error:
        _fail(f"{error.filename}: {error.strerror}" if error.filename else error.strerror or str(error))


def _fail(message: str, status: int = 1) -> None:
    from metaphrase.display.terminal import printable  # a file's name can hold escape sequences

    click.echo(f"metaphrase: {printable(' '.join(message.splitlines()))}", err=True)
    sys.exit(status)
