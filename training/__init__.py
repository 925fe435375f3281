"""Everything that builds the shipped model and lexicons. The package never imports it."""
