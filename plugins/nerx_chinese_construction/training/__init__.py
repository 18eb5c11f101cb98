"""Rebuilds what the plugin ships: `python -m nerx_chinese_construction.training DATA`."""
