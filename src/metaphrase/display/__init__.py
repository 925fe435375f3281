"""Results for a person to read, in a terminal or a notebook."""
