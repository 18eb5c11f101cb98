"""Finding, for a whole batch, the runs of tokens that pass each test of the rules."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Any

import numpy as np

from nerx.base.arrays import Bools, Ints, bounds_of, ranges
from nerx.gazetteers.hits import Hits
from nerx.gazetteers.phrases import Phrases
from nerx.rules.patterns import Condition, Test
from nerx.rules.regexes import compile_regex, regex_set
from nerx.text.batch import Batch
from nerx.text.lexicon import OPTIONAL_BREAK
from nerx.text.nodes import Setup
from nerx.text.normaliser import Normaliser
from nerx.text.views import spaced_view

Runs = tuple[Ints, Ints]  # first and end tokens


class Tests:
    """Tests, compiled so that all literal words take one pass, and so do all token expressions."""

    def __init__(self, tests: Sequence[Test], setup: Setup) -> None:
        self.tests = tests
        normalise = setup.find(Normaliser)[0].normalise
        conditions = list(dict.fromkeys(c for test in tests for top in test for c in top.walk()))

        def having(*keys: str) -> list[Condition]:
            return [condition for condition in conditions if condition.key in keys]

        self.literals = {c: number for number, c in enumerate(having("norm", "text"))}
        terms = [(value, c) for c in self.literals for value in c.values]
        self.phrases = Phrases(
            [v for v, _ in terms], [c.key == "text" for _, c in terms], setup.analyse
        )
        self.term_literals = np.array([self.literals[c] for _, c in terms], np.int64)
        self.members = {c: setup.entries.members(c.values) for c in having("in")}
        self.searches = {
            c: [compile_regex(v, normalise) for v in c.values] for c in having("chars")
        }
        self.regexes = {c: number for number, c in enumerate(having("regex"))}
        if self.regexes:
            sources = ["|".join(f"(?:{value})" for value in c.values) for c in self.regexes]
            self.matching = regex_set(sources, normalise)

        # Most tests are plain words. Their hits go straight to the automata.
        self.plain = np.full(len(self.literals), -1, np.int64)
        self.others = []
        for number, test in enumerate(tests):
            if len(test) == 1 and test[0] in self.literals:
                self.plain[self.literals[test[0]]] = number
            else:
                self.others.append(number)


class Outcomes:
    """What the tests find in one batch."""

    def __init__(self, tests: Tests, batch: Batch) -> None:
        self.tests, self.batch = tests, batch
        self._runs: dict[Condition, Runs] = {}
        self._steps: dict[tuple[Test, bool], tuple[list[int], list[int]]] = {}

    def passes(self) -> Hits:
        """Every passing run, with the number of its test as its entry."""
        words = self._literal_hits
        plain = Hits(words.starts, words.ends, self.tests.plain[words.entries])
        parts = [plain[plain.entries >= 0]]
        for number in self.tests.others:
            firsts, ends = self.runs(self.tests.tests[number])
            if len(firsts):
                parts.append(Hits(firsts, ends, np.full(len(firsts), number)))
        return Hits.join(parts)

    def runs(self, test: Test) -> Runs:
        """A test's first phrase condition gives the runs. The others must hold all through them."""
        phrase = next((condition for condition in test if condition.is_phrase), None)
        if phrase is None:
            firsts = self.mask(test).nonzero()[0]
            return firsts, firsts + 1
        firsts, ends = self._phrase_runs(phrase)
        if len(test) > 1 and len(firsts):
            failures = bounds_of(~self.mask(tuple(c for c in test if c is not phrase)))
            passed = failures[firsts] == failures[ends]
            return firsts[passed], ends[passed]
        return firsts, ends

    def steps_from(self, test: Test, edge: int, backwards: bool) -> list[int]:
        """The other edges of the test's runs that start, or else end, at this token edge."""
        if (test, backwards) not in self._steps:
            near, far = self.runs(test)[:: -1 if backwards else 1]
            order = near.argsort()
            self._steps[test, backwards] = near[order].tolist(), far[order].tolist()
        nears, fars = self._steps[test, backwards]
        return fars[bisect_left(nears, edge) : bisect_right(nears, edge)]

    def mask(self, test: Test) -> Bools:
        """The tokens that meet every condition. A phrase's tokens all meet its condition."""
        mask = self._mask(test[0]) if test else np.ones(len(self.batch), np.bool_)
        for condition in test[1:]:
            mask = mask & self._mask(condition)
        return mask

    def _mask(self, condition: Condition) -> Bools:
        batch = self.batch
        if condition.key == "not":
            return ~self.mask(condition.inner)
        if condition.key == "head":
            heads: Ints = batch.layers["heads"]  # token indices; a root has -1
            return self.mask(condition.inner)[heads] & (heads >= 0)
        if condition.key == "child":
            parents = batch.layers["heads"][self.mask(condition.inner)]
            return np.bincount(parents[parents >= 0], minlength=len(batch)) > 0
        if condition.key == "column":
            return batch.columns[condition.column].is_any(condition.values)
        if condition.key == "regex":
            byte, bit = divmod(self.tests.regexes[condition], 8)
            return self._regex_bits[byte] & (1 << bit) > 0  # type: ignore[no-any-return]
        firsts, ends = self._phrase_runs(condition)
        mask = np.zeros(len(batch), np.bool_)
        mask[ranges(firsts, ends - firsts)] = True
        return mask

    def _phrase_runs(self, condition: Condition) -> Runs:
        if condition not in self._runs:
            if condition.key == "chars":
                hits = Hits.join([self._search(regex) for regex in self.tests.searches[condition]])
            elif condition.key == "in":
                hits = self.batch.hits[self.tests.members[condition][self.batch.hits.entries]]
            else:
                hits = self._literal_hits
                hits = hits[hits.entries == self.tests.literals[condition]]
            self._runs[condition] = hits.starts, hits.ends
        return self._runs[condition]

    @cached_property
    def _literal_hits(self) -> Hits:
        hits = self.tests.phrases.find(self.batch)
        return Hits(hits.starts, hits.ends, self.tests.term_literals[hits.entries])

    @cached_property
    def _regex_bits(self) -> np.ndarray:
        """A row for every eight expressions, with a bit of each token for each."""
        lexicon, tests = self.batch.lexicon, self.tests

        def rows_for(new: slice) -> np.ndarray:
            matched = np.zeros((new.stop - new.start, len(tests.regexes)), np.bool_)
            for row, form in enumerate(lexicon.forms[new]):
                if numbers := tests.matching(form.replace(OPTIONAL_BREAK, "")):
                    matched[row, numbers] = True
            return np.packbits(matched, axis=1, bitorder="little")

        return lexicon.table(tests, rows_for).take(self.batch.types, axis=0).T.copy()

    @cached_property
    def _view(self) -> tuple[bytes, Ints, Ints]:
        """The spaced view in UTF-8, and the byte at which each token starts and ends."""
        view = spaced_view(self.batch)
        data = view.text.encode()
        if len(data) == len(view.text):
            return data, view.starts, view.ends
        places = np.append((np.frombuffer(data, np.uint8) & 0xC0 != 0x80).nonzero()[0], len(data))
        return data, places[view.starts], places[view.ends]

    def _search(self, regex: Any) -> Hits:
        data = self._view[0]
        found = np.array([match.span() for match in regex.finditer(data)], np.int64).reshape(-1, 2)
        firsts, lasts, whole = self._tokens_at(found)
        return Hits(firsts, lasts + 1, firsts)[whole]

    def _tokens_at(self, found: Ints) -> tuple[Ints, Ints, Bools]:
        """For byte ranges: the first and last token touched, and whether none is cut."""
        _, starts, ends = self._view
        firsts, lasts = (
            ends.searchsorted(found[:, 0], "right"),
            starts.searchsorted(found[:, 1]) - 1,
        )
        uncut = (starts.take(firsts, mode="clip") >= found[:, 0]) & (ends[lasts] <= found[:, 1])
        return firsts, lasts, uncut & (firsts <= lasts)

    def cut_matches(self, condition: Condition) -> Iterator[tuple[int, int, str]]:
        """Matches of a character pattern that were dropped because they end inside a token."""
        for regex in self.tests.searches[condition]:
            for match in regex.finditer(self._view[0]):
                firsts, lasts, whole = self._tokens_at(np.array([match.span()]))
                if not whole[0] and firsts[0] <= lasts[0]:
                    yield int(firsts[0]), int(lasts[0]) + 1, match.group().decode()

    def groups(self, condition: Condition, first: int, end: int) -> dict[str, str]:
        """A character pattern's named groups: as written, where they are whole tokens."""
        data, starts, ends = self._view
        groups = {}
        for regex in self.tests.searches[condition]:
            if regex.groupindex and (
                match := regex.fullmatch(data, int(starts[first]), int(ends[end - 1]))
            ):
                for name, number in regex.groupindex.items():
                    if text := match.group(number):
                        firsts, lasts, whole = self._tokens_at(np.array([match.span(number)]))
                        written = (
                            self.batch.mention(firsts[0], lasts[0] + 1)
                            if whole[0]
                            else text.decode()
                        )
                        groups[name.decode()] = written
        return groups
