"""What Jafar Tafreshi and Soltanzadeh's features need beyond the host's parts."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import product
from pathlib import Path

import numpy as np

from nerx.plugin import (
    OPTIONAL_BREAK,
    Batch,
    Column,
    Feature,
    Normaliser,
    Setup,
    Stanza,
    Value,
    Word,
    WordFeature,
)

SHIPPED_PARSER = Path(__file__).with_name("models") / "parser"


@dataclass
class PersianParser(Stanza):
    """Stanza with the compact Persian models of this package."""

    language: str = "fa"
    # Gold trees would not be in the scheme that the model knows, and PerDT's betray its entities.
    given_trees: bool = False

    def models(self) -> Path:
        return self.folder or SHIPPED_PARSER


class Izafe(Feature):
    """Yes where the unwritten vowel -e links the word to a following nmod or amod."""

    def needs(self) -> Iterable[str]:
        return ("heads", "deprel")

    def column(self, batch: Batch) -> Column:
        heads, tokens = batch.layers["heads"], np.arange(len(batch))
        relations = np.array(
            [(name or "").partition(":")[0] for name in batch.columns["deprel"].values()], str
        )
        linked = np.isin(relations, ("nmod", "amod")) & (heads >= 0) & (heads < tokens)
        linked[heads[(relations == "case") & (heads > tokens)]] = False  # a preposition links it
        marked = np.zeros(len(batch), np.uint8)
        marked[heads[linked]] = True
        # An adjective passes the vowel on to its noun's next modifier.
        adjectives = linked & (relations == "amod")
        marked[:-1] |= adjectives[:-1] & linked[1:] & (heads[:-1] == heads[1:])
        return Column.coded(marked, (None, "yes"))


class Position(Feature):
    """The first three and the last two places of a sentence, and else which third of it."""

    def column(self, batch: Batch) -> Column:
        sentences = batch.starts_sentence.cumsum() - 1
        place = np.arange(len(batch)) - batch.sentence_bounds[sentences]
        length = np.diff(batch.sentence_bounds)[sentences]
        ids = np.select(
            [place < 3, length - place < 3], [place, 2 + length - place], 5 + 3 * place // length
        )
        return Column.coded(ids, ("1", "2", "3", "-1", "-2", "early", "middle", "late"))


@dataclass
class Affixed(WordFeature):
    """The affixes of a word that is a prefix, a stem and a suffix, such as ابو+ی for ابوترابی."""

    prefixes: list[str] = field(default_factory=list)  # if any are listed, one is required
    suffixes: list[str] = field(default_factory=list)  # likewise
    suffix_kinds: list[str] = field(default_factory=list)  # their listed words are suffixes too
    stem_kinds: list[str] = field(default_factory=list)  # if any, the stem is one of their words
    shortest_stem: int = 3

    def needs(self) -> Iterable[str]:
        return ("words", *(f"hits:{kind}" for kind in (*self.stem_kinds, *self.suffix_kinds)))

    def prepare(self, setup: Setup) -> None:
        def norms(terms: list[str], kinds: list[str]) -> set[str]:
            listed = (setup.entries[i] for i in setup.entries.members(kinds).nonzero()[0].tolist())
            terms = [*terms, *(entry.term for entry in listed if not entry.is_rule)]
            return {normalise(term).casefold().replace(OPTIONAL_BREAK, "") for term in terms}

        normalise = setup.find(Normaliser)[0].normalise
        self.stems = norms([], self.stem_kinds)
        self.starts, self.ends = (
            tuple(sorted(affixes or {""}, key=lambda affix: (-len(affix), affix)))
            for affixes in (norms(self.prefixes, []), norms(self.suffixes, self.suffix_kinds))
        )

    def value(self, word: Word) -> Value:
        norm = word.norm
        if norm.startswith(self.starts) and norm.endswith(self.ends):
            for start, end in product(
                filter(norm.startswith, self.starts), filter(norm.endswith, self.ends)
            ):
                last = len(norm) - len(end)
                if last - len(start) >= self.shortest_stem and (
                    not self.stem_kinds or norm[len(start) : last] in self.stems
                ):
                    return f"{start}+{end}"
        return None
