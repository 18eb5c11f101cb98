"""Columns that describe tokens, and the templates that combine them for a model."""
