"""Words and parts of speech from khmer-nltk."""

import logging
import threading
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import accumulate, pairwise
from typing import Any

import numpy as np

from nerx.plugin import Batch, Column, Feature, Ints, Setup, needs_extra
from nerx_khmer.script import ClusterTokenizer, KhmerNormaliser, is_khmer

_LOCK = threading.Lock()  # the library has one native tagger for all threads


@cache
def _library() -> Any:
    with needs_extra("khmer"):
        import khmernltk
    logging.getLogger("khmer-nltk").setLevel(logging.WARNING)
    return khmernltk


def library_words(text: str) -> list[str]:
    with _LOCK:
        return list(_library().word_tokenize(text))


def _spell(forms: list[str], spaced: list[bool]) -> str:
    return "".join(" " * space + form for form, space in zip(forms, spaced, strict=True))


def _owners(forms: list[str], words: list[str]) -> Iterator[int]:
    """For each token, the index of the library's word that holds its first character."""
    ends = list(accumulate(len("".join(word.split())) for word in words))
    word = 0
    for start in accumulate((len("".join(form.split())) for form in forms[:-1]), initial=0):
        while word < len(ends) - 1 and ends[word] <= start:
            word += 1
        yield word


@dataclass
class WordTokenizer(ClusterTokenizer):
    """Joins Khmer clusters into the library's words. A span cannot start or end inside one."""

    def __post_init__(self) -> None:
        self._normalise = lru_cache(maxsize=50_000)(KhmerNormaliser().normalise)

    def prepare(self, setup: Setup) -> None:
        _library()

    def split(self, batch: Batch) -> tuple[Ints, Ints]:
        batch.set_tokens(*super().split(batch))
        forms = list(map(self._normalise, batch.token_texts()))
        khmer = np.array(list(map(is_khmer, forms)), np.bool_)
        joined = khmer & np.roll(khmer, 1) & ~batch.spaced
        for first, end in pairwise(batch.text_bounds.tolist()):
            if joined[first:end].any():
                words = library_words(_spell(forms[first:end], batch.spaced[first:end].tolist()))
                joined[first + 1 : end] &= np.diff(list(_owners(forms[first:end], words))) == 0
        return batch.starts[~joined], batch.ends[~np.roll(joined, -1)]


class LibraryPartOfSpeech(Feature):
    """The library's tag for the word that a token starts in: n, v, a, o, 1 or a dot.

    Its tagger learnt from a non-commercial treebank, so no shipped model uses it.
    """

    def prepare(self, setup: Setup) -> None:
        _library()

    def column(self, batch: Batch) -> Column:
        tags: list[str] = []
        for sentence in batch.sentences():
            forms = [word.form for word in batch.words(sentence)]
            with _LOCK:
                tagged = _library().pos_tag(_spell(forms, batch.spaced[sentence].tolist()))
            tags += (tagged[owner][1] for owner in _owners(forms, [word for word, _ in tagged]))
        return Column.of(tags)
