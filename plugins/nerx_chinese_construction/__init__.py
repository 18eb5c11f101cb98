"""Building parts in Chinese site reports."""

from pathlib import Path

from nerx.plugin import Parts, graphs_in, hookimpl
from nerx_chinese_construction.dictionary import Dictionary, WholeWords
from nerx_chinese_construction.elements import Elements
from nerx_chinese_construction.ensemble import Ensemble, Learned, WordBreaks
from nerx_chinese_construction.roles import Roles
from nerx_chinese_construction.script import ChineseNormaliser, ChineseSentences, Skeleton
from nerx_chinese_construction.segmenters import Jieba, JiebaPos, Ltp, Thulac

NERX_API = 1


@hookimpl
def nerx_tokenizers() -> Parts:
    return {"ensemble": Ensemble}


@hookimpl
def nerx_matchers() -> Parts:
    return {"whole_words": WholeWords}


@hookimpl
def nerx_features() -> Parts:
    return {"skeleton": Skeleton, "pos": JiebaPos}


@hookimpl
def nerx_nodes() -> Parts:
    return {
        "normaliser": ChineseNormaliser,
        "sentences": ChineseSentences,
        "dictionary": Dictionary,
        "elements": Elements,
        "roles": Roles,
        "word_breaks": WordBreaks,
        "jieba": Jieba,
        "thulac": Thulac,
        "ltp": Ltp,
        "learned": Learned,
    }


@hookimpl
def nerx_graphs() -> dict[str, Path]:
    return graphs_in(Path(__file__).with_name("graphs"))
