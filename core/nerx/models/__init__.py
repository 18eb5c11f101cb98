"""Backends, which give every token a log score for each tag."""
