"""A run over a corpus: its workers, its cluster, and the journal from which it resumes."""
