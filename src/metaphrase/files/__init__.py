"""Reading files that both the analyzer and the interfaces need."""
