"""The contract for model backends."""

from abc import abstractmethod
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from nerx.base.arrays import Floats
from nerx.base.errors import NerxError
from nerx.text.batch import Batch
from nerx.text.nodes import Node, Trainable


class Evidence(NamedTuple):
    """How much more a feature of a token gives to `tag` than to O."""

    weight: float
    tag: str
    token: int
    feature: str


@dataclass
class Backend(Node, Trainable):
    """Scores tokens. The decoder adds up the graph's backends, each times its `weight`.

    `fit` and `load` set `tags`, in BIO or BIOES, and may set `transitions[before, after]`.
    """

    weight: float = field(default=1.0, kw_only=True)
    optional: bool = field(default=False, kw_only=True)  # left out while there is no model
    tags: Sequence[str] = field(default=(), init=False)
    transitions: Floats | None = field(default=None, init=False)

    def gives(self) -> Iterable[str]:
        return ("scores",)

    @abstractmethod
    def score(self, batch: Batch) -> Floats:
        """Log scores, with a row for each token and a column for each of `tags`."""

    def evidence(self, batch: Batch, first: int, end: int, label: str) -> Iterable[Evidence]:
        """What speaks for and against a span, for `nerx hits --why`, if the model can tell."""
        return ()

    def run(self, batch: Batch) -> None:
        batch.scores[self.name] = scores = np.asarray(self.score(batch), np.float32)
        if len(batch) and scores.shape != (len(batch), len(self.tags)):
            raise NerxError(
                f"{type(self).__name__}.score gave the shape {scores.shape}. Give a row for each "
                f"of the {len(batch)} tokens, and a column for each of the {len(self.tags)} tags."
            )
