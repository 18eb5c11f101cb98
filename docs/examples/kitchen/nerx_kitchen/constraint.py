from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from nerx.plugin import Batch, Bools, States, TokenConstraint


@dataclass
class OnlyAfter(TokenConstraint):
    """A span with one of `labels` can start only after a token that has a value in `column`."""

    labels: list[str]
    column: str

    def needs(self) -> Iterable[str]:
        return ("sentences", self.column)

    def forbids(self, batch: Batch, states: States) -> tuple[Bools, Bools]:
        silent = [value is None for value in batch.columns[self.column].values()]
        return np.roll(silent, 1) | batch.starts_sentence, states.where(self.labels, "BS")
