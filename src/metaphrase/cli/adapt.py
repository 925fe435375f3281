"""`metaphrase adapt`."""

from typing import Any

import click

_FILE = click.Path(exists=True, dir_okay=False)


@click.command(short_help="Fit a model folder to your own labelled sentences.")
@click.argument("labelled", type=_FILE)
@click.option("-o", "--output", "folder", required=True, type=click.Path(), metavar="DIR", help="A new folder.")
@click.option("--held-out", type=_FILE, help="Labelled sentences to score on; by default a fifth of LABELLED.")
@click.option("--model", type=click.Path(), metavar="DIR", help="The model folder to start from.")
@click.option("--all-words", is_flag=True, help="Fit and score function words too, if your labels cover them.")
def adapt(labelled: str, folder: str, **options: Any) -> None:
    """Fit a model folder to your own labelled sentences, and score it before and after on a held-out part.

    LABELLED has a sentence a line, in either form:

    \b
      Prices *soared* in May.
      {"tokens": ["Prices", "soared", "in", "May", "."], "labels": [0, 1, 0, 0, 0]}
    """
    from metaphrase import adapt as adapting

    result = adapting.adapt(labelled, folder, **options)
    click.echo(
        f"Fitted on {result.training_words:,} words. "
        f"Held out: {result.held_out_words:,} words, {result.held_out_metaphors:,} of them metaphorical.\n"
        f"Before: {result.before}\nAfter:  {result.after}"
    )
    if result.after.f1 > result.before.f1:
        click.echo(f"Wrote {result.model.id}. Use it with --model {folder}")
    else:
        click.echo(f"Wrote {result.model.id} to {folder}, but it scores no better than the model it started from.")
