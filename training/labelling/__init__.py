"""Sheets of sentences for a language model to label, and the labels that come back."""
