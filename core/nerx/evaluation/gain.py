"""Ranking a CRF's templates by how much each tells about a token's tag."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import numpy as np

from nerx.base.arrays import Array, Ints
from nerx.base.errors import NerxError
from nerx.features.templates import Keys
from nerx.gazetteers.hits import Matcher
from nerx.graph.loading import Recipe
from nerx.graph.training import train_graph
from nerx.models.crf import Crf
from nerx.models.tags import tags_from_spans
from nerx.text.document import Doc
from nerx.text.nodes import Part, Progress, Trainable, Training


class Gain(NamedTuple):
    template: str
    gain: float  # in bits a token
    chance: float  # the gain on shuffled tags, which a template with many values gets for nothing
    values: int
    fires: float  # the share of tokens that have a value


def entropy(values: Array) -> float:
    shares = np.unique(values, return_counts=True)[1] / len(values)
    return float(-(shares * np.log2(shares)).sum())


def information_gain(values: Ints, tags: Ints) -> float:
    """The entropy of the tags, less what remains once the value is known. Both count from 0."""
    joint = values * (tags.max() + 1) + tags
    return max(entropy(tags) + entropy(values) - entropy(joint), 0.0)


def rank_templates(
    recipe: Recipe, docs: Sequence[Doc], progress: Progress = lambda *_: None
) -> dict[str, list[Gain]]:
    """The templates of each CRF node, best first. Only the nodes that feed a CRF are trained."""
    graph = recipe.assemble()
    ranker = _Ranker([part for part in graph.parts if isinstance(part, Crf)])
    if not ranker.crfs:
        raise NerxError("this graph has no CRF whose templates could be ranked. Name another.")
    matchers = [part for part in graph.parts if isinstance(part, Matcher)]
    crfs = {crf.name for crf in ranker.crfs}
    needed = graph.with_needs([*crfs, *(part.name for part in matchers)]) - crfs
    parts = [part for part in graph.parts if part.name in needed]
    train_graph(replace(graph, parts=[*parts, ranker]), docs, (), progress, ())
    return ranker.gains


class _Ranker(Part, Trainable):
    """Stands where the CRFs would be trained, so that it sees just what they would."""

    def __init__(self, crfs: list[Crf]) -> None:
        self.crfs = crfs
        self.gains: dict[str, list[Gain]] = {}

    def fit(self, training: Training) -> None:
        for crf in self.crfs:
            self.gains[crf.name] = sorted(self._gains(crf, training), key=lambda row: -row.gain)

    def _gains(self, crf: Crf, training: Training) -> Iterable[Gain]:
        batches = training.batches
        names = [tag for b in batches for tag in tags_from_spans(b.gold, len(b), crf.scheme)]
        tags = np.unique(names, return_inverse=True)[1]
        shuffled = np.random.default_rng(0).permutation(tags)
        for template in filter(None, crf.parsed):
            maker = Keys([template])
            keys = np.concatenate(
                [maker.of_tokens(b.columns, b.sentence_bounds)[0] for b in batches]
            )
            distinct, values = np.unique(keys, return_inverse=True)
            yield Gain(
                str(template),
                information_gain(values, tags),
                information_gain(values, shuffled),
                int(np.count_nonzero(distinct)),
                float(np.mean(keys != 0)),
            )

    def save(self, folder: Path) -> None: ...

    def load(self, folder: Path) -> None: ...
