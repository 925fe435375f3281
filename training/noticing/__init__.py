"""Teach the base network which figures a reader notices, what they mean and how they map."""
