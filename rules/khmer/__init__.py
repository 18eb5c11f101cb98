"""Installed as nerx_khmer.rules."""
