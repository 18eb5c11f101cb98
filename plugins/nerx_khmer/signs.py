"""Keeps signs out of names. To a model, an emoji after a title looks like any unknown syllable."""

from dataclasses import dataclass

import numpy as np

from nerx.plugin import Batch, Bools, States, TokenConstraint


@dataclass
class NoSigns(TokenConstraint):
    """At these places of a span, a token starts with a letter or a digit, or is in `allow`."""

    labels: list[str]
    places: str = "BIES"
    allow: str = ""

    def forbids(self, batch: Batch, states: States) -> tuple[Bools, Bools]:
        norms = batch.lexicon.norms
        signs = batch.lexicon.table(
            self.name, lambda new: np.array(list(map(self._is_sign, norms[new])), np.bool_)
        )
        return signs.take(batch.types), states.where(self.labels, self.places)

    def _is_sign(self, norm: str) -> bool:
        return not norm[0].isalnum() and norm not in self.allow
