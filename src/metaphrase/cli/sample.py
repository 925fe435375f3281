"""`metaphrase sample`."""

from pathlib import Path

import click

from metaphrase.cli.saved import NEW_FILE, check_output, encoding_option, results_argument

_SIZE = 100_000


@click.command()
@results_argument
@click.option("-o", "--output", default="sample.xlsx", show_default=True, type=NEW_FILE, help="XLSX, CSV or TSV.")
@click.option("-n", "size", default=100, show_default=True, type=click.IntRange(1, _SIZE), help="Findings to judge.")
@click.option("--sentences", type=click.IntRange(0, _SIZE), help="Whole sentences to find misses in; by default N / 2.")
@click.option("--seed", default=0, show_default=True, help="The same seed draws the same sample.")
@click.option("--worn", is_flag=True, help="Draw from the worn metaphors too, for `study --worn`.")
@encoding_option
def sample(
    results: Path, output: Path, size: int, sentences: int | None, seed: int, worn: bool, encoding: str | None
) -> None:
    """Draw a random sample of saved results, for a person to code.

    Fill in the sheet, and give it to `metaphrase study --checked`, which reports precision and recall. For their
    agreement too, two people each fill in a copy.
    """
    from metaphrase.corpus.results import read_results
    from metaphrase.study.sampling import write_sample

    check_output(output, results)
    wanted = size // 2 if sentences is None else sentences
    drawn = write_sample(read_results(results, encoding), output, size, wanted, seed, worn)
    click.echo(f"Wrote {output}. Findings to judge: {drawn[0]:,}. Whole sentences to read: {drawn[1]:,}.", err=True)
