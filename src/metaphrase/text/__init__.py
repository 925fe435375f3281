"""Words, sentences, markup and word forms."""
