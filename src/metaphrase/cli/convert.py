"""`metaphrase convert`."""

from pathlib import Path

import click

from metaphrase.cli.saved import NEW_FILE, check_output, domain_file_option, encoding_option, results_argument


@click.command()
@results_argument
@click.option("-o", "--output", required=True, type=NEW_FILE, help="A .jsonl, .parquet, .csv, .tsv or .xlsx file.")
@domain_file_option
@encoding_option
def convert(results: Path, output: Path, domain_file: Path | None, encoding: str | None) -> None:
    """Write saved results in another format, without analyzing again.

    CSV, TSV and XLSX output is a concordance, with a row for each finding.

    \b
      metaphrase convert results.jsonl -o concordance.xlsx
    """
    from metaphrase.corpus.results import read_results
    from metaphrase.corpus.saving import convert_results, write_results

    check_output(output, results, domain_file)
    if domain_file:
        from metaphrase.corpus.relabelling import relabelled

        write_results(relabelled(read_results(results, encoding), domain_file), output)
    else:
        convert_results(results, output, encoding)
