"""What a rewrite puts in: replacements, glosses and clauses; and the alternatives for each word."""
