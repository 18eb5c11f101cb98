"""Runs of tokens, such as words or phrases, and the way from their values to the tokens'."""

import numpy as np

from nerx.plugin import Array, Batch, Bools, Column, Ints

FIRST, LAST = 1, 2  # their sum indexes PLACES
PLACES = tuple("IBES")


def recoded(column: Column, ids: Array) -> Column:
    """Other tokens' values, from the same set as a column's."""
    return Column(ids, column.hashes, column.value_of)


class Runs:
    """A run starts at each marked token. Sentence starts must be among those."""

    def __init__(self, batch: Batch, marked: Bools) -> None:
        self.marked = marked
        self.starts = marked.nonzero()[0]
        self.ends = np.append(self.starts, len(batch))[1:]
        self._opens_sentence = batch.starts_sentence[self.starts]
        self._of_token = marked.cumsum() - 1

    def spread(self, values: Array) -> Array:
        """From a value for each run to one for each token."""
        return np.asarray(values.take(self._of_token))

    def places(self) -> Array:
        """Each token's index into PLACES."""
        places = self.marked.astype(np.uint8)
        places[self.ends - 1] += LAST
        return places

    def before(self, values: Ints) -> Ints:
        """The value of the run before each, or 0 at the start of a sentence."""
        return np.where(self._opens_sentence, 0, np.append(0, values)[:-1])

    def after(self, values: Ints) -> Ints:
        """The value of the run after each, or 0 at the end of a sentence."""
        return np.append(values * ~self._opens_sentence, 0)[1:]

    def column_before(self, column: Column) -> Column:
        """For each token, the last value of the run before its own."""
        return recoded(column, self.spread(self.before(column.ids[self.ends - 1])))

    def column_after(self, column: Column) -> Column:
        """For each token, the first value of the run after its own."""
        return recoded(column, self.spread(self.after(column.ids[self.starts])))
