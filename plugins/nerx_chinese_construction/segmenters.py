"""Word segmenters from other libraries. Each is loaded only when it has text to cut."""

import contextlib
import io
import logging
import tempfile
import threading
from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache, cached_property
from pathlib import Path
from typing import Any

from nerx.plugin import (
    Encodings,
    NerxError,
    Part,
    Section,
    Value,
    Word,
    WordFeature,
    needs_extra,
    read_gazetteer,
)

# THULAC keeps a sentence's state in its decoder, and no library here promises to be thread-safe.
_LOCK = threading.Lock()


class Segmenter(Part, ABC):
    """Casts one vote in an ensemble."""

    def needs(self) -> Iterable[str]:
        return ()

    @abstractmethod
    def cut(self, texts: Sequence[str]) -> Iterable[Iterable[str]]:
        """The words of each text, with every character. The texts hold no space."""


@dataclass
class LibrarySegmenter(Segmenter):
    dictionary: list[Path] = field(default_factory=list)  # gazetteers, whose terms are words

    def read(self, encodings: Encodings) -> Mapping[str, Section]:
        defaults = {"action": "feature", "case": "ignore"}
        entries = (e for path in self.dictionary for e in read_gazetteer(path, encodings, defaults))
        words = (word for entry in entries for word in entry.term.split())
        self.terms = tuple(sorted({word for word in words if len(word) > 1}))
        return {}


class Jieba(LibrarySegmenter):
    def cut(self, texts: Sequence[str]) -> Iterable[Iterable[str]]:
        with _LOCK:
            return list(map(_jieba(self.terms).lcut, texts))


@cache
def _jieba(terms: tuple[str, ...]) -> Any:
    import jieba

    jieba.setLogLevel(logging.WARNING)
    tokenizer = jieba.Tokenizer()
    for term in terms:
        tokenizer.add_word(term)
    return tokenizer


class Thulac(LibrarySegmenter):
    def cut(self, texts: Sequence[str]) -> Iterable[Iterable[str]]:
        with _LOCK:
            return [[word for word, _ in _thulac(self.terms).cut(text)] for text in texts]


@cache
def _thulac(terms: tuple[str, ...]) -> Any:
    with needs_extra("thulac"):
        import thulac

    with tempfile.TemporaryDirectory() as folder, contextlib.redirect_stdout(io.StringIO()):
        path = Path(folder, "dictionary.txt")
        path.write_text("\n".join(terms), "utf-8")
        return thulac.thulac(user_dict=str(path) if terms else None, seg_only=True)


@dataclass
class Ltp(LibrarySegmenter):
    model: str = "LTP/small"  # a folder; not a Path, which every trained model would hold a copy of

    def cut(self, texts: Sequence[str]) -> Iterable[Iterable[str]]:
        with _LOCK:
            return [self._ltp.pipeline([text], tasks=["cws"]).cws[0] for text in texts]

    @cached_property
    def _ltp(self) -> Any:
        with needs_extra("ltp"):
            from ltp import LTP

        # LTP's own download does not work with current versions of huggingface_hub.
        if not Path(self.model, "config.json").is_file():
            cause = f"there is no LTP model in the folder '{self.model}'."
            remedy = "Run `hf download LTP/small --local-dir DIR`, and set 'model' to DIR."
            raise NerxError(f"{cause} {remedy}", self.origin)
        with contextlib.redirect_stdout(io.StringIO()):
            ltp = LTP(self.model, local_files_only=True)
        ltp.add_words(list(self.terms))
        return ltp


class JiebaPos(WordFeature):
    """jieba's part of speech. A word that it would cut takes that of its last piece, its head."""

    def value(self, word: Word) -> Value:
        with _LOCK:
            return str(_jieba_tagger().lcut(word.norm)[-1].flag)


@cache
def _jieba_tagger() -> Any:
    import jieba.posseg

    return jieba.posseg.POSTokenizer(_jieba(()))
