"""Installed as nerx_khmer.gazetteers."""
