"""Corpora: read documents from files, and results back from what `metaphrase analyze` wrote."""

from metaphrase.corpus.concordance import concordance_rows
from metaphrase.corpus.reading import read_documents
from metaphrase.corpus.results import read_results

__all__ = ["concordance_rows", "read_documents", "read_results"]
