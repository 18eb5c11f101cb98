"""Installed as nerx_osha.gazetteers."""
