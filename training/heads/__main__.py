"""Refit the small heads, or the named ones, for the shipped network."""

from importlib import import_module

import click

from metaphrase.resources import Resources

HEADS = ("lexicon", "ranker", "pairs", "confidence")


@click.command(help=__doc__)
@click.argument("names", nargs=-1, type=click.Choice(HEADS))
def main(names: tuple[str, ...]) -> None:
    for name in names or HEADS:
        import_module(f"training.heads.{name}").fit(Resources())


if __name__ == "__main__":
    main()
