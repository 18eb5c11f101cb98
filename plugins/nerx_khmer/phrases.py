"""What spaces and titles say. Khmer has a space between phrases, and often around a name."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from nerx.plugin import Array, Batch, Bools, Column, Ints, Node, Setup, kernel
from nerx_khmer.runs import PLACES, Runs
from nerx_khmer.script import khmer_tokens
from nerx_khmer.segmenter import are_whole_words

_LENGTHS = ("0", "1", "2", "3", "4", "5-6", "7-10", "11+")
_LENGTH_BANDS = np.array([0, 1, 2, 3, 4, 5, 5, 6, 6, 6, 6, 7])
_SPACES_IN_REACH, _TOKENS_IN_REACH = 3, 20


class Phrases(Node):
    """A phrase runs from a space or a change of script to the next. Its length is in tokens."""

    def needs(self) -> Iterable[str]:
        return ("sentences", "word")

    def gives(self) -> Iterable[str]:
        aspects = ("place", "length", "length_before", "length_after", "word_before", "word_after")
        return [f"phrase.{aspect}" for aspect in aspects]

    def run(self, batch: Batch) -> None:
        words, khmer = batch.columns["word"], khmer_tokens(batch)
        marked = batch.spaced | batch.starts_sentence
        marked[1:] |= khmer[1:] != khmer[:-1]
        runs = Runs(batch, marked)
        lengths = _LENGTH_BANDS.take(runs.ends - runs.starts, mode="clip")
        batch.columns |= {
            "phrase.place": Column.coded(runs.places(), PLACES),
            "phrase.length": Column.coded(runs.spread(lengths), _LENGTHS),
            "phrase.length_before": Column.coded(runs.spread(runs.before(lengths)), _LENGTHS),
            "phrase.length_after": Column.coded(runs.spread(runs.after(lengths)), _LENGTHS),
            "phrase.word_before": runs.column_before(words),
            "phrase.word_after": runs.column_after(words),
        }


@dataclass
class LastTitle(Node):
    """The nearest title or designator to the left: its kind with the spaces since, and its word."""

    kinds: list[str]

    def needs(self) -> Iterable[str]:
        return ("sentences", "word", "word.place", *(f"hits:{kind}" for kind in self.kinds))

    def gives(self) -> Iterable[str]:
        return ("title", "title.word")

    def prepare(self, setup: Setup) -> None:
        self._entry_kinds = np.zeros(len(setup.entries), np.int64)
        for number, kind in enumerate(self.kinds, 1):
            self._entry_kinds[setup.entries.members([kind])] = number
        reach = range(_SPACES_IN_REACH + 1)
        self._values = tuple(
            f"{kind}+{spaces}" if kind else "none" for kind in ("", *self.kinds) for spaces in reach
        )

    def run(self, batch: Batch) -> None:
        hits, words = batch.hits[self._entry_kinds[batch.hits.entries] > 0], batch.columns["word"]
        hits = hits[are_whole_words(hits, batch)]
        values, lasts = _last_titles(
            batch.spaced,
            batch.starts_sentence,
            hits.starts,
            hits.ends,
            self._entry_kinds[hits.entries],
        )
        batch.columns["title"] = Column.coded(values, self._values)
        title_words = np.append(words.ids, len(words.hashes)).take(lasts)
        batch.columns["title.word"] = Column(
            title_words,
            np.append(words.hashes, np.uint64(0)),
            lambda word: words.value_of(word) if word < len(words.hashes) else None,
        )


@kernel
def _last_titles(
    spaced: Bools, starts_sentence: Bools, starts: Ints, ends: Ints, kinds: Ints
) -> tuple[Array, Ints]:
    """For each token, its index into the values, and the title's last token or -1."""
    count = len(spaced)
    ending, lengths = np.zeros(count, np.int32), np.zeros(count, np.int32)
    for hit in range(len(starts)):
        if ends[hit] - starts[hit] > lengths[ends[hit] - 1]:
            ending[ends[hit] - 1], lengths[ends[hit] - 1] = kinds[hit], ends[hit] - starts[hit]
    values, lasts = np.zeros(count, np.int32), np.full(count, -1, np.int64)
    last, spaces = -1, 0
    for token in range(count):
        spaces += 1 if spaced[token] else 0
        if starts_sentence[token] or spaces > _SPACES_IN_REACH or token - last > _TOKENS_IN_REACH:
            last = -1
        if last >= 0:
            values[token], lasts[token] = ending[last] * (_SPACES_IN_REACH + 1) + spaces, last
        if ending[token]:
            last, spaces = token, 0
    return values, lasts
