"""A linear-chain model as plain arrays, and the fast path from a batch to its scores."""

import gzip
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

import msgspec
import numpy as np

from nerx.base.arrays import Array, Floats, Hashes, Ints, bounds_of
from nerx.base.kernels import kernel
from nerx.base.lanes import LANES, filled, load, padded, prefetch, store
from nerx.features.templates import OUTSIDE_KEY, Keys, Template, parse_templates
from nerx.models.backend import Evidence
from nerx.models.tags import OUTSIDE
from nerx.text.batch import Batch

_AHEAD, _CACHE_LINE = 8, 16  # in tokens, and in scores
_BLOCK = 256  # tokens whose scores stay in the processor's cache from one template to the next


class _Plan(NamedTuple):
    cached: Keys  # the templates that see one word's spelling, and so are summed by word type
    windows: Ints  # for each of those, where in `offsets` that word stands
    offsets: Ints
    others: Keys


@dataclass(eq=False)
class Weights:
    """The feature with the key `keys[i]` adds `table[i]` to a token's scores for `tags`."""

    templates: list[Template]
    tags: list[str]
    keys: Hashes  # sorted
    table: Floats
    transitions: Floats
    packed_names: bytes = field(repr=False)  # only reports need them

    def save(self, folder: Path) -> None:
        np.savez_compressed(
            folder / "weights.npz",
            templates=np.array([str(template) for template in self.templates[1:]], np.str_),
            tags=np.array(self.tags),
            keys=self.keys,
            table=self.table,
            transitions=self.transitions,
        )
        (folder / "features.json.gz").write_bytes(self.packed_names)

    @classmethod
    def load(cls, folder: Path) -> "Weights":
        with np.load(folder / "weights.npz", allow_pickle=False) as arrays:
            return cls(
                parse_templates(arrays["templates"].tolist()),
                arrays["tags"].tolist(),
                arrays["keys"],
                arrays["table"],
                arrays["transitions"],
                (folder / "features.json.gz").read_bytes(),
            )

    @staticmethod
    def pack_names(names: list[str]) -> bytes:
        return gzip.compress(msgspec.json.encode(names), mtime=0)

    @cached_property
    def names(self) -> list[str]:
        """Each feature in words, such as `norm[-1]=mr`."""
        return msgspec.json.decode(gzip.decompress(self.packed_names), type=list[str])

    @property
    def columns(self) -> list[str]:
        return Keys(self.templates).names

    def score(self, batch: Batch) -> Floats:
        """A row for each token and a column for each tag."""
        if "_plan" not in vars(self):
            self._plan = self._make_plan(batch)
        plan = self._plan
        if not len(batch):
            return np.zeros((0, len(self.tags)), np.float32)
        count = int(batch.types.max()) + 1  # the batch's columns may know of no later type
        by_type = batch.lexicon.table(self, lambda new: self._type_scores(batch, new), count)
        scores = _window_sums(batch.types, batch.sentence_bounds, by_type, plan.offsets)
        keys = plan.others.of_tokens(batch.columns, batch.sentence_bounds)
        self._add(keys, np.zeros(len(keys), np.int64), scores.reshape(len(batch), 1, self._width))
        return scores[:, : len(self.tags)]

    def evidence(self, batch: Batch, first: int, tags: Sequence[str]) -> Iterator[Evidence]:
        """For these tags from token `first` on. Where O is no tag, the mean stands in for it."""
        keys = Keys(self.templates).of_tokens(batch.columns, batch.sentence_bounds)
        for token, tag in (pair for pair in enumerate(tags, first) if pair[1] in self.tags):
            for row in np.intersect1d(self.keys, keys[:, token], return_indices=True)[1]:
                weights = dict(zip(self.tags, self.table[row].tolist(), strict=True))
                base = weights.get(OUTSIDE, float(self.table[row].mean()))
                yield Evidence(weights[tag] - base, tag, token, self.names[row])

    def _make_plan(self, batch: Batch) -> _Plan:
        cached, others = {}, []
        for template in self.templates:
            offset, *more = {term.offset for term in template} or {0}
            if not more and all(batch.columns[term.column].by_type for term in template):
                cached[template] = offset
            else:
                others.append(template)
        offsets, windows = np.unique(list(cached.values()), return_inverse=True)
        return _Plan(Keys(list(cached), in_place=True), windows, offsets, Keys(others))

    def _type_scores(self, batch: Batch, new: slice) -> Floats:
        """Rows for new word types. Row 0 is for beyond the sentence, so type `t` has `t + 1`."""
        plan, outside = self._plan, int(not new.start)
        count = outside + new.stop - new.start
        values = np.full((len(plan.cached.names), count), OUTSIDE_KEY)
        for row, name in zip(values, plan.cached.names, strict=True):
            row[outside:] = batch.columns[name].hashes[new]
        scores = np.zeros((count, len(plan.offsets), self._width), np.float32)
        self._add(plan.cached.of_values(values, np.array([0, count])), plan.windows, scores)
        return scores

    @cached_property
    def _buckets(self) -> tuple[np.uint64, Array]:
        """Keys are hashes, so their top bits spread them evenly and say where to look."""
        bits = len(self.keys).bit_length() + 1
        shift = np.uint64(64 - bits)
        counts = np.bincount((self.keys >> shift).astype(np.int64), minlength=1 << bits)
        return shift, bounds_of(counts).astype(np.uint32)

    @cached_property
    def _width(self) -> int:
        return padded(len(self.tags))

    @cached_property
    def _padded(self) -> Floats:
        return np.pad(np.ascontiguousarray(self.table), [(0, 1), (0, self._width - len(self.tags))])

    @cached_property
    def _fenced(self) -> Hashes:
        """A last key that stops every search. Its weights are zero."""
        return np.append(self.keys, ~np.uint64(0))

    def _add(self, keys: Hashes, windows: Ints, scores: Floats) -> None:
        _add_weights(scores, keys, windows, self._fenced, self._padded, *self._buckets)


