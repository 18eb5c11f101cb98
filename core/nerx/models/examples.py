"""A corpus's features, counted and numbered for training."""

from collections.abc import Iterator, Sequence

import numpy as np

from nerx.base.arrays import Hashes, bounds_of
from nerx.features.templates import Keys, Template
from nerx.text.batch import Batch


class Examples:
    """The features of some batches, numbered."""

    def __init__(self, templates: list[Template], batches: Sequence[Batch], min_count: int) -> None:
        self.templates, self.batches = templates, batches
        self.bounds = bounds_of([len(batch) for batch in batches])
        self.ids = np.empty((self.bounds[-1], len(templates)), np.int32)  # -1 for no feature
        keys, firsts, self._template_bounds = [], [], [0]
        for number, template in enumerate(templates):
            maker = Keys([template])
            row = np.concatenate(
                [maker.of_tokens(b.columns, b.sentence_bounds)[0] for b in batches]
            )
            distinct, first, inverse, counts = np.unique(row, True, True, True)
            kept = (distinct != 0) & (counts >= min_count)
            self.ids[:, number] = np.where(kept, kept.cumsum() - 1 + self._template_bounds[-1], -1)[
                inverse
            ]
            keys.append(distinct[kept])
            firsts.append(first[kept])
            self._template_bounds.append(self._template_bounds[-1] + len(keys[-1]))
        self.keys: Hashes = np.concatenate(keys)
        self._firsts = np.concatenate(firsts)

    def sentences(self) -> Iterator[list[list[str]]]:
        # Numbers stand for the features, because CRFsuite's export breaks on some characters.
        names = [*map(str, range(len(self.keys))), ""]
        for batch, start in zip(self.batches, self.bounds, strict=False):
            for sentence in batch.sentences():
                rows = self.ids[start + sentence.start : start + sentence.stop].tolist()
                yield [list(filter(None, map(names.__getitem__, row))) for row in rows]

    def describe(self, features: list[int]) -> list[str]:
        templates = np.searchsorted(self._template_bounds, features, "right") - 1
        tokens = self._firsts[features]
        batches = self.bounds.searchsorted(tokens, "right") - 1
        return [
            self.templates[template].describe(self.batches[batch], token)
            for template, batch, token in zip(
                templates, batches, tokens - self.bounds[batches], strict=True
            )
        ]
