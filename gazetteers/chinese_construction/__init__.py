"""Installed as nerx_chinese_construction.gazetteers."""
