"""`metaphrase study`."""

from pathlib import Path
from typing import Any

import click

from metaphrase.cli.saved import FILE, NEW_FILE, check_output, domain_file_option, encoding_option, results_argument
from metaphrase.study.design import PERIODS


def _once(_: click.Context, __: click.Parameter, values: tuple[str, ...]) -> str | None:
    """Click would keep the last of several without a word."""
    if len(values) > 1:
        raise click.BadParameter("give it only once")
    return values[0] if values else None


@click.command()
@results_argument
@click.option(
    "-o",
    "--output",
    default="report.html",
    show_default=True,
    type=NEW_FILE,
    help="The report. For NAME.html, the tables go to the folder NAME-tables.",
)
@click.option(
    "--by", metavar="COLUMN", multiple=True, help="Compare the groups in this column. Repeat it to cross two."
)
@click.option(
    "--unit", metavar="COLUMN", multiple=True, callback=_once, help="Who is independent, such as the speaker."
)
@click.option("--time", metavar="COLUMN", multiple=True, callback=_once, help="Show trends over these dates or years.")
@click.option("--period", type=click.Choice(PERIODS), help="The step of the trends; by default it fits the dates.")
@click.option("--date-format", metavar="LAYOUT", help="For dates that are unclear without it, such as %d/%m/%y.")
@click.option("--worn", is_flag=True, help="Count every metaphorical word, worn or not, as MIPVU does.")
@click.option("--target", metavar="DOMAIN", multiple=True, help="Only metaphors about this domain. Repeatable.")
@click.option("--source", metavar="DOMAIN", multiple=True, help="Only those from this domain or frame. Repeatable.")
@click.option("--topic", metavar="TOPIC", multiple=True, help="Only those on this topic. Repeatable.")
@click.option("--keyword", metavar="WORD", multiple=True, help="Only sentences with it; 'tax*' works. Repeatable.")
@click.option("--exclude", metavar="WORD", multiple=True, help="Leave out this word or idiom. Repeatable.")
@click.option(
    "--min-novelty", type=click.FloatRange(-1, 1), default=-1, metavar="N", help="Leave out less novel words."
)
@domain_file_option
@click.option("--checked", type=FILE, multiple=True, help="A coded sheet from `sample`; twice for two coders.")
@click.option("--cite", metavar="COLUMN", multiple=True, help="Show this column under each quotation. Repeatable.")
@encoding_option
def study(results: Path, output: Path, **options: Any) -> None:
    """Count and compare a corpus's metaphors, as an HTML report and CSV tables.

    RESULTS is a file that `metaphrase analyze -o` wrote: JSON Lines, Parquet, or a concordance with your corrections.
    """
    from metaphrase.study import study

    # Checked first: a million documents take minutes, and `-o results.jsonl` would replace them.
    if output.suffix.lower() not in (".html", ".htm"):
        raise click.BadParameter(f"the report is a web page, so name it {output.stem}.html", param_hint="-o")
    check_output(output, results)
    finished = study(results, **options)
    folder = output.with_name(f"{output.stem}-tables")
    finished.write_report(output)
    finished.write_tables(folder)
    click.echo(f"Wrote {output}, and {len(finished.tables)} tables in {folder}", err=True)
