"""The small heads, each fitted on the shipped network's frozen vectors by its module's `fit(reader)`."""
