"""Rebuilds the default model: python -m nerx_khmer.training DATA."""
