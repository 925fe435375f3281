"""`metaphrase study`."""

from pathlib import Path
from typing import Any

import click

from metaphrase.study.design import PERIODS


@click.command()
@click.argument("results", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option(
    "-o",
    "--output",
    default="report.html",
    show_default=True,
    type=click.Path(dir_okay=False, path_type=Path),
    help="The report. For NAME.html, the tables go to the folder NAME-tables.",
)
@click.option("--by", metavar="COLUMN", help="Compare the groups in this column.")
@click.option("--time", metavar="COLUMN", help="Show trends over the dates or years in this column.")
@click.option("--period", type=click.Choice(PERIODS), help="The step of the trends; by default it fits the dates.")
@click.option("--date-format", metavar="LAYOUT", help="For dates that are unclear without it, such as %d/%m/%y.")
@click.option("--target", metavar="DOMAIN", multiple=True, help="Only metaphors about this domain. Repeatable.")
@click.option("--keyword", metavar="WORD", multiple=True, help="Only sentences with it; 'tax*' works. Repeatable.")
@click.option("--encoding", metavar="NAME", help="The encoding of a CSV concordance, if it is misread.")
def study(results: Path, output: Path, **options: Any) -> None:
    """Count and compare a corpus's metaphors, as an HTML report and CSV tables.

    RESULTS is a file that `metaphrase analyze -o` wrote: JSON Lines, Parquet, or a concordance with your corrections.
    """
    from metaphrase.study import study

    # Checked first: a million documents take minutes, and `-o results.jsonl` would replace them.
    if output.suffix.lower() not in (".html", ".htm"):
        raise click.BadParameter(f"the report is a web page, so name it {output.stem}.html", param_hint="-o")
    if not output.parent.is_dir():
        raise click.BadParameter(f"there is no folder {output.parent}", param_hint="-o")
    finished = study(results, **options)
    folder = output.with_name(f"{output.stem}-tables")
    finished.write_report(output)
    finished.write_tables(folder)
    click.echo(f"Wrote {output}, and {len(finished.tables)} tables in {folder}", err=True)
