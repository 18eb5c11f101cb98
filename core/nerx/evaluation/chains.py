"""Measures of coreference chains and identifiers, in per cent."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Hashable, Iterable
from dataclasses import dataclass

from nerx.text.document import Span

Chain = Collection[Hashable]
_LONGEST_ENDING = 2


@dataclass
class BCubed:
    """Bagga and Baldwin's measure, pooled over documents as by the CoNLL reference scorer."""

    precision_sum: float = 0
    recall_sum: float = 0
    predicted: int = 0
    gold: int = 0

    def add(self, gold: Iterable[Chain], predicted: Iterable[Chain]) -> None:
        """A mention that is listed twice counts where it comes first."""
        right, given = _chain_numbers(gold), _chain_numbers(predicted)
        right_sizes, given_sizes = Counter(right.values()), Counter(given.values())
        overlaps = Counter(
            (right[mention], given[mention]) for mention in right.keys() & given.keys()
        )
        for (truth, guess), shared in overlaps.items():
            self.recall_sum += shared**2 / right_sizes[truth]
            self.precision_sum += shared**2 / given_sizes[guess]
        self.gold += len(right)
        self.predicted += len(given)

    @property
    def precision(self) -> float:
        return 100 * self.precision_sum / max(self.predicted, 1)

    @property
    def recall(self) -> float:
        return 100 * self.recall_sum / max(self.gold, 1)

    @property
    def f1(self) -> float:
        return 2 * self.precision * self.recall / ((self.precision + self.recall) or 1)


def _chain_numbers(chains: Iterable[Chain]) -> dict[Hashable, int]:
    numbers: dict[Hashable, int] = {}
    for number, chain in enumerate(chains):
        for mention in chain:
            numbers.setdefault(mention, number)
    return numbers


def chains_of(spans: Iterable[Span]) -> list[Chain]:
    """The places of the mentions of each chain of two or more."""
    chains = defaultdict(list)
    for span in spans:
        if span.chain is not None:
            chains[span.chain].append((span.start, span.end))
    return [chain for chain in chains.values() if len(chain) > 1]


def identifiers_of(span: Span) -> frozenset[str]:
    return frozenset(span.identifiers or ([span.identifier] if span.identifier else []))


def replacement(span: Span) -> frozenset[str]:
    """The identifiers that resolution puts in a mention's place, unless its words spell them."""
    identifiers = identifiers_of(span)
    if len(identifiers) == 1:
        written, name = (
            re.sub(r"[\W_]", "", text.casefold()) for text in (span.text, *identifiers)
        )
        if written.startswith(name[:-1]) and 0 <= len(written) - len(name) <= _LONGEST_ENDING:
            return frozenset()
    return identifiers
