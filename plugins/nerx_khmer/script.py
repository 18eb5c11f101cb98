"""The Khmer script: its clusters, the many ways to type each, and where its sentences end."""

import re
from dataclasses import dataclass

import numpy as np

from nerx.plugin import Batch, Bools, CharClass, Gap, Normaliser, SentenceSplitter, UnicodeTokenizer

_COENG = "\u17d2"  # makes the next consonant a subscript
_YUUKALEAPINTU = "\u17c8"
_CHARACTERS = {"ឣ": "អ", "ឤ": "អា", "ឲ": "ឱ", "\u200c": "", "\u17b4": "", "\u17b5": ""}

_MARK = f"{_COENG}[\u1780-\u17b3]|[\u17b6-\u17d3\u17dd]"
_ONE_MARK, _SEVERAL_MARKS = re.compile(_MARK), re.compile(f"(?>{_MARK}){{2,}}")
_ORDER = (
    *("\u17cc", _COENG, _COENG + "រ"),  # robat, then subscripts with ro last
    *"\u17c9\u17ca",  # register shifters
    *"\u17c1\u17c2\u17c3\u17bb\u17bc\u17bd",  # vowels to the left and below
    *"\u17b7\u17b8\u17b9\u17ba\u17be\u17bf\u17c0\u17c4\u17c5\u17b6",  # above and to the right
    *"\u17c6\u17cb\u17cd\u17ce\u17cf\u17d0\u17d1\u17d3\u17dd\u17c7\u17c8",  # signs
)
_RANKS = {mark: rank for rank, mark in enumerate(_ORDER)}
_SPLIT_VOWELS = {"\u17c1\u17b6": "\u17c4", "\u17c1\u17b8": "\u17be"}  # ោ and ើ, typed in halves
# Under an upper vowel, fonts draw a register shifter as ុ, so typists use any of the three.
_SUNK_SHIFTER = re.compile("[\u17bb\u17c9](?=[\u17b7-\u17ba\u17be])")

_DOT, _KHAN, _LO = 1, 2, 3
_ROLES = {".": _DOT, "។": _KHAN, "ល": _LO}


def is_khmer(token: str) -> bool:
    return "\u1780" <= token[:1] <= "\u17b3"


def khmer_tokens(batch: Batch) -> Bools:
    norms = batch.lexicon.norms
    by_type = batch.lexicon.table(
        is_khmer, lambda new: np.array(list(map(is_khmer, norms[new])), np.bool_)
    )
    return by_type.take(batch.types)


@dataclass
class ClusterTokenizer(UnicodeTokenizer):
    """Khmer character clusters; whole words and numbers in other scripts."""

    split_digits: bool = True

    def classify(self, char: str) -> CharClass:
        # This spacing sign doubles as a colon, as in the dateline ភ្នំពេញៈ.
        return CharClass.SINGLE if char == _YUUKALEAPINTU else super().classify(char)


class KhmerNormaliser(Normaliser):
    """One order of marks, one spelling of look-alikes, one kind of digit, no invisible signs."""

    def fold(self, char: str) -> str:
        return _CHARACTERS[char] if char in _CHARACTERS else super().fold(char)

    def normalise(self, token: str) -> str:
        token = super().normalise(token)
        if token.isascii():
            return token
        token = token.replace(_COENG * 2, _COENG).replace(_COENG + "ដ", _COENG + "ត")
        return _SEVERAL_MARKS.sub(_respell_marks, token)


def _respell_marks(match: re.Match[str]) -> str:
    distinct = dict.fromkeys(_ONE_MARK.findall(match[0]))
    marks = "".join(sorted(distinct, key=lambda mark: _RANKS.get(mark, _RANKS[_COENG])))
    for halves, vowel in _SPLIT_VOWELS.items():
        marks = marks.replace(halves, vowel)
    base = match.string[match.start() - 1]
    return _SUNK_SHIFTER.sub("\u17ca" if base in "សហអ" else "\u17c9", marks)


class KhmerSentences(SentenceSplitter):
    """A dot marks an abbreviation in Khmer and ends no sentence, nor does ។ល។ (et cetera).

    Every line end does: with so few spaces, a headline cannot be told from a wrapped line.
    """

    def sentence_starts(self, batch: Batch) -> Bools:
        starts, norms = super().sentence_starts(batch), batch.lexicon.norms
        roles = batch.lexicon.table(
            (self.name, "khmer"),
            lambda new: np.array([_ROLES.get(norm, 0) for norm in norms[new]], np.uint8),
        ).take(batch.types)
        goes_on = np.append(False, roles[:-1] == _DOT)
        letters = (roles[1:-1] == _LO).nonzero()[0] + 1
        letters = letters[(roles[letters - 1] == _KHAN) & (roles[letters + 1] == _KHAN)]
        goes_on[letters] = goes_on[np.minimum(letters + 2, len(batch) - 1)] = True
        starts[goes_on[: len(batch)]] = False
        starts[batch.gaps >= Gap.LINE] = True
        return starts
