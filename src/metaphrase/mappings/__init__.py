"""Name the mapping behind a metaphor, in running text or in a word pair (Ge et al. 2022)."""
