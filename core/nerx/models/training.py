"""Learning the weights of a linear-chain model, by CRFsuite or by AdaGrad."""

from collections.abc import Sequence
from itertools import chain

import numpy as np

from nerx.base.arrays import bounds_of
from nerx.features.templates import Template
from nerx.models.adagrad import fit_adagrad
from nerx.models.crfsuite import CrfSettings, export, fit_crfsuite
from nerx.models.examples import Examples
from nerx.models.tags import OUTSIDE
from nerx.models.weights import Weights
from nerx.text.batch import Batch
from nerx.text.nodes import Progress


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
