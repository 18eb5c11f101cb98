"""Persian as it is typed: its spelling variants, and where its words end."""

import re
import unicodedata
from dataclasses import dataclass

import numpy as np

from nerx.plugin import Batch, CharClass, Ints, Normaliser, UnicodeTokenizer

_TATWEEL = "ـ"
_LETTERS = {
    **dict.fromkeys("يىېۍے", "ی"),
    **dict.fromkeys("كڪ", "ک"),
    **dict.fromkeys("ةۀەھہ", "ه"),
    **dict.fromkeys("أإٱ", "ا"),
    "ؤ": "و",
    "ئ": "ی",
    "٫": ".",
    "٬": ",",
    "٪": "%",
    _TATWEEL: "",
}
# The plural ending, which is written joined, after a half-space, or after a space.
_LOOSE_PLURAL = re.compile(
    r"ها(?:(?<=[ \xa0]ها)|(?<=[ \xa0]\u200cها))"
    r"(?:[یيى](?:[یيى]|[متش](?:ان)?)?|ئ[یيى]|ست)?(?![\w\u200c])"
)
_WORD_THEN_SPACE = re.compile(r"[^\W\d_][\u064b-\u0670\u200c]?[ \xa0]{1,3}\u200c?\Z")
_REACH = 6  # the longest match of that


class PersianNormaliser(Normaliser):
    """One yeh, kaf, heh and alef, one kind of digit, and no vowel marks or tatweel."""

    def fold(self, char: str) -> str:
        if "\u0600" <= char <= "\u06ff" and unicodedata.category(char) == "Mn":
            return ""
        return _LETTERS[char] if char in _LETTERS else super().fold(char)


@dataclass
class PersianTokenizer(UnicodeTokenizer):
    """Words with their half-spaces. A plural ending after a space still belongs to its word."""

    inside_numbers: str = ".,،٫٬"  # dates and clock times fall into their parts, as in the corpora
    split_digits: bool = True

    def classify(self, char: str) -> CharClass:
        return CharClass.MARK if char == _TATWEEL else super().classify(char)

    def split(self, batch: Batch) -> tuple[Ints, Ints]:
        starts, ends = super().split(batch)
        if self.given_words:
            return starts, ends
        loose = [
            at
            for at in map(re.Match.start, _LOOSE_PLURAL.finditer(batch.text))
            if _WORD_THEN_SPACE.search(batch.text, max(at - _REACH, 0), at)
        ]
        if not loose:
            return starts, ends
        endings = ends.searchsorted(loose, "right")
        return np.delete(starts, endings), np.delete(ends, endings - 1)
