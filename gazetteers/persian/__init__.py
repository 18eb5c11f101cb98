"""Installed as nerx_persian.gazetteers."""
