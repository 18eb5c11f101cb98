"""A linear-chain model as plain arrays, and the fast path from a batch to its scores."""

import gzip
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

import msgspec
import numpy as np

from nerx.base.arrays import Array, Floats, Hashes, Ints, bounds_of
from nerx.base.kernels import kernel
from nerx.features.templates import OUTSIDE_KEY, Keys, Template, parse_templates
from nerx.text.batch import Batch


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
        offsets, by_offset, others = self._plan
        by_type = batch.lexicon.table(self, lambda new: self._type_scores(batch, by_offset, new))
        scores = _window_sums(batch.types, batch.sentence_bounds, by_type, offsets)
        self._add(others.of_tokens(batch.columns, batch.sentence_bounds), scores)
        return scores

    def fired(self, batch: Batch, tokens: range) -> Iterator[tuple[int, str, Floats]]:
        """Each known feature of these tokens: the token, its name, and its weight for each tag."""
        keys = Keys(self.templates).of_tokens(batch.columns, batch.sentence_bounds)
        for token in tokens:
            for row in np.intersect1d(self.keys, keys[:, token], return_indices=True)[1]:
                yield token, self.names[row], self.table[row]

    def _make_plan(self, batch: Batch) -> tuple[Ints, list[Keys], Keys]:
        """Part the templates that see one word's spelling, by offset, from all the others."""
        cached, others = defaultdict(list), []
        for template in self.templates:
            offsets = {term.offset for term in template} or {0}
            if len(offsets) == 1 and all(batch.columns[t.column].by_type for t in template):
                cached[offsets.pop()].append(template)
            else:
                others.append(template)
        by_offset = [Keys(templates, offset) for offset, templates in cached.items()]
        return np.array(list(cached), np.int64), by_offset, Keys(others)

    def _type_scores(self, batch: Batch, by_offset: Sequence[Keys], new: slice) -> Floats:
        """Rows for new word types. Row 0 is for beyond the sentence, so type `t` has `t + 1`."""
        outside = int(not batch.lexicon.has_table(self))
        count = outside + new.stop - new.start
        scores = np.zeros((len(by_offset), count, len(self.tags)), np.float32)
        for keys, sums in zip(by_offset, scores, strict=True):
            values = np.full((len(keys.names), count), OUTSIDE_KEY)
            for row, name in zip(values, keys.names, strict=True):
                if by_type := batch.columns[name].by_type:
                    row[outside:] = by_type()[new]
            self._add(keys.of_values(values, np.array([0, count])), sums)
        return np.ascontiguousarray(scores.transpose(1, 0, 2))

    @cached_property
    def _buckets(self) -> tuple[np.uint64, Array]:
        """Keys are hashes, so their top bits spread them evenly and say where to look."""
        bits = len(self.keys).bit_length() + 1
        shift = np.uint64(64 - bits)
        counts = np.bincount((self.keys >> shift).astype(np.int64), minlength=1 << bits)
        return shift, bounds_of(counts).astype(np.uint32)

    def _add(self, keys: Hashes, scores: Floats) -> None:
        _add_weights(scores, keys, self.keys, self.table, *self._buckets)


@kernel
def _window_sums(types: Ints, bounds: Ints, by_type: Floats, offsets: Ints) -> Floats:
    scores = np.zeros((len(types), by_type.shape[2]), np.float32)
    for sentence in range(len(bounds) - 1):
        first, end = bounds[sentence], bounds[sentence + 1]
        for token in range(first, end):
            for window in range(len(offsets)):
                seen = token + offsets[window]
                row = types[seen] + 1 if first <= seen < end else 0
                for tag in range(scores.shape[1]):
                    scores[token, tag] += by_type[row, window, tag]
    return scores


@kernel
def _add_weights(
    scores: Floats, keys: Hashes, known: Hashes, table: Floats, shift: np.uint64, buckets: Array
) -> None:
    for template in range(len(keys)):
        for token in range(len(scores)):
            key = keys[template, token]
            if key:
                bucket = np.int64(key >> shift)
                for row in range(buckets[bucket], buckets[bucket + 1]):
                    if known[row] == key:
                        for tag in range(scores.shape[1]):
                            scores[token, tag] += table[row, tag]
                        break
