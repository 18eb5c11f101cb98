"""Agreement between the mentions of a name in one document."""

from collections.abc import Iterable
from dataclasses import dataclass, field

import numpy as np

from nerx.plugin import Backend, Batch, Ints, Node, Setup


@dataclass
class Agreement(Node):
    """A word that is surely a name in one place is likelier the same name where it stands alone.

    So احمدی is a person after مریم احمدی. This adds to the first backend's scores, and the decoder
    still decides, under all rules and constraints.
    """

    sure: list[str] = field(default_factory=lambda: ["E-PER", "S-PER", "S-LOC", "S-ORG"])
    margin: float = 2.0  # by which such a tag must lead those of other labels, and O
    bonus: float = 2.0

    def needs(self) -> Iterable[str]:
        return ("words", "sentences", "scores")

    def gives(self) -> Iterable[str]:
        return ("constraints",)

    def prepare(self, setup: Setup) -> None:
        self._backend, tags = "", []
        for backend in setup.find(Backend)[:1]:
            self._backend, tags = backend.name, list(backend.tags)
        known = [tag for tag in self.sure if {tag, f"S{tag[1:]}", "O"} <= set(tags)]
        self._sure = np.array([tags.index(tag) for tag in known], np.int64)
        self._alone = np.array([tags.index(f"S{tag[1:]}") for tag in known], np.int64)
        self._kindred = np.array([[other[2:] == tag[2:] for other in tags] for tag in known])
        self._outside = tags.index("O") if known else 0
        self._open = np.array([tag[0] in "OS" for tag in tags])

    def run(self, batch: Batch) -> None:
        if not len(self._sure) or not len(batch):
            return
        scores, types = batch.scores[self._backend], batch.types
        likeliest = np.maximum.reduce([scores[:, tag] for tag in self._sure])
        names = (likeliest > scores[:, self._outside] + self.margin).nonzero()[0]
        rivals = scores[names]
        kinds = rivals[:, self._sure].argmax(axis=1)
        rivals[self._kindred[kinds]] = -np.inf
        leads = likeliest[names] - rivals.max(axis=1)
        order = (-leads).argsort(kind="stable")[: (leads > self.margin).sum()]
        if not len(order):
            return
        names, kinds = names[order], kinds[order]

        def keys(tokens: Ints) -> Ints:
            return batch.text_bounds.searchsorted(tokens, "right") << 32 | types[tokens]

        known, surest = np.unique(keys(names), return_index=True)
        repeats = np.isin(types, types[names], kind="table")
        repeats[names[surest]] = False
        tokens = repeats.nonzero()[0]
        tokens = tokens[self._open[scores[tokens].argmax(axis=1)]]  # not inside a longer name
        at = np.minimum(known.searchsorted(keys(tokens)), len(known) - 1)
        found = known[at] == keys(tokens)
        scores[tokens[found], self._alone[kinds[surest[at[found]]]]] += self.bonus
