"""Rebuilds what the plugin ships: `python -m nerx_khmer.training DATA`."""
