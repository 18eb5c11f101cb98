"""Rebuilds what the plugin ships: `python -m nerx_persian.training DATA`."""
