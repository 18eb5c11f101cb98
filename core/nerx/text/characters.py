"""Classes of characters, looked up for a whole batch at once."""

from collections.abc import Callable
from enum import IntEnum

import numpy as np
import regex

from nerx.base.arrays import Array


class CharClass(IntEnum):
    SPACE = 1
    INVISIBLE = 2  # never starts, ends or splits a token
    LETTER = 3
    DIGIT = 4
    SINGLE = 5  # a token by itself: punctuation, or a letter of a script without spaces
    MARK = 6  # belongs to the character before it
    LINK = 7  # a mark that also holds the next letter, such as the Khmer subscript sign
    IN_NUMBER = 8  # part of a token between two digits, and single elsewhere
    SYLLABLE = 9  # single, unless a link holds it


_CLASSES = regex.compile(
    r"(?P<SPACE>[\s\x00-\x1f\x7f])"
    r"|(?P<LINK>\p{Indic_Syllabic_Category=Invisible_Stacker})"
    r"|(?P<MARK>[\p{M}\p{Emoji_Modifier}])"
    r"|(?P<INVISIBLE>\p{Cf})"
    r"|(?P<DIGIT>\p{Nd})"
    r"|(?P<SYLLABLE>(?=\p{L})[\p{Line_Break=SA}\p{Han}\p{Hiragana}\p{Katakana}])"
    r"|(?P<LETTER>\p{L})"
)


def classify(char: str) -> CharClass:
    match = _CLASSES.match(char)
    return CharClass[match.lastgroup] if match and match.lastgroup else CharClass.SINGLE


class CharTable:
    """A function from a character to 1..255, called once for each character that turns up."""

    def __init__(self, function: Callable[[str], int]) -> None:
        self.function = function
        self.table = np.zeros(0x110000, np.uint8)

    def __call__(self, codes: Array) -> Array:
        values = self.table.take(codes)
        if not values.all():
            for code in set(codes[values == 0].tolist()):
                self.table[code] = self.function(chr(code))
            values = self.table.take(codes)
        return values
