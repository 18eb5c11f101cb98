"""Patterns as position automata, whose states fit in one integer, and the kernel that runs them."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from nerx.base.arrays import Ints, bounds_of
from nerx.base.errors import NerxError
from nerx.base.kernels import inner, kernel
from nerx.gazetteers.hits import Hits
from nerx.rules.patterns import Item, Pattern, Test

MAX_STEPS = 62  # a bit for each, and one more for "accepted"
MAX_MATCH = 200  # tokens; it keeps the time linear
ACCEPT = 1 << MAX_STEPS


class _Part(NamedTuple):
    firsts: int
    lasts: int
    optional: bool


def steps_in(bits: int) -> Iterator[int]:
    return (step for step in range(MAX_STEPS) if bits >> step & 1)


class Automaton:
    """Step `i` takes a match of `tests[i]`, after which the steps in `follows[i]` may be taken."""

    def __init__(self, pattern: Pattern, backwards: bool = False) -> None:
        self.backwards = backwards
        self.tests: list[Test] = []
        self.captures: list[tuple[str, ...]] = []
        self.follows: list[int] = []
        whole = self._then(self._sequence(pattern, ()), _Part(ACCEPT, 0, False))
        self.firsts = whole.firsts

    def _sequence(self, items: Pattern, captures: tuple[str, ...]) -> _Part:
        part = _Part(0, 0, True)
        for item in items[:: -1 if self.backwards else 1]:
            names = (*captures, item.capture) if item.capture else captures
            for copy in range(item.most or max(item.least, 1)):
                once = self._once(item, names)
                if item.most is None and copy >= item.least - 1:
                    self._then(once, once)
                part = self._then(part, once._replace(optional=once.optional or copy >= item.least))
        return part

    def _once(self, item: Item, captures: tuple[str, ...]) -> _Part:
        if item.choices:
            firsts, lasts, optional = zip(
                *(self._sequence(c, captures) for c in item.choices), strict=True
            )
            return _Part(sum(firsts), sum(lasts), any(optional))
        if len(self.tests) == MAX_STEPS:
            raise NerxError(
                f"a pattern may have {MAX_STEPS} items, counting each numbered repeat. "
                "Use '+', list words in one 'norm', or split the rule."
            )
        bit = 1 << len(self.tests)
        self.tests.append(item.test)
        self.captures.append(captures)
        self.follows.append(0)
        return _Part(bit, bit, False)

    def _then(self, left: _Part, right: _Part) -> _Part:
        for step in steps_in(left.lasts):
            self.follows[step] |= right.firsts
        return _Part(
            left.firsts | right.firsts * left.optional,
            right.lasts | left.lasts * right.optional,
            left.optional and right.optional,
        )


class Program:
    """Many rules as tables. A rule is five automata: its pattern, and its contexts or None."""

    def __init__(self, rules: Sequence[Sequence[Automaton | None]]) -> None:
        automata = [automaton for rule in rules for automaton in rule if automaton]
        self.tests = list(dict.fromkeys(test for a in automata for test in a.tests))
        numbers = {test: number for number, test in enumerate(self.tests)}
        places = {automaton: place for place, automaton in enumerate(automata)}
        self.looks_left = any(automaton.backwards for automaton in automata)
        self._rules = np.array([[places[a] if a else -1 for a in rule] for rule in rules], np.int64)
        # A row for each automaton: its steps' tests, what follows each, and last its first steps.
        self._steps = np.zeros((len(automata), MAX_STEPS + 1, 2), np.int64)
        for row, automaton in zip(self._steps, automata, strict=True):
            row[: len(automaton.tests)] = np.c_[
                [numbers[t] for t in automaton.tests], automaton.follows
            ]
            row[MAX_STEPS] = len(automaton.tests), automaton.firsts
        starters: list[set[int]] = [set() for _ in self.tests]
        for number, (pattern, *_) in enumerate(rules):
            for step in steps_in(pattern.firsts) if pattern else ():
                starters[numbers[pattern.tests[step]]].add(number)  # type: ignore[union-attr]
        self._starter_bounds = bounds_of([len(rules) for rules in starters])
        self._starters = np.array([rule for rules in starters for rule in sorted(rules)], np.int64)

    def silence(self, rules: Sequence[bool]) -> None:
        """Switch off the rules that are marked, by leaving their patterns no first step."""
        if any(rules):
            self._steps[self._rules[np.array(rules), 0], MAX_STEPS, 1] = 0

    def run(self, passes: Hits, sentence_bounds: Ints) -> Hits:
        """Each rule's longest matches, left to right, from the runs that pass each test."""
        count = int(sentence_bounds[-1])
        right = left = _by_start(passes.starts, passes.ends, passes.entries, count)
        if self.looks_left:  # the same walk, on the text mirrored
            left = _by_start(count - passes.ends, count - passes.starts, passes.entries, count)
        found = _matches(
            *right,
            *left,
            sentence_bounds,
            self._rules,
            self._steps,
            self._starter_bounds,
            self._starters,
        )
        return Hits(*found.reshape(-1, 3).T.copy())


