"""Installed as nerx_chinese_construction.rules."""
