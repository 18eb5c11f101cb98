"""What more labels and each group of features are worth, by cross-validation."""

import random
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from fnmatch import fnmatchcase
from itertools import combinations
from typing import Any, NamedTuple

from nerx.base.errors import NerxError, unknown
from nerx.evaluation.folds import cross_predict
from nerx.evaluation.scores import Evaluation, evaluate
from nerx.graph.loading import Recipe
from nerx.graph.tagger import Tagger
from nerx.models.crf import Crf
from nerx.text.document import Doc
from nerx.text.nodes import Progress

SHARES = (0.1, 0.2, 0.4, 0.6, 0.8, 1.0)
MOST_COMBINED = 6  # groups; each one more doubles the work


class Trial(NamedTuple):
    name: str
    evaluation: Evaluation

    def record(self) -> dict[str, Any]:
        return {"name": self.name, **self.evaluation.record()}


@dataclass
class Experiment:
    """A graph and a corpus in folds. Each trial trains a variant on every fold."""

    recipe: Recipe
    docs: Sequence[Doc]
    folds: Sequence[int]
    progress: Progress = lambda *_: None

    def learning_curve(self, shares: Sequence[float] = SHARES) -> list[Trial]:
        """Train on a random share of each fold's documents. A larger share holds the smaller."""
        size = len(self.docs) * (1 - 1 / len(set(self.folds)))
        return self._run(
            {
                f"{100 * share:g}% ({max(round(share * size), 1):,} documents)": _Thinned(
                    self.recipe.spec, self.recipe.host, share
                )
                for share in sorted(shares)
            }
        )

    def ablation(
        self, groups: Mapping[str, Sequence[str]] | None = None, combine: bool = False
    ) -> list[Trial]:
        """Try all features, then leave out each group, or with `combine` each set of groups.

        A group lists columns, with * as a wildcard. By default each column is a group, and those
        that differ only after a colon, such as suffix:2 and suffix:3, are one.
        """
        crfs = [part for part in self.recipe.assemble().parts if isinstance(part, Crf)]
        if not crfs:
            raise NerxError(
                "this graph has no CRF whose templates could be left out. Name another."
            )
        columns = [term.column for crf in crfs for template in crf.parsed for term in template]
        members = _members(groups, list(dict.fromkeys(columns)))
        if not combine:
            dropped = {"all": set[str]()} | {f"without {n}": m for n, m in members.items()}
        elif len(members) > MOST_COMBINED:
            cause = f"{len(members)} groups have too many combinations."
            raise NerxError(f"{cause} Name at most {MOST_COMBINED} with --features.")
        else:
            dropped = {
                " + ".join(kept): {c for name in members if name not in kept for c in members[name]}
                for size in range(len(members), 0, -1)
                for kept in combinations(members, size)
            }
        return self._run({name: self._without(crfs, some) for name, some in dropped.items()})

    def _without(self, crfs: list[Crf], columns: Collection[str]) -> Recipe:
        spec = replace(self.recipe.spec, nodes=dict(self.recipe.spec.nodes))
        for crf in crfs:
            kept = (t for t in crf.parsed if t and not any(term.column in columns for term in t))
            spec.set(crf.name, templates=list(map(str, kept)))
        return replace(self.recipe, spec=spec)

    def _run(self, variants: Mapping[str, Recipe]) -> list[Trial]:
        trials = []
        for done, (name, variant) in enumerate(variants.items()):
            self.progress("Trials", done, len(variants))
            predicted = cross_predict(variant, self.docs, self.folds, self.progress)
            trials.append(Trial(name, evaluate(self.docs, predicted)))
        return trials


@dataclass
class _Thinned(Recipe):
    share: float = 1.0

    def train(self, docs: Sequence[Doc], *others: Any, **options: Any) -> Tagger:
        order = random.Random(0).sample(range(len(docs)), len(docs))
        # A sample with no span cannot train, so it grows until it has one.
        least = next((place for place, number in enumerate(order, 1) if docs[number].spans), 1)
        kept = sorted(order[: max(round(self.share * len(docs)), least)])
        return super().train([docs[number] for number in kept], *others, **options)


def _members(groups: Mapping[str, Sequence[str]] | None, columns: list[str]) -> dict[str, set[str]]:
    members: dict[str, set[str]] = {}
    for column in () if groups else columns:
        members.setdefault(column.partition(":")[0], set()).add(column)
    for name, patterns in (groups or {}).items():
        for pattern in patterns:
            if not (matched := [column for column in columns if fnmatchcase(column, pattern)]):
                raise NerxError(unknown("column", pattern, columns))
            members.setdefault(name, set()).update(matched)
    return members
