"""What a ranker sees of each pair of a mention and a candidate: small whole numbers."""

import numpy as np

from nerx.base.arrays import Array, Bools, Ints, bounds_of
from nerx.linking.candidates import Pairs, Relation
from nerx.linking.mentions import Mentions, Numbering, ints
from nerx.linking.vectors import WordVectors

_STEPS = np.array([1, 2, 3, 4, 6, 9, 14, 24, 48])
_LIKENESS = np.array([0.1, 0.25, 0.4, 0.55, 0.7, 0.85])


class Evidence:
    def __init__(self, mentions: Mentions, number: Numbering, vectors: WordVectors) -> None:
        self.mentions, self.vectors = mentions, vectors
        names = mentions.names
        numbers: dict[str, int] = {}
        self.keys = ints(numbers.setdefault(name.key, len(numbers)) for name in names)
        self.labels = ints(number(span.label) for span in mentions.spans)
        self.heads = ints(number(" " + name.words[-1]) for name in names)
        self.lengths = np.minimum(ints(len(name.words) for name in names), 4)
        self.plural = ints(name.plural for name in names)
        # For "edge of the roof": the head "roof", and the key of "roof edge".
        self.owners, self.compounds = np.full((2, len(names)), -1)
        for i in mentions.owned.nonzero()[0].tolist():
            self.owners[i] = numbers.setdefault(names[i + 1].words[-1], len(numbers))
            self.compounds[i] = numbers.get(names[i + 1].key + names[i].key, -1)

    def sure(self, pairs: Pairs) -> Bools:
        """The links that need no ranker."""
        m, i, j = self.mentions, pairs.mentions, pairs.firsts
        spelt = (pairs.relations == Relation.VARIANT) & (self.labels[i] == self.labels[j])
        return spelt | self._compounded(i, j) | (pairs.relations == Relation.ABBREVIATION)  # type: ignore[no-any-return]

    def of_nouns(self, pairs: Pairs) -> Array:
        m, i, j, relations = self.mentions, pairs.mentions, pairs.firsts, pairs.relations
        covered = pairs.heading_ends > m.starts[i]
        owners = np.where(
            self.owners[i] == self.owners[j], 0, 1 + (self.owners[i] < 0) + 2 * (self.owners[j] < 0)
        )
        nearer = _earlier_in_group(i, -j)
        repeated = np.zeros(len(m), np.int64)
        repeated[i[relations <= Relation.PADDED]] = 1
        fuller = np.minimum(np.bincount(i[relations == Relation.SHORTER], minlength=len(m)), 2)
        titled = np.zeros(len(m), np.int64)
        titled[i[covered & (relations == Relation.SHORTER)]] = 1
        return _table(
            *self._shared(pairs),
            relations,
            relations * 2 + covered,
            relations * 4 + np.minimum(nearer, 3),
            relations * 16 + self.lengths[i] * 3 + np.minimum(self.lengths[j] - 1, 2),
            relations * 12 + repeated[i] * 6 + fuller[i] * 2 + titled[i],
            relations * 8 + np.where(m.before[i] < 7, m.before[i], 0),
            relations * 5 + owners + 4 * ((owners == 0) & (self.owners[i] >= 0)),
            self._compounded(i, j),
            self.labels[i],
            self.labels[i] == self.labels[j],
            m.opener[i] * (relations == Relation.LONGER),
            m.opener[j] * (relations == Relation.SHORTER),
            m.in_heading[i] * 2 + m.in_heading[j],
            self.plural[i] * 2 + self.plural[j],
            (i == j + 1) * (1 + m.listed[j] + 2 * m.glossed[j]),
            self._neighbours_alike(i, j),
            self._likeness(pairs),
        )

    def of_pronouns(self, pairs: Pairs) -> Array:
        m, i, j, last = self.mentions, pairs.mentions, pairs.firsts, pairs.lasts
        size = np.minimum(last - j, 2)
        subjects = bounds_of(m.subjects)
        since = np.minimum(np.abs(subjects[i] - subjects[j + 1]), 3)
        numerous = self.plural[last] + 2 * (size > 0) + 4 * m.pronouns[j]
        kinds = ints(
            n.pronoun.startswith("singular") + 2 * n.pronoun.startswith("plural") for n in m.names
        )
        place = np.append(False, m.listed)[j] + 2 * m.listed[last]
        ahead = j > i
        return _table(
            *self._shared(pairs),
            kinds[i] * 8 + numerous,
            size * 4 + place,
            m.lead[last] * (size > 0),
            self.labels[j],
            ahead * 2 + (subjects[i] > subjects[m.sentences.searchsorted(m.sentences[i])]),
            ahead * 8 + m.subjects[j] * 4 + since,
            m.subjects[j] * 2 + m.subjects[i],
            np.minimum(np.abs(m.verbs[i] - m.verbs[j]), 3) * 4
            + np.minimum(np.abs(m.clauses[i] - m.clauses[j]), 3),
            np.minimum(_earlier_in_group(i * 8 + numerous, np.abs(i - last)), 4) * 8 + numerous,
            m.after[i] == m.after[last],
            m.earlier[i],
            m.earlier[j],
        )

    def _shared(self, pairs: Pairs) -> list[Array]:
        m, i, j, last = self.mentions, pairs.mentions, pairs.firsts, pairs.lasts
        return [
            self.heads[i],
            *(m.before[i], m.lead[i], m.after[i]),
            *(m.before[j], m.lead[j], m.after[last], m.later[last]),
            _STEPS.searchsorted(np.abs(i - last), "right"),
            np.minimum(m.sentences[i] - m.sentences[j], 4),
            (m.scopes[i] == m.scopes[j]) * 1 + (m.scope_ends[j] > m.starts[i]),
            np.minimum(pairs.counts, 3),
        ]

    def _compounded(self, i: Ints, j: Ints) -> Bools:
        return (self.compounds[i] == self.keys[j]) | (self.compounds[j] == self.keys[i])  # type: ignore[no-any-return]

    def _neighbours_alike(self, i: Ints, j: Ints) -> Ints:
        """Regulations repeat whole phrases, and then they mean the same things again."""
        keys = np.concatenate(([-1], self.keys, [-2]))
        return (keys[i] == keys[j]) * 2 + (keys[i + 2] == keys[j + 2])  # type: ignore[no-any-return]

    def _likeness(self, pairs: Pairs) -> Ints:
        """Of the heads' vectors, where the heads differ."""
        likeness = np.zeros(len(pairs.mentions), np.int64)
        names, mean = self.mentions.names, self.vectors.mean
        for p in (pairs.relations >= Relation.KIN).nonzero()[0].tolist():
            one, other = (
                names[k].identifier.split("_")[-1:] for k in (pairs.mentions[p], pairs.firsts[p])
            )
            likeness[p] = 1 + _LIKENESS.searchsorted(mean(one) @ mean(other))
        return likeness


def _table(*columns: Array) -> Array:
    return np.array(columns, np.uint8).T.copy()


def _earlier_in_group(groups: Ints, order: Ints) -> Ints:
    """How many rows of the same group come before each, in this order."""
    ranked = np.lexsort((order, groups))
    places = np.empty(len(groups), np.int64)
    places[ranked] = np.arange(len(groups)) - groups[ranked].searchsorted(groups[ranked])
    return places
