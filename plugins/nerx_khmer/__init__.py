"""People, places and organisations in Khmer."""

from pathlib import Path

from nerx.plugin import Parts, graphs_in, hookimpl
from nerx_khmer.phrases import LastTitle, Phrases
from nerx_khmer.script import ClusterTokenizer, KhmerNormaliser, KhmerSentences
from nerx_khmer.segmenter import Segmenter
from nerx_khmer.speech import PartOfSpeech
from nerx_khmer.toolkit import LibraryPartOfSpeech, WordTokenizer
from nerx_khmer.units import Units
from nerx_khmer.vowel import FinalVowel

NERX_API = 1


@hookimpl
def nerx_tokenizers() -> Parts:
    return {"tokenizer": ClusterTokenizer, "word_tokenizer": WordTokenizer}


@hookimpl
def nerx_features() -> Parts:
    return {"pos": PartOfSpeech, "nltk_pos": LibraryPartOfSpeech}


@hookimpl
def nerx_nodes() -> Parts:
    return {
        "normaliser": KhmerNormaliser,
        "sentences": KhmerSentences,
        "segmenter": Segmenter,
        "phrases": Phrases,
        "title": LastTitle,
        "units": Units,
        "final_vowel": FinalVowel,
    }


@hookimpl
def nerx_graphs() -> dict[str, Path]:
    return graphs_in(Path(__file__).with_name("graphs"))
