"""The tables and the pair model behind the concept mappings."""