@kernel
def _by_start(starts: Ints, ends: Ints, tests: Ints, count: int) -> tuple[Ints, Ints]:
    """The passes that start at token `i` are `edges[bounds[i]:bounds[i + 1]]`: test and end."""
    bounds = np.zeros(count + 2, np.int64)
    for start in starts:
        bounds[start + 2] += 1
    bounds = np.cumsum(bounds)
    edges = np.empty((len(starts), 2), np.int64)
    for i in range(len(starts)):
        slot = bounds[starts[i] + 1]
        edges[slot, 0], edges[slot, 1] = tests[i], ends[i]
        bounds[starts[i] + 1] += 1
    return bounds, edges


@inner
def _walk(
    steps: Ints, which: int, bounds: Ints, edges: Ints, start: int, limit: int, ready: Ints
) -> int:
    """Sets `ready[k]` to the steps open after `k` tokens. Returns the greatest `k` reached."""
    ready[0] = steps[which, MAX_STEPS, 1]
    reach, token = 0, start
    while token <= start + reach and token < limit:
        open_steps = ready[token - start]
        if open_steps & (ACCEPT - 1):
            for edge in range(bounds[token], bounds[token + 1]):
                length = edges[edge, 1] - start
                for step in range(steps[which, MAX_STEPS, 0]):
                    if (
                        steps[which, step, 0] == edges[edge, 0]
                        and open_steps >> step & 1
                        and length <= MAX_MATCH
                    ):
                        while reach < length:
                            reach += 1
                            ready[reach] = 0
                        ready[length] |= steps[which, step, 1]
        token += 1
    return reach


@inner
def _fits(
    steps: Ints,
    wanted: int,
    unwanted: int,
    bounds: Ints,
    edges: Ints,
    start: int,
    limit: int,
    ready: Ints,
) -> bool:
    """Whether the wanted context, if there is one, matches here, and the unwanted does not."""
    for which in (wanted, unwanted):
        if which >= 0:
            matched = False
            for length in range(_walk(steps, which, bounds, edges, start, limit, ready) + 1):
                matched = matched or ready[length] >= ACCEPT
            if matched != (which == wanted):
                return False
    return True


@kernel
def _matches(
    bounds: Ints,
    edges: Ints,
    left_bounds: Ints,
    left_edges: Ints,
    sentences: Ints,
    rules: Ints,
    steps: Ints,
    starter_bounds: Ints,
    starters: Ints,
) -> Ints:
    count = sentences[-1]
    found = [np.int64(0)][:0]
    resume = np.zeros(len(rules), np.int64)
    ready, spare = np.zeros(MAX_MATCH + 1, np.int64), np.zeros(MAX_MATCH + 1, np.int64)
    for sentence in range(len(sentences) - 1):
        first, end = sentences[sentence], sentences[sentence + 1]
        for token in range(first, end):
            for edge in range(bounds[token], bounds[token + 1]):
                for starter in range(
                    starter_bounds[edges[edge, 0]], starter_bounds[edges[edge, 0] + 1]
                ):
                    rule = starters[starter]
                    if resume[rule] > token:
                        continue
                    resume[rule] = token + 1
                    for length in range(
                        _walk(steps, rules[rule, 0], bounds, edges, token, end, ready), 0, -1
                    ):
                        if (
                            ready[length] >= ACCEPT
                            and _fits(
                                steps,
                                rules[rule, 1],
                                rules[rule, 2],
                                left_bounds,
                                left_edges,
                                count - token,
                                count - first,
                                spare,
                            )
                            and _fits(
                                steps,
                                rules[rule, 3],
                                rules[rule, 4],
                                bounds,
                                edges,
                                token + length,
                                end,
                                spare,
                            )
                        ):
                            found.extend([np.int64(token), np.int64(token + length), rule])
                            resume[rule] = token + length
                            break
    return np.array(found, np.int64)
