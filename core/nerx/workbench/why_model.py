"""What the model makes of a run of tokens, and the features that weigh most."""

import numpy as np

from nerx.models.backend import Evidence
from nerx.models.tags import TokenSpan
from nerx.workbench.choices import Choices
from nerx.workbench.findings import Finding

_HEAVIEST = 8


def model_findings(choices: Choices, first: int, end: int) -> tuple[list[Finding], list[Evidence]]:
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
    if banned := choices.banned_in(first, end):
        name = f"{banned[0][2]} {choices.extent(*banned[0][:2])}"
        cause = f"{choices.model} would give {name}, but it is {choices.obstacle(banned[0])}"
        return [*findings, Finding("forbidden", cause)], _heaviest(choices, banned[0])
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


def _heaviest(choices: Choices, span: TokenSpan) -> list[Evidence]:
    """Tokens are counted within the span, from 1."""
    found = [
        Evidence(round(backend.weight * weight, 2), tag, token - span[0] + 1, feature)
        for backend in choices.lattice.backends
        for weight, tag, token, feature in backend.evidence(choices.batch, *span)
        if feature != "bias"
    ]
    found.sort(key=lambda evidence: -abs(evidence.weight))
    return [evidence for evidence in found[:_HEAVIEST] if evidence.weight]
