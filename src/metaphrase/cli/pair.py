"""The `pair` command."""

import json

import click

import metaphrase
from metaphrase.records import Pair


@click.command()
@click.argument("first", metavar="WORD")
@click.argument("second", metavar="WORD")
@click.option(
    "--relation",
    type=click.Choice(["subject-verb", "verb-object", "adjective-noun"], case_sensitive=False),
    help="How the words are related; by default the likeliest way.",
)
@click.option("--format", "form", type=click.Choice(["pretty", "jsonl"]), default="pretty", show_default=True)
@click.option("--domain-file", type=click.Path(exists=True, dir_okay=False), help="Your own lexicon of domains.")
def pair(first: str, second: str, relation: str | None, form: str, domain_file: str | None) -> None:
    """Judge two words, in reading order, and name their mapping."""
    result = metaphrase.load(domain_file=domain_file).pair(first, second, relation)
    click.echo(json.dumps(result.to_dict()) if form == "jsonl" else f"{first} {second}: {_pretty(result)}")


def _pretty(result: Pair) -> str:
    lines = [f"{'metaphorical' if result.metaphorical else 'literal'} (score {result.score:.2f})"]
    if mapping := result.mapping:
        lines.append(f"  {mapping}")
        if mapping.target_concept and mapping.source_concept:
            lines.append(f"  WordNet concepts: {mapping.target_concept} IS {mapping.source_concept}")
    return "\n".join(lines)
