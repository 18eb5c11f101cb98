"""Coreference chains and canonical names, for any language."""
