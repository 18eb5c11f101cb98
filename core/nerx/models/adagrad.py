"""Training a linear-chain CRF by AdaGrad, in a few passes over the corpus."""

from dataclasses import dataclass
from typing import Annotated

import numpy as np
from msgspec import Meta

from nerx.base.arrays import Array, Floats, Ints
from nerx.base.kernels import inner, kernel
from nerx.base.lanes import LANES, load, store
from nerx.models.chain import Chain, Steps
from nerx.models.marginals import exponentiate, odds_of, sweep
from nerx.text.nodes import Progress

_FIRST_SQUARE = 0.1  # so that a tiny first gradient makes no full step
_NEGLIGIBLE = 0.005  # a token with a smaller error changes nothing
_LINK_EVERY = 8  # sentences between updates of the transitions
_MULTIPLIER = np.uint64(6364136223846793005)  # of Knuth's random number generator
_STEPS = 64  # weights are rounded to this many a unit, so that they compress


@dataclass(kw_only=True)
class AdagradSettings:
    """These apply to `algorithm: adagrad`."""

    epochs: Annotated[int, Meta(ge=1)] = 10
    rate: Annotated[float, Meta(gt=0, le=1)] = 0.1  # lower it for many templates
    dropout: Annotated[float, Meta(ge=0, lt=1)] = 0.1  # the share of features hidden at each step
    # A feature that the corpus has this often is hidden half the time, as new text will lack it.
    rare: Annotated[float, Meta(ge=0)] = 1.0
    miss_cost: Annotated[float, Meta(ge=0, le=10)] = 0.0  # a head start for O where it is wrong
    min_weight: Annotated[float, Meta(ge=0)] = 0.1  # weaker features are dropped halfway


def fit_adagrad(
    ids: Array,
    gold: Ints,
    bounds: Ints,
    outside: int | None,
    settings: AdagradSettings,
    progress: Progress = lambda *_: None,
) -> tuple[Floats, Floats]:
    """The weights by feature and tag, and the transitions, averaged over the later passes.

    `ids` has each token's features, or -1, and `gold` its tag. `outside` is the number of O.
    """
    counts = np.zeros(ids.max() + 2, np.int64)
    for column in ids.T:
        counts += np.bincount(column + 1, minlength=len(counts))
    # The chance that a step sees each feature. The last row stands for -1.
    shown = np.append(counts[1:] / (counts[1:] + settings.rare), 0).astype(np.float32)
    tag_count = gold.max() + 1
    links = np.zeros((tag_count, tag_count))
    chain = Chain.unconstrained(links)
    steps = chain.steps(odds_of(chain.links)), chain.steps(odds_of(chain.links), backward=True)
    table = np.zeros((len(shown), len(chain.opening)), np.float32)
    squares = np.full_like(table, _FIRST_SQUARE), np.full_like(links, _FIRST_SQUARE)
    costs = np.zeros_like(links)
    if outside is not None:
        costs[np.arange(tag_count) != outside, outside] = settings.miss_cost
    mean_table, mean_links = np.zeros_like(table), np.zeros_like(links)
    rng, halfway = np.random.default_rng(0), settings.epochs // 2
    for epoch in range(settings.epochs):
        if epoch and epoch == halfway:
            weak = np.abs(table).max(axis=1) < settings.min_weight
            table[weak] = shown[weak] = 0
        chances = rng.integers(1 << 62, size=len(ids), dtype=np.uint64)
        order = rng.permutation(len(bounds) - 1)
        _pass(
            ids, gold, bounds, order, chances, shown, costs, *steps,
            table, links, *squares, np.float32(settings.rate), settings.dropout,
        )  # fmt: skip
        if epoch >= halfway:
            mean_table += table / (settings.epochs - halfway)
            mean_links += links / (settings.epochs - halfway)
        progress("Training", epoch + 1, settings.epochs)
    return (mean_table[:-1, :tag_count] * _STEPS).round() / _STEPS, mean_links


@kernel
def _pass(
    ids: Array,
    gold: Ints,
    bounds: Ints,
    order: Ints,
    chances: Array,
    shown: Floats,
    costs: Floats,
    onward: Steps,
    back: Steps,
    table: Floats,
    links: Floats,
    table_squares: Floats,
    link_squares: Floats,
    rate: np.float32,
    dropout: float,
) -> None:
    count, longest = len(links), (bounds[1:] - bounds[:-1]).max()
    spaced, shape = np.zeros(longest, np.uint8), (longest, table.shape[1])
    seen, sizes = np.empty((longest, ids.shape[1]), np.int32), np.empty(longest, np.int64)
    scores, emitted = np.full(shape, -np.inf), np.empty(shape)
    forward, backward, scales = np.empty(shape), np.empty(shape), np.empty((2, longest))
    row, link_errors = np.zeros(shape[1], np.float32), np.zeros((count, shape[1]))
    every, ahead, dropped = np.ones(shape[1]), np.empty(shape[1]), np.uint64(dropout * 2.0**64)
    for step, sentence in enumerate(order):
        first, length = bounds[sentence], bounds[sentence + 1] - bounds[sentence]
        tags = gold[first : first + length]
        for token in range(length):
            # A token's rare features go missing together, as they do when its word is new.
            chance, size = chances[first + token], 0
            bar = (chance & np.uint64(0xFFFF)) / 0x10000
            for template in range(ids.shape[1]):
                chance = chance * _MULTIPLIER + np.uint64(1)
                seen[token, size] = feature = ids[first + token, template]
                size += (shown[feature] > bar) & (chance >= dropped)
            sizes[token], row[:] = size, 0
            for feature in seen[token, :size]:
                for at in range(0, len(row), LANES):
                    store(row, (at,), load(row, (at,)) + load(table, (feature, at)))
            for tag in range(count):
                scores[token, tag] = row[tag] / (1 - dropout) + costs[tags[token], tag]
        exponentiate(scores[:length], emitted)
        sweep(emitted, spaced, onward, every, 0, length - 1, forward, scales[0])
        sweep(emitted, spaced, back, every, length - 1, 0, backward, scales[1])

        for token in range(length):
            everything = 0.0
            for tag in range(len(ahead)):
                ahead[tag] = emitted[token, tag] * backward[token, tag]
                everything += forward[token, tag] * ahead[tag]
            for tag in range(len(ahead)):
                row[tag] = forward[token, tag] * ahead[tag] / everything - (tag == tags[token])
            if row[tags[token]] < -_NEGLIGIBLE:
                _descend(table, table_squares, seen[token, : sizes[token]], row, rate)
            if token:
                link_errors[tags[token - 1], tags[token]] -= 1
                scale = scales[0, token] / everything
                for before in range(count):
                    mass = forward[token - 1, before] * emitted[token - 1, before] * scale
                    for at in range(0, len(ahead), LANES):
                        flow = load(onward.links, (0, before, at)) * load(ahead, (at,)) * mass
                        store(link_errors, (before, at), load(link_errors, (before, at)) + flow)
        if (len(order) - step) % _LINK_EVERY == 1:
            link_squares += link_errors[:, :count] ** 2
            links -= 2 * rate * link_errors[:, :count] / np.sqrt(link_squares)
            onward.links[0, :count, :count], link_errors[:] = np.exp(links), 0
            back.links[0] = onward.links[0].T


@inner
def _descend(table: Floats, squares: Floats, seen: Array, errors: Floats, rate: np.float32) -> None:
    for feature in seen.view(np.uint32):
        for tag in range(len(errors)):
            squares[feature, tag] += errors[tag] * errors[tag]
            table[feature, tag] -= rate * errors[tag] / np.sqrt(squares[feature, tag])
