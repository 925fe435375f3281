"""The lexicon of figurative words and phrases: its rows, their patterns, and the choice of a sense."""
