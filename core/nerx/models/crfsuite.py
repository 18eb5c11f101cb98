"""Training a linear-chain model with CRFsuite, and exporting it to plain arrays."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import Annotated, Any, Literal

import numpy as np
from msgspec import Meta

from nerx.base.arrays import Hashes, bounds_of
from nerx.features.templates import Keys, Template
from nerx.models.adagrad import AdagradSettings, fit_adagrad
from nerx.models.tags import OUTSIDE
from nerx.models.weights import Weights
from nerx.text.batch import Batch
from nerx.text.nodes import Progress


@dataclass(kw_only=True)
class CrfSettings(AdagradSettings):
    algorithm: Literal["lbfgs", "l2sgd", "ap", "pa", "adagrad"] = "lbfgs"
    c1: Annotated[float, Meta(ge=0)] = 0.05  # L1 penalty, for lbfgs; it keeps the model small
    c2: Annotated[float, Meta(ge=0)] = 0.05  # L2 penalty, for lbfgs and l2sgd
    iterations: Annotated[int, Meta(ge=1)] = 100
    min_count: Annotated[int, Meta(ge=1)] = 1  # rarer features are dropped
    all_states: bool = False  # also weigh a feature against tags that it was never seen with


def train_weights(
    templates: list[Template],
    batches: Sequence[Batch],
    tags: Sequence[Sequence[str]],
    settings: CrfSettings,
    progress: Progress = lambda *_: None,
) -> Weights:
    """Learn any tags, one for each token of each batch, from the batches' columns."""
    examples = Examples(templates, batches, settings.min_count)
    if settings.algorithm == "adagrad":
        return _train_adagrad(examples, tags, settings, progress)
    crf = fit_crfsuite(examples, tags, settings, progress)
    return export(crf, examples)


class Examples:
    """The features of some batches, numbered, as CRFsuite takes them."""

    def __init__(self, templates: list[Template], batches: Sequence[Batch], min_count: int) -> None:
        self.templates, self.batches = templates, batches
        self.bounds = bounds_of([len(batch) for batch in batches])
        self.ids = np.empty((self.bounds[-1], len(templates)), np.int32)  # -1 for no feature
        keys, firsts, self._template_bounds = [], [], [0]
        for number, template in enumerate(templates):
            maker = Keys([template])
            row = np.concatenate(
                [maker.of_tokens(b.columns, b.sentence_bounds)[0] for b in batches]
            )
            distinct, first, inverse, counts = np.unique(row, True, True, True)
            kept = (distinct != 0) & (counts >= min_count)
            self.ids[:, number] = np.where(kept, kept.cumsum() - 1 + self._template_bounds[-1], -1)[
                inverse
            ]
            keys.append(distinct[kept])
            firsts.append(first[kept])
            self._template_bounds.append(self._template_bounds[-1] + len(keys[-1]))
        self.keys: Hashes = np.concatenate(keys)
        self._firsts = np.concatenate(firsts)

    def sentences(self) -> Iterator[list[list[str]]]:
        # Numbers stand for the features, because CRFsuite's export breaks on some characters.
        names = [*map(str, range(len(self.keys))), ""]
        for batch, start in zip(self.batches, self.bounds, strict=False):
            for sentence in batch.sentences():
                rows = self.ids[start + sentence.start : start + sentence.stop].tolist()
                yield [list(filter(None, map(names.__getitem__, row))) for row in rows]

    def describe(self, features: list[int]) -> list[str]:
        templates = np.searchsorted(self._template_bounds, features, "right") - 1
        tokens = self._firsts[features]
        batches = self.bounds.searchsorted(tokens, "right") - 1
        return [
            self.templates[template].describe(self.batches[batch], token)
            for template, batch, token in zip(
                templates, batches, tokens - self.bounds[batches], strict=True
            )
        ]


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


def _train_adagrad(
    examples: Examples, tags: Sequence[Sequence[str]], settings: CrfSettings, progress: Progress
) -> Weights:
    distinct, gold = np.unique(list(chain.from_iterable(tags)), return_inverse=True)
    names = distinct.tolist()
    bounds = bounds_of(np.concatenate([np.diff(b.sentence_bounds) for b in examples.batches]))
    outside = names.index(OUTSIDE) if OUTSIDE in names else None
    table, links = fit_adagrad(examples.ids, gold, bounds, outside, settings, progress)
    used = np.flatnonzero(table.any(axis=1))
    used = used[examples.keys[used].argsort()]
    described = Weights.pack_names(examples.describe(used.tolist()))
    return Weights(examples.templates, names, examples.keys[used], table[used], links, described)
