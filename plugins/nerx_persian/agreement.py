"""Agreement between the mentions of a name in one document."""

from collections.abc import Iterable
from dataclasses import dataclass, field

import numpy as np

from nerx.plugin import Backend, Batch, Bools, Floats, Ints, Node, Setup, kernel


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
        self._open = np.array([tag[0] in "OS" for tag in tags])  # not inside a longer name

    def run(self, batch: Batch) -> None:
        if len(self._sure) and len(batch):
            scores, types = batch.scores[self._backend], batch.types
            leads, kinds = _leads(scores, self._sure, self._kindred, self._outside, self.margin)
            _reward(
                types, batch.text_bounds, leads, self._alone[kinds], scores, self._open, self.bonus
            )


@kernel
def _leads(
    scores: Floats, sure: Ints, kindred: Bools, outside: int, margin: float
) -> tuple[Floats, Ints]:
    """By how much more than `margin` each token's best sure tag leads, or 0, and which that is."""
    leads, kinds = np.zeros(len(scores)), np.zeros(len(scores), np.int64)
    for token in range(len(scores)):
        likeliest = scores[token, outside]
        for kind in range(len(sure)):
            if scores[token, sure[kind]] > likeliest:
                likeliest, kinds[token] = scores[token, sure[kind]], kind
        if likeliest > scores[token, outside] + margin:
            rival = scores[token, outside]
            for tag in range(scores.shape[1]):
                if not kindred[kinds[token], tag]:
                    rival = max(rival, scores[token, tag])
            leads[token] = max(likeliest - rival - margin, 0)
    return leads, kinds


@kernel
def _reward(
    types: Ints, bounds: Ints, leads: Floats, tags: Ints, scores: Floats, free: Bools, bonus: float
) -> None:
    """In each text, a word's surest mention gives its tag a bonus at the others."""
    surest = np.empty(types.max() + 1, np.int64)
    for text in range(len(bounds) - 1):
        for token in range(bounds[text + 1] - 1, bounds[text] - 1, -1):
            surest[types[token]] = token
        for token in range(bounds[text], bounds[text + 1]):
            if leads[token] > leads[surest[types[token]]]:
                surest[types[token]] = token
        for token in range(bounds[text], bounds[text + 1]):
            name = surest[types[token]]
            if leads[name] and name != token and free[scores[token].argmax()]:
                scores[token, tags[name]] += bonus