@kernel
def _window_sums(types: Ints, bounds: Ints, by_type: Floats, offsets: Ints) -> Floats:
    scores = np.empty((len(types), by_type.shape[2]), np.float32)
    rows = np.empty(len(offsets), np.int64)
    for sentence in range(len(bounds) - 1):
        first, end = bounds[sentence], bounds[sentence + 1]
        for token in range(first, end):
            coming = types[min(token + _AHEAD, len(types) - 1)] + 1
            for window in range(len(offsets)):
                for tag in range(0, scores.shape[1], _CACHE_LINE):
                    prefetch(by_type, (coming, window, tag))
                seen = token + offsets[window]
                rows[window] = types[seen] + 1 if first <= seen < end else 0
            for tag in range(0, scores.shape[1], LANES):
                sums = filled(np.float32(0))
                for window in range(len(offsets)):
                    sums = sums + load(by_type, (rows[window], window, tag))
                store(scores, (token, tag), sums)
    return scores


@kernel
def _add_weights(
    scores: Floats,
    keys: Hashes,
    windows: Ints,
    known: Hashes,
    table: Floats,
    shift: np.uint64,
    buckets: Array,
) -> None:
    tokens, rows = np.empty(_BLOCK, np.uint32), np.empty(_BLOCK, np.uint32)
    for first in range(0, len(scores), _BLOCK):
        for template in range(len(keys)):
            # With hardly a branch to mispredict, the processor waits for many keys at once.
            block, found = keys[template, first : first + _BLOCK], 0
            for at in range(len(block)):
                rows[at] = buckets[block[at] >> shift]
            for at in range(len(block)):
                key, row = block[at], rows[at]
                row = np.uint32(row + (known[row] < key))
                while known[row] < key:
                    row = np.uint32(row + 1)
                tokens[found], rows[found] = first + at, row
                found += known[row] == key
            window = np.uint32(windows[template])
            for at in range(found):
                token, row = tokens[at], rows[at]
                for tag in range(0, scores.shape[2], LANES):
                    cell = (token, window, tag)
                    store(scores, cell, load(scores, cell) + load(table, (row, tag)))
