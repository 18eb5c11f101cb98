"""Words as evidence. Tokens stay clusters, so a wrong word break never rules out a span."""

import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from nerx.plugin import (
    Array,
    Batch,
    Bools,
    Column,
    Encodings,
    Floats,
    Hits,
    Ints,
    NerxError,
    Node,
    Origin,
    Section,
    inner,
    kernel,
    read_lines,
)
from nerx_khmer.runs import FIRST, LAST, PLACES, Runs, recoded
from nerx_khmer.script import is_khmer

# The first word numbers. A token that starts no listed word is a word of its own.
_UNLISTED = ("<edge>", "<khmer>", "<letters>", "<number>", "<sign>")
_UNLISTED_COST = 15.0
_FREQUENCY_BANDS = tuple("012345")


@dataclass
class Segmenter(Node):
    """The likeliest words under a vocabulary's counts, and what it says of them.

    A line of the vocabulary has a word's normalised clusters with spaces between them, its count,
    and a broad and a narrow word class, separated by tabs.
    """

    vocabulary: Path

    def gives(self) -> Iterable[str]:
        aspects = ("place", "before", "after", "frequency", "class", "narrow_class")
        return ("word", *(f"word.{aspect}" for aspect in aspects))

    def read(self, encodings: Encodings) -> Mapping[str, Section]:
        rows = []
        for number, line in enumerate(read_lines(self.vocabulary, encodings), 1):
            if len(cells := line.strip().split("\t")) == 4 and cells[1].isdecimal():
                rows.append(cells)
            elif line.strip():
                cause = "write a word, its count and two classes, with tabs between them."
                raise NerxError(cause, Origin(self.vocabulary, number))
        counts = np.array([0] * len(_UNLISTED) + [int(row[1]) for row in rows])
        costs = np.where(counts, np.log((counts.sum() + 1) / counts.clip(1)), _UNLISTED_COST)
        self._costs = (100 * costs).round()  # exact sums break ties alike anywhere in a batch
        self._bands = (
            (np.log1p(counts) / math.log(4)).astype(int).clip(0, len(_FREQUENCY_BANDS) - 1)
        )
        self._words, self._broad, self._narrow = (
            Column.of([*_UNLISTED, *(row[cell].replace(" ", "") for row in rows)])
            for cell in (0, 2, 3)
        )
        self._trie = _Trie([row[0].split() for row in rows], len(_UNLISTED))
        return {}

    def run(self, batch: Batch) -> None:
        lexicon, trie = batch.lexicon, self._trie
        by_type = lexicon.table(self.name, lambda new: self._describe(lexicon.norms[new]))
        roots, unlisted = by_type.T.take(batch.types, axis=1)
        apart = batch.spaced | batch.starts_sentence
        ending = _best_words(roots, unlisted, apart, trie.branches, trie.words, self._costs)
        runs = Runs(batch, np.append(True, ending[:-1] > 0)[: len(batch)])
        words = ending[runs.ends - 1].astype(np.int64)
        own, before, after = map(runs.spread, (words, runs.before(words), runs.after(words)))
        batch.columns |= {
            "word": _of_words(self._words, own),
            "word.place": Column.coded(runs.places(), PLACES),
            "word.before": _of_words(self._words, before),
            "word.after": _of_words(self._words, after),
            "word.frequency": Column.coded(self._bands.take(own), _FREQUENCY_BANDS),
            "word.narrow_class": _of_words(self._narrow, own),
            "word.class": _of_words(self._broad, own),
        }

    def _describe(self, norms: list[str]) -> Array:
        """Each token's node in the trie, and its word number if it is part of no listed word."""
        rows = [(self._trie.roots.get(norm, 0), _UNLISTED.index(_kind(norm))) for norm in norms]
        return np.array(rows, np.int32).reshape(-1, 2)


def _kind(norm: str) -> str:
    if norm[0].isalpha():
        return "<khmer>" if is_khmer(norm) else "<letters>"
    return "<number>" if norm[0].isdigit() else "<sign>"


def _of_words(by_word: Column, words: Ints) -> Column:
    return recoded(by_word, by_word.ids.take(words))


def are_whole_words(hits: Hits, batch: Batch) -> Bools:
    places = batch.columns["word.place"].ids
    whole: Bools = (places[hits.starts] & FIRST > 0) & (places[hits.ends - 1] & LAST > 0)
    return whole


class _Trie:
    """Words as paths of clusters. A cluster's number is also the node of a path that starts so."""

    def __init__(self, spellings: list[list[str]], first_word: int) -> None:
        clusters = dict.fromkeys(cluster for spelling in spellings for cluster in spelling)
        self.roots = {cluster: node for node, cluster in enumerate(clusters, 1)}
        children: dict[tuple[int, int], int] = {}
        last_nodes = []
        for spelling in spellings:
            node, *others = map(self.roots.__getitem__, spelling)
            for cluster in others:
                node = children.setdefault((node, cluster), 1 + len(clusters) + len(children))
            last_nodes.append(node)
        self.words = np.zeros(1 + len(clusters) + len(children), np.int32)  # 0 where none ends
        self.words[last_nodes] = np.arange(len(spellings)) + first_word

        # A hash table with open addressing, of rows (node, cluster, child).
        mask = (4 << len(children).bit_length()) - 1
        slots: dict[int, tuple[int, int, int]] = {}
        for (node, cluster), child in children.items():
            slot = _slot(node, cluster) & mask
            while slot in slots:
                slot = (slot + 1) & mask
            slots[slot] = node, cluster, child
        self.branches = np.zeros((mask + 1, 3), np.int32)
        self.branches[list(slots)] = np.reshape(list(slots.values()), (-1, 3))


@inner
def _slot(node: int, cluster: int) -> int:
    return node * 40_503 + cluster * 7_919


@kernel
def _best_words(
    roots: Array, unlisted: Array, apart: Bools, branches: Array, words: Array, costs: Floats
) -> Array:
    """For each token, the word that ends with it on the cheapest path, or 0."""
    count, mask = len(roots), len(branches) - 1
    best = np.full(count + 1, np.inf)
    starts, ending = np.zeros(count + 1, np.int64), np.zeros(count + 1, np.int32)
    best[0] = 0.0
    for start in range(count):
        node, end = roots[start], start + 1
        word = words[node] if words[node] else unlisted[start]
        while True:
            if word and best[start] + costs[word] < best[end]:
                best[end], starts[end], ending[end] = best[start] + costs[word], start, word
            if not node or end == count or apart[end]:
                break
            slot = _slot(node, roots[end]) & mask
            while branches[slot, 0] and (branches[slot, 0], branches[slot, 1]) != (
                node,
                roots[end],
            ):
                slot = (slot + 1) & mask
            node, end = branches[slot, 2], end + 1
            word = words[node]
    end = count
    while end:
        ending[starts[end] + 1 : end] = 0
        end = starts[end]
    return ending[1:]
