"""People, places and organisations in Persian."""

from pathlib import Path

from nerx.plugin import Parts, graphs_in, hookimpl
from nerx_persian.agreement import Agreement
from nerx_persian.script import PersianNormaliser, PersianTokenizer
from nerx_persian.words import Numeral, Vocabulary

NERX_API = 1


@hookimpl
def nerx_tokenizers() -> Parts:
    return {"tokenizer": PersianTokenizer}


@hookimpl
def nerx_nodes() -> Parts:
    return {
        "normaliser": PersianNormaliser,
        "agreement": Agreement,
        "vocabulary": Vocabulary,
        "parser": "nerx_persian.paper:PersianParser",
    }


@hookimpl
def nerx_features() -> Parts:
    return {
        "numeral": Numeral,
        "izafe": "nerx_persian.paper:Izafe",
        "position": "nerx_persian.paper:Position",
        "affixed": "nerx_persian.paper:Affixed",
    }


@hookimpl
def nerx_graphs() -> dict[str, Path]:
    return graphs_in(Path(__file__).with_name("graphs"))
