"""Finding many phrases at once, under the graph's normalisation and token boundaries."""

from collections.abc import Callable, Sequence
from functools import cached_property
from itertools import chain

import ahocorasick
import numpy as np

from nerx.base.arrays import Array, Ints, bounds_of, code_points, ranges, text_of
from nerx.base.kernels import SMALL_INPUT, kernel
from nerx.gazetteers.hits import NO_HITS, Hits
from nerx.gazetteers.sieve import Sieve
from nerx.text.batch import Batch
from nerx.text.lexicon import OPTIONAL_BREAK
from nerx.text.views import APART, JOINED, SEVERED, View, letter_view


class Phrases:
    """An Aho-Corasick automaton over the letter view. A hit's entry is its index in `terms`."""

    def __init__(
        self,
        terms: Sequence[str],
        exact_case: Sequence[bool],
        analyse: Callable[[Sequence[str]], Batch],
    ) -> None:
        batch = analyse(terms)
        view, self._seams = letter_view(batch)
        self._bounds = np.append(view.starts, len(view.text))[batch.text_bounds]
        edges = self._bounds.tolist()
        self.keys = list(map(view.text.__getitem__, map(slice, edges, edges[1:])))

        self._exact_case = np.array(exact_case, np.bool_)
        self._cased = {
            term: _cased(batch, *batch.text_bounds[term : term + 2])
            for term in self._exact_case.nonzero()[0].tolist()
        }
        numbers: dict[str, int] = {}
        key_ids = np.array([numbers.setdefault(key, len(numbers)) for key in self.keys], np.int64)
        self._terms = key_ids.argsort(kind="stable")  # grouped by key
        self._key_bounds = bounds_of(np.bincount(key_ids))
        self._key_lengths = np.array(list(map(len, numbers)), np.int64)
        self._automaton = ahocorasick.Automaton(ahocorasick.STORE_INTS)
        for key, number in numbers.items():
            self._automaton.add_word(key, number)
        self._automaton.make_automaton()

    def find(self, batch: Batch) -> Hits:
        if not len(self._automaton) or not len(batch):
            return NO_HITS
        if "letter view" not in batch.layers:
            batch.layers["letter view"] = letter_view(batch)
        view: View
        view, seams = batch.layers["letter view"]
        found = Hits.join([self._words(batch), self._runs(view)])
        counts = self._key_bounds[found.entries + 1] - self._key_bounds[found.entries]
        terms = self._terms[ranges(self._key_bounds[found.entries], counts)]

        hits = Hits(found.starts.repeat(counts), found.ends.repeat(counts), terms)
        agreed = _seams_agree(view.starts[hits.starts], terms, seams, self._seams, self._bounds)
        if self._cased:
            for hit in self._exact_case[terms].nonzero()[0].tolist():
                agreed[hit] &= self._cased[terms[hit]] == _cased(
                    batch, hits.starts[hit], hits.ends[hit]
                )
        return hits[agreed]

    def _words(self, batch: Batch) -> Hits:
        """The keys that are one token. Most hits are such, and each word is looked up only once."""
        norms, get = batch.lexicon.norms, self._automaton.get
        keys = batch.lexicon.table(
            self, lambda new: np.array([get(norm, -1) for norm in norms[new]], np.int64)
        ).take(batch.types)
        tokens = (keys >= 0).nonzero()[0]
        return Hits(tokens, tokens + 1, keys[tokens])

    def _runs(self, view: View) -> Hits:
        """The keys that are several whole tokens."""
        starts, ends, keys = self._search(view)
        token_at = np.full(len(view.text) + 1, -1, np.int32)
        token_at[view.starts], token_at[-1] = np.arange(len(view.starts)), len(view.starts)
        runs = Hits(token_at[starts].astype(np.int64), token_at[ends].astype(np.int64), keys)
        return runs[(runs.starts >= 0) & (runs.ends > runs.starts + 1)]

    def _search(self, view: View) -> tuple[Ints, Ints, Ints]:
        """The start, end and number of each key that may be such a run, and of some others."""
        if len(view.starts) <= SMALL_INPUT:
            return self._scan(view.text)
        letters = code_points(view.text)
        places = self._sieve.keep(letters, view.starts, view.ends)
        starts, ends, keys = self._scan(text_of(letters.take(places)))
        firsts, lasts = places.take(starts), places.take(ends - 1)
        unbroken = lasts - firsts < ends - starts
        return firsts[unbroken], lasts[unbroken] + 1, keys[unbroken]

    def _scan(self, text: str) -> tuple[Ints, Ints, Ints]:
        found = np.fromiter(chain.from_iterable(self._automaton.iter(text)), np.int64)
        ends, keys = found[::2] + 1, found[1::2]
        return ends - self._key_lengths[keys], ends, keys

    @cached_property
    def _sieve(self) -> Sieve:
        return Sieve(code_points("".join(self.keys)), self._bounds)


def _cased(batch: Batch, first: int, end: int) -> str:
    forms = batch.lexicon.forms
    return "".join(forms[word] for word in batch.types[first:end]).replace(OPTIONAL_BREAK, "")


@kernel
def _seams_agree(starts: Ints, terms: Ints, seams: Array, term_seams: Array, bounds: Ints) -> Array:
    agreed = np.ones(len(starts), np.bool_)
    for hit in range(len(starts)):
        first = bounds[terms[hit]]
        for step in range(1, bounds[terms[hit] + 1] - first):
            written, listed = seams[starts[hit] + step], term_seams[first + step]
            clash = min(written, listed) == JOINED and max(written, listed) == APART
            if clash or written == SEVERED:
                agreed[hit] = False
                break
    return agreed
