"""Turning backends, bonuses, facts and local constraints into one score per token and state."""

from collections.abc import Sequence

import numpy as np

from nerx.base.arrays import Array, Bools, Floats, Ints, ranges
from nerx.base.errors import NerxError, unknown
from nerx.base.kernels import kernel
from nerx.decoding.constraints import HARD, Constraint, NeighbourConstraint, TokenConstraint
from nerx.decoding.standard import Order
from nerx.decoding.states import Kind, States
from nerx.gazetteers.entries import Action, Entries
from nerx.gazetteers.hits import Hits
from nerx.models.backend import Backend
from nerx.models.tags import OUTSIDE
from nerx.text.batch import Batch

# Facts whose labels nothing else speaks of share one kind, however many labels a gazetteer has.
_OTHER_FACTS = "<other>"


class Lattice:
    """A graph's states and links, and the means to score a batch on them."""

    def __init__(
        self, backends: Sequence[Backend], constraints: Sequence[Constraint], entries: Entries
    ) -> None:
        self.backends, self.constraints, self.entries = backends, constraints, entries
        self.model_labels = sorted({t[2:] for b in backends for t in b.tags if t != OUTSIDE})
        self.orders = _orders_by_label(constraints)
        self.states = states = States(self._kinds())
        modelled = states.where(self.model_labels) | states.where(places=OUTSIDE)

        # A label that no model knows scores like O, but only where a hit opens its states.
        self._closed = np.where(modelled, 0, -np.inf).astype(np.float32)
        self._tags = []
        links = np.zeros((2, len(states), len(states)))
        for backend in backends:
            tags = states.tag_indices(backend.tags)
            self._closed[modelled & (tags < 0)] = -HARD / 2
            tags = np.where(tags < 0, max(tags[states.outside], 0), tags)
            self._tags.append(tags.astype(np.uint32))
            if backend.transitions is not None:
                links += backend.weight * backend.transitions[np.ix_(tags, tags)]
        self.chain = states.chain(links - self._link_costs())

        labels = [label if label in states.labels else _OTHER_FACTS for label in entries.labels]
        masks = {label: [states.where([label], place) for place in "IBES"] for label in set(labels)}
        self._hit_states = np.array([masks[label] for label in labels]).reshape(-1, len(states))
        self.modelled_entries = entries.members(self.model_labels)

    def _kinds(self) -> list[Kind]:
        labels = {*self.model_labels, *self.entries.labels_of(Action.bonus)}
        fact_labels = self.entries.labels_of(Action.fact)
        known = {*labels, *fact_labels}
        for constraint in self.constraints:
            for label in constraint.named_labels():
                if label in known or label in self.entries.labels:
                    labels.add(label)
                elif not constraint.optional:
                    raise NerxError(unknown("label", label, known), constraint.origin)
            if not constraint.named_labels():  # it may speak of any
                labels |= known
        if set(fact_labels) - labels:
            labels.add(_OTHER_FACTS)
        return [
            Kind(label, level)
            for label in sorted(labels)
            for level in (self.orders[label].levels if label in self.orders else [None])
        ]

    def _link_costs(self) -> Floats:
        states = self.states
        costs = np.zeros((2, len(states), len(states)))
        for constraint in self.constraints:
            if isinstance(constraint, NeighbourConstraint):
                for before in states.where(places="ES").nonzero()[0]:
                    for after in states.where(places="BS").nonzero()[0]:
                        for spaced in (False, True):
                            if constraint.forbids(
                                states.kinds[before], states.kinds[after], spaced
                            ):
                                costs[int(spaced), before, after] += constraint.cost
        return costs

    def score(self, batch: Batch, bonuses: Hits, facts: Hits) -> Floats:
        """A row for each token and a column for each state. Impossible cells are minus infinity."""
        scores = self._closed[None].repeat(len(batch), axis=0)
        if len(bonuses):
            tokens, states, lengths = self._cells(bonuses)
            hits, columns = states.nonzero()
            shares = (self.entries.bonuses[bonuses.entries] / lengths).repeat(lengths)
            scores[tokens[hits], columns] = 0
            np.add.at(scores, (tokens[hits], columns), shares[hits].astype(np.float32))
        for backend, tags in zip(self.backends, self._tags, strict=True):
            _add_columns(scores, batch.scores[backend.name], tags, np.float32(backend.weight))
        if len(facts):
            tokens, states, _ = self._cells(facts)
            scores[tokens] = np.where(states, 0, -np.inf)
        self._constrain(batch, scores)
        return scores

    def _cells(self, hits: Hits) -> tuple[Ints, np.ndarray, Ints]:
        """The hits' tokens, a mask of the states that each must take, and the hits' lengths."""
        lengths = hits.ends - hits.starts
        tokens = ranges(hits.starts, lengths)
        rows = (4 * self.entries.label_ids[hits.entries]).repeat(lengths)
        ends = lengths.cumsum()
        rows[ends - lengths] += 1
        rows[ends - 1] += 2
        return tokens, self._hit_states[rows], lengths

    def _constrain(self, batch: Batch, scores: Floats) -> None:
        for label, order in self.orders.items():
            levels = order.token_levels(batch)
            for state in self.states.where([label], "BS").nonzero()[0]:
                level = order.levels.index(self.states.kinds[state].level)
                np.copyto(scores[:, state], -np.inf, where=levels != level)
        for constraint, tokens, states in self.forbidden(batch):
            if len(rows := tokens.nonzero()[0]):
                scores[rows] -= states * np.float32(constraint.cost)

    def forbidden(self, batch: Batch) -> list[tuple[Constraint, Bools, Bools]]:
        """Each token constraint, with the tokens and the states that it keeps apart."""
        if "forbidden" not in batch.layers:
            own = (c for c in self.constraints if isinstance(c, TokenConstraint))
            batch.layers["forbidden"] = [(c, *c.forbids(batch, self.states)) for c in own]
        return batch.layers["forbidden"]  # type: ignore[no-any-return]


@kernel
def _add_columns(scores: Floats, own: Floats, columns: Array, weight: np.float32) -> None:
    for token in range(len(scores)):
        for state in range(len(columns)):
            scores[token, state] += own[token, columns[state]] * weight


def _orders_by_label(constraints: Sequence[Constraint]) -> dict[str, Order]:
    orders: dict[str, Order] = {}
    for order in constraints:
        if isinstance(order, Order):
            first = orders.setdefault(order.label, order)
            if (first.by, first.kinds) != (order.by, order.kinds):
                cause = f"{first} orders {order.label} too. Give both the same 'by' and 'kinds'."
                raise NerxError(cause, order.origin)
    return orders
