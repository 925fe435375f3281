"""Corpora: read documents from files, and write results and read them back."""

from metaphrase.corpus.concordance import concordance_rows
from metaphrase.corpus.reading import read_documents
from metaphrase.corpus.results import read_results
from metaphrase.corpus.saving import write_results

__all__ = ["concordance_rows", "read_documents", "read_results", "write_results"]
