"""From words to the numbers that a network reads."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence

import numpy as np

from nerx.base.arrays import Array
from nerx.text.batch import Batch

# A token's row: its pretrained vector, its learnt vector, its word-level features, its characters.
PRETRAINED, LEARNT, CASE, CHARACTERS = 0, 1, 2, slice(3, None)
FLAGS = 16  # the combinations of four features; a character is its number times this, plus its own
_SPELT = 16  # characters; a longer word loses its middle
_LEAST_COUNT = 2  # so that the rarest words and characters teach what to do with unknown ones
_DIGIT = re.compile(r"\d")


def word_features(word: str) -> int:
    """All in lower case, all in upper case, with a digit, with a capital."""
    digit, capital = any(map(str.isdigit, word)), any(map(str.isupper, word))
    return word.islower() + 2 * word.isupper() + 4 * digit + 8 * capital


def character_features(char: str) -> int:
    """Punctuation, a digit, upper case, lower case."""
    punctuation = unicodedata.category(char).startswith("P")
    return punctuation + 2 * char.isdigit() + 4 * char.isupper() + 8 * char.islower()


class Vocabulary:
    """Number 0 is an unknown word. Among characters it is padding, and 1 is an unknown one."""

    def __init__(self, words: Sequence[str], alphabet: str, pretrained: Mapping[str, int]) -> None:
        self.words = {word: number for number, word in enumerate(words, 1)}
        self.alphabet = {char: number for number, char in enumerate(alphabet, 2)}
        self.pretrained = pretrained

    @classmethod
    def of(cls, batches: Iterable[Batch], pretrained: Mapping[str, int]) -> "Vocabulary":
        tokens = [word for batch in batches for word in batch.words()]
        words = _common(_DIGIT.sub("0", word.norm) for word in tokens)
        return cls(words, "".join(_common("".join(word.form for word in tokens))), pretrained)

    def __call__(self, batch: Batch, tokens: slice = slice(None)) -> Array:
        """A row for each token."""
        forms, norms = batch.lexicon.forms, batch.lexicon.norms
        table = batch.lexicon.table(self, lambda new: self.rows(forms[new], norms[new]))
        return table[batch.types[tokens]]

    def rows(self, forms: Sequence[str], norms: Sequence[str]) -> Array:
        rows = np.zeros((len(forms), CHARACTERS.start + _SPELT), np.int32)
        for row, form, norm in zip(rows, forms, norms, strict=True):
            spelt = form if len(form) <= _SPELT else form[: _SPELT // 2] + form[-_SPELT // 2 :]
            row[: CHARACTERS.start + len(spelt)] = (
                self.pretrained.get(norm, -1) + 1,
                self.words.get(_DIGIT.sub("0", norm), 0),
                word_features(form),
                *(self.alphabet.get(char, 1) * FLAGS + character_features(char) for char in spelt),
            )
        return rows


def _common(things: Iterable[str]) -> list[str]:
    return [thing for thing, count in Counter(things).most_common() if count >= _LEAST_COUNT]
