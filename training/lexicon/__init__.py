"""Keep the lexicon: its files, its compiled form, and the model that chooses among its senses."""
