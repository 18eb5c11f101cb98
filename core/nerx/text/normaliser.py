"""The spelling under which a token is looked up. The text itself is never changed."""

import unicodedata
from collections.abc import Callable, Iterable
from functools import cached_property

from nerx.text.batch import Batch
from nerx.text.interning import type_ids
from nerx.text.lexicon import OPTIONAL_BREAK
from nerx.text.nodes import Node

_TYPOGRAPHY = {"‘": "'", "’": "'", "“": '"', "”": '"', "−": "-", "⁄": "/"}


class _Folds(dict[int, str]):
    def __init__(self, fold: Callable[[str], str]) -> None:
        self.fold = fold

    def __missing__(self, code: int) -> str:
        self[code] = folded = self.fold(chr(code))
        return folded


class Normaliser(Node):
    """Folds compatibility forms, digits, quotes, dashes and invisible signs.

    Override `fold` to change single characters, or `normalise` for a whole token. Keep case, which
    the lexicon folds. U+200C in the result marks a place where a space may or may not be written.
    """

    def needs(self) -> Iterable[str]:
        return ("tokens",)

    def gives(self) -> Iterable[str]:
        return ("words",)

    def normalise(self, token: str) -> str:
        return unicodedata.normalize("NFKC", token).translate(self._folds)

    def fold(self, char: str) -> str:
        category = unicodedata.category(char)
        if char == OPTIONAL_BREAK or char.isspace():
            return OPTIONAL_BREAK
        if category == "Cf" or "\ufe00" <= char <= "\ufe0f":
            return ""
        if category == "Nd":
            return str(unicodedata.decimal(char))
        return "-" if category == "Pd" else _TYPOGRAPHY.get(char, char)

    def run(self, batch: Batch) -> None:
        batch.types = type_ids(batch, self.normalise)

    @cached_property
    def _folds(self) -> _Folds:
        return _Folds(self.fold)
