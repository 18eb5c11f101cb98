"""Installed as nerx_osha.rules."""
