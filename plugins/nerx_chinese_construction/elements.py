"""The nested elements of a building part: locations, components and materials."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import chain, compress, islice
from typing import Any

import numpy as np

from nerx.plugin import Batch, Bools, Hits, Ints, Node, Setup, Span, bounds_of, ranges
from nerx_chinese_construction.dictionary import UNLISTED, Cutter

_TYPES = ("", "location", "component", "material")
_UNTYPED, _LOCATION, _COMPONENT = range(3)
_FIRST_HAN = 0x3400


@dataclass
class Elements(Node):
    """Gives each span with this label the field `elements`, which covers it.

    Chinese puts the head last, so an element is a word of a typed kind with the untyped words
    before it: C30混凝土 / 悬挑梁 / 底部. A span of one element takes its identifier.
    """

    label: str
    location: list[str]  # the kinds of each type
    component: list[str]
    material: list[str]
    untyped: list[str] = field(default_factory=list)  # words that must not be read as their parts
    suffixes: list[str] = field(default_factory=list)  # kinds that join a word of their own type
    relabel: list[str] = field(default_factory=list)  # kinds that name a span of a single element

    def needs(self) -> Iterable[str]:
        return ["spans", *(f"hits:{kind}" for kind in self._kinds)]

    @property
    def _kinds(self) -> list[str]:
        kinds = (*self.untyped, *self.location, *self.component, *self.material)
        return sorted(kinds, key=self.suffixes.__contains__)

    def prepare(self, setup: Setup) -> None:
        def among(kinds: list[str]) -> Bools:
            return np.append(setup.entries.members(kinds), False)  # the last is for UNLISTED

        self._cut = Cutter(setup, self._kinds)
        self._entries = setup.entries
        self._types = among(self.location) + 2 * among(self.component) + 3 * among(self.material)
        self._is_suffix, self._relabels = among(self.suffixes), among(self.relabel)
        self._identified = np.append(setup.entries.identified, False)

    def run(self, batch: Batch) -> None:
        spans, firsts, ends = self._located(batch)
        if not spans:
            return
        owners = np.full(len(batch), -1)
        owners[ranges(firsts, ends - firsts)] = np.arange(len(spans)).repeat(ends - firsts)
        hits = batch.hits
        inside = (owners[hits.starts] >= 0) & (owners[hits.starts] == owners[hits.ends - 1])
        words = self._cut(hits[inside], len(batch))
        words = words[owners[words.starts] >= 0]
        is_han = batch.codes[batch.starts[words.starts]] >= _FIRST_HAN
        is_han &= batch.codes[batch.starts[words.starts]] < 0xFE00
        elements, types = self._group(words, owners[words.starts], is_han)

        counts = np.bincount(owners[elements.starts])
        records = iter(self._records(batch, elements, types))
        for span, count in zip(spans, counts.tolist(), strict=True):
            span.fields["elements"] = list(islice(records, count))
        heads = elements.entries[counts.cumsum() - 1]
        for number in ((counts == 1) & self._identified[heads]).nonzero()[0].tolist():
            span = spans[number]
            span.identifier = span.identifier or self._entries[heads[number]].identifier
        for number in ((counts == 1) & self._relabels[heads]).nonzero()[0].tolist():
            spans[number].label = self._entries[heads[number]].label
            del spans[number].fields["elements"]

    def _located(self, batch: Batch) -> tuple[list[Span], Ints, Ints]:
        """The spans with the label, and their first and end tokens."""
        spans = list(chain.from_iterable(batch.spans))
        wanted = np.array([span.label == self.label for span in spans], np.bool_)
        shifts = batch.offsets[:-1] - [start for _, start in batch.docs]
        shifts = shifts.repeat(list(map(len, batch.spans)))
        firsts = batch.starts.searchsorted(np.array([s.start for s in spans], np.int64) + shifts)
        lasts = batch.ends.searchsorted(np.array([s.end for s in spans], np.int64) + shifts)
        return list(compress(spans, wanted.tolist())), firsts[wanted], lasts[wanted] + 1

    def _group(self, words: Hits, owners: Ints, is_han: Bools) -> tuple[Hits, Ints]:
        """The elements, each with the entry of its head, and their types."""
        types = self._types[words.entries]
        closes_span = np.append(owners[1:] != owners[:-1], True)
        span_ends = (closes_span.nonzero()[0] + 1)[owners]
        named_before = bounds_of(is_han | (types != _UNTYPED))
        only_codes_follow = named_before[span_ends] == named_before[1:]  # as in 箍筋Φ8@200
        suffix_follows = np.roll(self._is_suffix[words.entries], -1) & (np.roll(types, -1) == types)
        closes = closes_span | ((types != _UNTYPED) & ~only_codes_follow & ~suffix_follows)

        lasts = closes.nonzero()[0]
        firsts = np.append(0, lasts[:-1] + 1)
        heads = np.maximum.accumulate(np.where(types != _UNTYPED, np.arange(len(types)), -1))[lasts]
        headed = heads >= firsts
        # With no listed head, a bare code such as Q3-5 is a place, and a name is a component.
        guesses = np.where(named_before[lasts + 1] > named_before[firsts], _COMPONENT, _LOCATION)
        entries = np.where(headed, words.entries[heads], UNLISTED)
        elements = Hits(words.starts[firsts], words.ends[lasts], entries)
        return elements, np.where(headed, types[heads], guesses)

    def _records(self, batch: Batch, elements: Hits, types: Ints) -> list[dict[str, Any]]:
        _, starts, ends = batch.locate(elements.starts, elements.ends)
        places, text = batch.starts[elements.starts], batch.text
        rows = zip(starts.tolist(), ends.tolist(), types.tolist(), places.tolist(), strict=True)
        records: list[dict[str, Any]] = [
            {"start": start, "end": end, "type": _TYPES[kind], "text": text[at : at + end - start]}
            for start, end, kind, at in rows
        ]
        named = self._identified[elements.entries].nonzero()[0]
        for number, head in zip(named.tolist(), elements.entries[named].tolist(), strict=True):
            records[number]["identifier"] = self._entries[head].identifier
        return records
