"""Amounts, units and foods in recipes."""

from pathlib import Path

from nerx.plugin import Parts, graphs_in, hookimpl

from .backend import Tally
from .constraint import OnlyAfter
from .feature import Numeral
from .tokenizer import KitchenTokenizer

NERX_API = 1


@hookimpl
def nerx_tokenizers() -> Parts:
    return {"tokenizer": KitchenTokenizer}


@hookimpl
def nerx_features() -> Parts:
    return {"numeral": Numeral}


@hookimpl
def nerx_constraints() -> Parts:
    return {"only_after": OnlyAfter}


@hookimpl
def nerx_backends() -> Parts:
    return {"tally": Tally}


@hookimpl
def nerx_graphs() -> dict[str, Path]:
    return graphs_in(Path(__file__).with_name("graphs"))
