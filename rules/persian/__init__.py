"""Installed as nerx_persian.rules."""
