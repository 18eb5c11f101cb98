"""Spacing as a feature, where a corpus has kept it."""

import numpy as np

from nerx.features.spelling import Space
from nerx.text.batch import Batch
from nerx.text.columns import Column


class RealSpace(Space):
    """Like `space`, but silent on a text that was joined from a corpus's tokens.

    Such a text has "Paris ," for "Paris,", so what a model learnt from it would mislead.
    """

    def column(self, batch: Batch) -> Column:
        as_written = np.array([doc.words is None for doc, _ in batch.docs], np.uint8)
        known = as_written.repeat(np.diff(batch.text_bounds))
        return Column.coded(known + (known & batch.spaced), (None, "no", "yes"))
