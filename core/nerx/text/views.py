"""The normalised text of a batch as one string, with a map back to its tokens."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from nerx.base.arrays import Array, Ints, bounds_of, code_points, ranges, text_of
from nerx.text.batch import Batch, Gap
from nerx.text.characters import CharTable
from nerx.text.lexicon import OPTIONAL_BREAK

# What parts a character of the letter view from the one before it.
JOINED, LOOSE, APART, SEVERED = 0, 1, 2, 4
_SEAM_SHIFT = 24  # a seam is kept in the bits above its character's code point
_WORDLIKE = CharTable(lambda char: 1 if char.isalnum() else 2)


@dataclass
class View:
    """Token `i` is `text[starts[i]:ends[i]]`."""

    text: str
    starts: Ints
    ends: Ints


def letter_view(batch: Batch) -> tuple[View, Array]:
    """The tokens' norms with nothing between them, and the seam before each character.

    Two spellings with the same letters match unless one is JOINED where the other is APART.
    """
    lexicon = batch.lexicon
    letters = lexicon.table("letters", lambda new: _letters(lexicon.forms[new]))
    places, lengths = _extents(batch, "letter extents", lambda new: lexicon.norms[new])
    chars, bounds = letters.take(ranges(places, lengths)), bounds_of(lengths)
    seams = (chars >> _SEAM_SHIFT).astype(np.uint8)
    wordlike = _WORDLIKE(batch.codes[batch.starts]) == 1
    between = np.full(len(batch), LOOSE, np.uint8)
    between[1:] += batch.spaced[1:] & wordlike[1:] & wordlike[:-1]
    between[batch.gaps == Gap.PARAGRAPH] = SEVERED
    seams[bounds[:-1]] = between
    chars &= (1 << _SEAM_SHIFT) - 1
    return View(text_of(chars), bounds[:-1], bounds[1:]), seams


def spaced_view(batch: Batch) -> View:
    """The tokens' forms with one space for any run of space, and each paragraph on one line."""
    lexicon = batch.lexicon

    def spellings(new: slice) -> list[str]:
        return [" " + form.replace(OPTIONAL_BREAK, "") for form in lexicon.forms[new]]

    table = lexicon.table("spaced", lambda new: code_points("".join(spellings(new))))
    places, lengths = _extents(batch, "spaced extents", spellings)
    lengths = lengths - ~batch.spaced
    chars, bounds = table.take(ranges(places + ~batch.spaced, lengths)), bounds_of(lengths)
    chars[bounds[:-1][batch.gaps == Gap.PARAGRAPH]] = ord("\n")
    return View(text_of(chars), bounds[:-1] + batch.spaced, bounds[1:])


def _letters(forms: list[str]) -> Array:
    chars = code_points("".join(forms).casefold()).copy()
    breaks = chars == ord(OPTIONAL_BREAK)
    chars[1:][breaks[:-1]] |= LOOSE << _SEAM_SHIFT
    return chars[~breaks]  # type: ignore[no-any-return]


def _extents(batch: Batch, key: str, spellings: Callable[[slice], list[str]]) -> tuple[Ints, Ints]:
    """Where each token lies in a table of all types' spellings end to end, and its length."""
    lexicon = batch.lexicon
    lengths = lexicon.table(key, lambda new: np.array(list(map(len, spellings(new))), np.int64))
    places = lexicon.table(
        (key, "places"), lambda new: bounds_of(lengths[new])[:-1] + lengths[: new.start].sum()
    )
    return places.take(batch.types), lengths.take(batch.types)
