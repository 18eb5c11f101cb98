"""Retracing an automaton's steps at one place, for its captures or for a report."""

from typing import NamedTuple

from nerx.rules.automata import ACCEPT, MAX_MATCH, Automaton, steps_in
from nerx.rules.conditions import Outcomes


class Step(NamedTuple):
    """A step taken over some tokens, and the one taken before it."""

    number: int
    first: int
    end: int
    before: "Step | None"


def trace(
    automaton: Automaton, outcomes: Outcomes, start: int, limit: int
) -> dict[int, list[Step]]:
    """For each token edge that is reached from `start` towards `limit`, the steps that end there.

    Earlier steps come first, so that following the first of each list repeats greedily.
    """
    direction = -1 if automaton.backwards else 1
    reached: dict[int, dict[int, Step]] = {}
    for edge in range(start, limit, direction)[:MAX_MATCH]:
        befores = sorted(reached.get(edge, {}).values()) if edge != start else [None]
        for before in befores:
            for number in steps_in(
                automaton.follows[before.number] if before else automaton.firsts
            ):
                for other in outcomes.steps_from(
                    automaton.tests[number], edge, automaton.backwards
                ):
                    step = Step(number, min(edge, other), max(edge, other), before)
                    reached.setdefault(other, {}).setdefault(number, step)
    return {edge: sorted(steps.values()) for edge, steps in reached.items()}


def captures(automaton: Automaton, outcomes: Outcomes, first: int, end: int) -> dict[str, str]:
    """The text of each named part of a match."""
    endings = trace(automaton, outcomes, first, end)[end]
    step: Step | None = next(s for s in endings if automaton.follows[s.number] & ACCEPT)
    extents: dict[str, tuple[int, int]] = {}
    groups: dict[str, str] = {}
    while step:
        for name in automaton.captures[step.number]:
            extents[name] = step.first, extents.get(name, (0, step.end))[1]
        for condition in automaton.tests[step.number]:
            if condition.key == "chars":
                groups |= outcomes.groups(condition, step.first, step.end)
        step = step.before
    return {name: outcomes.batch.mention(*extents[name]) for name in reversed(extents)} | groups
