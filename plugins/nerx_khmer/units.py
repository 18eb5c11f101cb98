"""A sentence as a row of units, so that a template can see past a long name in one step."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from nerx.plugin import Batch, Column, Node, Setup, longest_cover
from nerx_khmer.runs import FIRST, LAST, PLACES, Runs, recoded
from nerx_khmer.script import khmer_tokens
from nerx_khmer.segmenter import are_whole_words

_SIZES = ("0", "1", "2", "3", "4+")
_SPACES = ("neither", "before", "after", "both")
_SURE_HIT = 4  # tokens; a shorter hit must also start and end with a word
_RARE_SYLLABLE = 2  # the highest band of frequency


@dataclass
class Units(Node):
    """A unit is a hit of one of these kinds, a stretch of unknown syllables, or else a word.

    Its value is the hit's kind, `unknown`, or the word's class.
    """

    kinds: list[str]

    def needs(self) -> Iterable[str]:
        aspects = ("word.place", "word.class", "word.frequency")
        return ("word", *aspects, *(f"hits:{kind}" for kind in self.kinds))

    def gives(self) -> Iterable[str]:
        aspects = ("place", "size", "spaces", "before", "after", "word_before", "word_after")
        return ("unit", *(f"unit.{aspect}" for aspect in aspects))

    def prepare(self, setup: Setup) -> None:
        self._wanted = setup.entries.members(self.kinds)
        self._kinds = Column.coded(setup.entries.label_ids + 1, ("unknown", *setup.entries.labels))

    def run(self, batch: Batch) -> None:
        words, classes, hits = batch.columns["word"], batch.columns["word.class"], batch.hits
        places, bands = batch.columns["word.place"].ids, batch.columns["word.frequency"].ids
        hits = hits[are_whole_words(hits, batch) | (hits.ends - hits.starts >= _SURE_HIT)]
        cover = longest_cover(hits.starts, hits.ends, hits.entries, self._wanted, len(batch)) - 1
        listed = cover >= 0
        unknown = (
            (places == FIRST + LAST) & (bands <= _RARE_SYLLABLE) & khmer_tokens(batch) & ~listed
        )

        marked = np.where(listed, cover, places) & FIRST > 0
        marked[1:] |= listed[:-1] & ~listed[1:]
        marked[1:] &= ~(unknown[1:] & unknown[:-1])
        runs = Runs(batch, marked | batch.starts_sentence | (batch.spaced & ~listed))

        firsts, own = runs.starts, len(classes.hashes)  # our values are numbered after the classes
        values = np.where(unknown[firsts], own, classes.ids[firsts])
        values = np.where(listed[firsts], own + self._kinds.ids[cover[firsts] // 4], values)
        unit = Column(
            runs.spread(values),
            np.append(classes.hashes, self._kinds.hashes),
            lambda i: classes.value_of(i) if i < own else self._kinds.value_of(i - own),
        )
        spaced = batch.spaced[firsts].astype(np.int64)
        batch.columns |= {
            "unit": unit,
            "unit.place": Column.coded(runs.places(), PLACES),
            "unit.size": Column.coded(runs.spread(np.minimum(runs.ends - firsts, 4)), _SIZES),
            "unit.spaces": Column.coded(runs.spread(spaced + 2 * runs.after(spaced)), _SPACES),
            "unit.before": recoded(unit, runs.spread(runs.before(values))),
            "unit.after": recoded(unit, runs.spread(runs.after(values))),
            "unit.word_before": runs.column_before(words),
            "unit.word_after": runs.column_after(words),
        }
