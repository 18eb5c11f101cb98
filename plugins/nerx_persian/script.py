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
    r" (?<=[\u0621-\u06d3] )(?=ها(?:[یي](?:[یي]|[مت]|[متش]ان|ش)?|ئ[یي])?(?![\w\u200c]))"
)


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
        endings = starts.searchsorted([match.end() for match in _LOOSE_PLURAL.finditer(batch.text)])
        return (
            (np.delete(starts, endings), np.delete(ends, endings - 1))
            if len(endings)
            else (starts, ends)
        )
