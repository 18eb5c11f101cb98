"""Running the examples and counter-examples of rules."""

from collections.abc import Iterator

from nerx.rules.conditions import Outcomes
from nerx.rules.reader import Example, Rule
from nerx.text.batch import Batch
from nerx.workbench.findings import Problem
from nerx.workbench.scope import Scope
from nerx.workbench.why_rules import Attempt


def check_rules(scope: Scope) -> Iterator[Problem]:
    """An example tests its own rule's hits, whatever other rules would make of them."""
    trials = [
        (node, rule, number, example)
        for node, rule, number in scope.rules()
        for example in rule.examples
        if number not in scope.disabled
    ]
    waiting = iter(trials)
    for batch in scope.tagger.inspect(example.text for *_, example in trials):
        positions, starts, ends = batch.locate(batch.hits.starts, batch.hits.ends)
        for position, (node, rule, number, example) in zip(
            range(len(batch.texts)), waiting, strict=False
        ):
            own = (positions == position) & (batch.hits.entries == number)
            found = sorted(zip(starts[own].tolist(), ends[own].tolist(), strict=True))
            if found != example.hits if example.hits is not None else not found:
                cause = _difference(rule, example, found)
                missed = [span for span in example.hits or () if span not in found]
                if missed and (outcomes := batch.layers.get(node.name)):
                    cause += f" Cause: {_cause(rule, number, outcomes, position, missed[0])}."
                yield Problem("fault", "example", example.origin, cause)


def _difference(rule: Rule, example: Example, found: list[tuple[int, int]]) -> str:
    name = f"rule '{rule.entry.term}'"
    gives = f"hits '{_marked(example.text, found)}'" if found else "hits nothing"
    if example.hits == []:
        return f"{name} {gives}, which is a counter-example."
    return f"{name} {gives}, but its example is '{_marked(example.text, example.hits or [])}'."


def _marked(text: str, hits: list[tuple[int, int]]) -> str:
    for start, end in reversed(hits):
        text = f"{text[:start]}[{text[start:end]}]{text[end:]}"
    return text


def _cause(
    rule: Rule, number: int, outcomes: Outcomes, position: int, span: tuple[int, int]
) -> str:
    batch: Batch = outcomes.batch
    start, stop = (offset + batch.offsets[position] for offset in span)
    first, end = int(batch.ends.searchsorted(start, "right")), int(batch.starts.searchsorted(stop))
    if first >= end:
        return "the brackets hold no token"
    if batch.starts[first] != start or batch.ends[end - 1] != stop:
        return f"a hit is whole tokens, so put the brackets around '{batch.mention(first, end)}'"
    return Attempt(rule, outcomes, first, end).failure(number)[1]
