"""The settings that every network is trained by."""

from dataclasses import dataclass
from typing import Annotated

from msgspec import Meta

_WARM_UP = 0.06  # of all the steps


@dataclass(kw_only=True)
class Schedule:
    """Mixed into a part's settings. The learning rate rises briefly, then falls to nothing."""

    epochs: Annotated[int, Meta(ge=1)] = 10
    learning_rate: Annotated[float, Meta(gt=0)] = 1e-3
    weight_decay: Annotated[float, Meta(ge=0)] = 0.01
    patience: Annotated[int, Meta(ge=1)] = 5  # epochs without a better dev score, before it stops
    seed: Annotated[int, Meta(ge=0)] = 0

    def rate_factor(self, done: float) -> float:
        """The share of the full learning rate, once that share of the run is done."""
        return min(done / _WARM_UP, (1 - done) / (1 - _WARM_UP))
