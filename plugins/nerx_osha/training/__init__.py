"""Rebuilds all that the plugin ships: `python -m nerx_osha.training DATA`."""

from pathlib import Path

MODELS = Path(__file__).parents[1] / "models"
