"""Accuracy and speed, measured through the public API, and the papers' recipe as a baseline."""
