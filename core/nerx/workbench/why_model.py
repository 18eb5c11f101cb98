"""What the model makes of a run of tokens, and the features that weigh most."""

from typing import NamedTuple

import numpy as np

from nerx.models.tags import OUTSIDE, TokenSpan
from nerx.models.weights import Weights
from nerx.workbench.choices import Choices
from nerx.workbench.findings import Finding

_HEAVIEST = 8


class Weight(NamedTuple):
    """How much more a feature gives to `tag` than to O."""

    weight: float
    tag: str
    position: int  # of the token in the span, from 1
    feature: str


def model_findings(choices: Choices, first: int, end: int) -> tuple[list[Finding], list[Weight]]:
    """The weights are those of its span here, or else of the span that it nearly gave."""
    over, findings = choices.over(first, end), []
    given = [span for span in over if span[:2] not in choices.facts]
    for span in given:
        name = f"{span[2]} {choices.extent(*span[:2])}"
        cause = f"{choices.model} gives {name} with probability {_probability(choices, span):.2f}"
        findings.append(Finding("model", cause))
    for fact_first, fact_end, _ in (span for span in over if span not in given):
        name = choices.name(fact_first, fact_end, choices.facts[fact_first, fact_end])
        findings.append(Finding("model", f"{choices.model} has no say against the fact {name}"))
    if len(given) < len(over):
        return findings, []
    if any(span[:2] == (first, end) for span in given):
        return findings, _heaviest(choices, given[0])

    candidates = [(first, end, label) for label in choices.lattice.model_labels]
    best = max(candidates, key=lambda span: _probability(choices, span))
    cause = f"its likeliest label for just these tokens is {best[2]}"
    cause += f", with probability {_probability(choices, best):.2f}"
    findings.append(Finding("model", cause if given else f"{choices.model} finds nothing; {cause}"))
    obstacles: dict[str, list[str]] = {}
    for span in candidates:
        if obstacle := choices.obstacle(span):
            obstacles.setdefault(obstacle, []).append(span[2])
    findings += (
        Finding("forbidden", f"as {' or '.join(labels)}, it is {obstacle}")
        for obstacle, labels in obstacles.items()
    )
    return findings, _heaviest(choices, given[0] if given else best)


def _probability(choices: Choices, span: TokenSpan) -> float:
    decision, (first, end, _) = choices.decision, span
    scores, bounds, states = decision.scores, decision.bounds, choices.states_for(span)
    if scores is None or bounds is None or states is None:
        return 0.0
    low, high = bounds[(at := bounds.searchsorted(first, "right")) - 1], bounds[at]
    if end > high:
        return 0.0
    path = np.zeros(high - low, np.int64)
    path[first - low : end - low] = states
    sentence = scores[low:high], choices.batch.spaced[low:high], np.array([0, high - low])
    extent = np.array([first - low]), np.array([end - low])
    return float(choices.search.paths.probabilities(*sentence, path, *extent)[0])


def _heaviest(choices: Choices, span: TokenSpan) -> list[Weight]:
    batch, (first, end, _), found = choices.batch, span, []
    states = choices.states_for(span)
    for backend in choices.lattice.backends:
        weights = getattr(backend, "weights", None)
        if isinstance(weights, Weights) and states is not None and OUTSIDE in weights.tags:
            tags = choices.lattice.states.tag_indices(weights.tags)[states]
            outside = weights.tags.index(OUTSIDE)
            for token, name, row in weights.fired(batch, range(first, end)):
                if (tag := tags[token - first]) >= 0:
                    weight = round(backend.weight * float(row[tag] - row[outside]), 2)
                    found.append(Weight(weight, weights.tags[tag], token - first + 1, name))
    found.sort(key=lambda weight: -abs(weight.weight))
    return [weight for weight in found[:_HEAVIEST] if weight.weight]
