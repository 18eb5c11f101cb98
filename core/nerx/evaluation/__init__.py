"""Measures of a tagger against labelled documents."""
