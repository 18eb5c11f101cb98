"""Training a linear-chain model with CRFsuite, and exporting it to plain arrays."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain
from typing import Annotated, Any, Literal

import numpy as np
from msgspec import Meta

from nerx.models.adagrad import AdagradSettings
from nerx.models.examples import Examples
from nerx.models.weights import Weights
from nerx.text.nodes import Progress


@dataclass(kw_only=True)
class CrfSettings(AdagradSettings):
    algorithm: Literal["lbfgs", "l2sgd", "ap", "pa", "adagrad"] = "lbfgs"
    c1: Annotated[float, Meta(ge=0)] = 0.05  # L1 penalty, for lbfgs; it keeps the model small
    c2: Annotated[float, Meta(ge=0)] = 0.05  # L2 penalty, for lbfgs and l2sgd
    iterations: Annotated[int, Meta(ge=1)] = 100
    min_count: Annotated[int, Meta(ge=1)] = 1  # rarer features are dropped
    all_states: bool = False  # also weigh a feature against tags that it was never seen with


def fit_crfsuite(
    examples: Examples, tags: Sequence[Sequence[str]], settings: CrfSettings, progress: Progress
) -> Any:
    """The fitted `sklearn_crfsuite.CRF`, whose labels are indices into its `tag_names`."""
    import pycrfsuite
    import sklearn_crfsuite

    class Trainer(pycrfsuite.Trainer):  # type: ignore[misc]
        def message(self, message: str) -> None:
            if self.logparser.feed(message) == "iteration":
                progress("Training", len(self.logparser.iterations), settings.iterations)

    crf = sklearn_crfsuite.CRF(
        algorithm=settings.algorithm,
        c1=settings.c1 if settings.algorithm == "lbfgs" else None,
        c2=settings.c2 if settings.algorithm in ("lbfgs", "l2sgd") else None,
        max_iterations=settings.iterations,
        all_possible_transitions=True,
        all_possible_states=settings.all_states,
        trainer_cls=Trainer,
    )
    names = sorted(set(chain.from_iterable(tags)))
    numbers = {tag: str(number) for number, tag in enumerate(names)}
    labels = (
        [numbers[tag] for tag in batch_tags[sentence]]
        for batch, batch_tags in zip(examples.batches, tags, strict=True)
        for sentence in batch.sentences()
    )
    crf.fit(examples.sentences(), labels)
    crf.tag_names = names
    return crf


def export(crf: Any, examples: Examples) -> Weights:
    tags, states = crf.tag_names, crf.state_features_
    features = sorted({int(feature) for feature, _ in states}, key=examples.keys.__getitem__)
    rows = {str(feature): row for row, feature in enumerate(features)}
    table = np.zeros((len(features), len(tags)), np.float32)
    for (feature, tag), weight in states.items():
        table[rows[feature], int(tag)] = weight
    transitions = np.zeros((len(tags), len(tags)))
    for (before, after), weight in crf.transition_features_.items():
        transitions[int(before), int(after)] = weight
    names = Weights.pack_names(examples.describe(features))
    return Weights(examples.templates, tags, examples.keys[features], table, transitions, names)
