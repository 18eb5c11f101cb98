"""Why a rule did not hit a run of tokens: the condition at which it stopped."""

from collections.abc import Iterator
from dataclasses import dataclass

from nerx.rules.automata import ACCEPT, Automaton, steps_in
from nerx.rules.conditions import Outcomes
from nerx.rules.patterns import Condition, Test, describe
from nerx.rules.reader import Rule
from nerx.rules.trace import trace
from nerx.text.batch import Batch, Gap
from nerx.workbench.findings import Finding
from nerx.workbench.scope import Scope
from nerx.workbench.wording import cite, counted

_MOST_RULES = 5


def rule_findings(
    scope: Scope, batch: Batch, first: int, end: int, fired: set[int], answered: bool
) -> Iterator[Finding]:
    """The rules that came closest. Those that fail at once matter only if nothing else does."""
    misses = []
    for node, rule, number in scope.rules():
        if number not in fired:
            attempt = Attempt(rule, batch.layers[node.name], first, end)
            misses.append((*attempt.failure(number, number in scope.disabled), rule))
    misses.sort(key=lambda miss: -miss[0])
    few = 0 < len(misses) <= _MOST_RULES and not misses[0][0] and not answered
    shown = [miss for miss in misses[:_MOST_RULES] if miss[0] > 0 or few]
    for _, cause, rule in shown:
        yield Finding("rule failed", f"{cite(rule.entry)}: {cause}")
    if len(misses) > len(shown) and not answered:
        rest = counted(len(misses) - len(shown), "other rule" if shown else "rule")
        yield Finding("rule failed", f"{rest} got {'no further' if shown else 'nowhere'}")


@dataclass
class Attempt:
    """One rule on the tokens `first` to `end`, which it did not hit."""

    rule: Rule
    outcomes: Outcomes
    first: int
    end: int

    def __post_init__(self) -> None:
        self.batch = self.outcomes.batch
        at = self.batch.sentence_bounds.searchsorted(self.first, "right")
        self.opening, self.closing = self.batch.sentence_bounds[at - 1 : at + 1].tolist()

    def failure(self, number: int, disabled: bool = False) -> tuple[float, str]:
        """How far it came, in tokens, and what stopped it. `number` is that of its entry."""
        pattern, length = self.rule.pattern, self.end - self.first
        steps = self._open_steps(pattern, self.first, self.closing)
        if steps.get(self.end, 0) & ACCEPT:
            return length + 1, "it is switched off" if disabled else self._objection(number)
        if self.end > self.closing and self.closing in steps:
            return (
                self.closing - self.first,
                "a sentence ends inside, and a rule stays within one"
                + self._abbreviation(self.closing),
            )
        if cut := self._cut_match():
            return length, cut
        edge = max(edge for edge in steps if edge <= self.end)
        if longer := [e for e, bits in steps.items() if e > self.end and bits & ACCEPT]:
            return length, f"it matches more: '{self.batch.mention(self.first, max(longer))}'"
        if edge == self.end:
            edge = max(steps)
        if edge == self.first and (hit := self._overlap(number)):
            return 0.5, hit
        if steps[edge] == ACCEPT:
            return edge - self.first, f"it ends after '{self.batch.mention(self.first, edge)}'"
        return edge - self.first, self._stop(pattern, edge, steps[edge])

    def _open_steps(self, automaton: Automaton, start: int, limit: int) -> dict[int, int]:
        """For each token edge that is reached, the steps that may be taken from it, as bits."""
        steps = {start: automaton.firsts}
        for edge, taken in trace(automaton, self.outcomes, start, limit).items():
            for step in taken if self.opening <= edge <= self.closing else ():
                steps[edge] = steps.get(edge, 0) | automaton.follows[step.number]
        return steps

    def _objection(self, number: int) -> str:
        """The pattern fits, so a context or another of the rule's own hits is in the way."""
        for key, context in self.rule.contexts.items():
            start, limit = (
                (self.first, self.opening) if context.backwards else (self.end, self.closing)
            )
            steps = self._open_steps(context, start, limit)
            matches = [edge for edge, bits in steps.items() if bits & ACCEPT]
            if key.startswith("not_") and matches:
                low, high = sorted((start, matches[0]))
                found = f"'{self.batch.mention(low, high)}'" if low < high else "the empty text"
                return f"the pattern fits, but '{key}' forbids {found}"
            if not key.startswith("not_") and not matches:
                edge = (min if context.backwards else max)(steps)
                return f"the pattern fits, but in '{key}', {self._stop(context, edge, steps[edge])}"
        return self._overlap(number) or "the pattern fits, but is longer than a hit may be"

    def _overlap(self, number: int) -> str | None:
        hits = self.batch.hits
        near = hits[(hits.entries == number) & (hits.starts < self.end) & (hits.ends > self.first)]
        mentions = [f"'{self.batch.mention(first, end)}'" for first, end, _ in near.rows()]
        return f"instead it hits {' and '.join(mentions)}" if mentions else None

    def _cut_match(self) -> str | None:
        for condition in (c for test in self.rule.pattern.tests for c in test if c.key == "chars"):
            for first, end, text in self.outcomes.cut_matches(condition):
                if first < self.end and self.first < end:
                    tokens = self.batch.mention(first, end)
                    return f"its match cuts a token, as it is only '{text}' of '{tokens}'"
        return None

    def _stop(self, automaton: Automaton, edge: int, bits: int) -> str:
        tests = list(dict.fromkeys(automaton.tests[step] for step in steps_in(bits)))
        backwards = automaton.backwards
        if edge == (self.opening if backwards else self.closing):
            wanted = " or ".join(describe(test) if test else "any token" for test in tests)
            cause = f"the sentence {'starts' if backwards else 'ends'} where it wants {wanted}"
            return cause + self._abbreviation(edge)
        token = edge - backwards
        failed = dict.fromkeys(self._culprit(test, edge, backwards) for test in tests)
        columns = {c.column for c in failed if c and c.column}
        values = [f", whose {c} is {self._value(c, token)}" for c in sorted(columns)]
        conditions = " and ".join(f"{{{condition}}}" for condition in failed if condition)
        if not conditions:
            return f"its next item runs past the phrase, from '{self._word(token)}'"
        verb = "fails" if sum(map(bool, failed)) == 1 else "fail"
        return f"{conditions} {verb} at '{self._word(token)}'{''.join(values)}"

    def _abbreviation(self, edge: int) -> str:
        """A dot that ended a sentence may have been meant otherwise."""
        batch = self.batch
        if 1 < edge < len(batch) and batch.gaps[edge] == Gap.SPACE and self._word(edge - 1) == ".":
            word = batch.mention(edge - 2, edge)
            return f"; if '{word}' ends none, add it to the graph's 'abbreviations'"
        return ""

    def _culprit(self, test: Test, edge: int, backwards: bool) -> Condition | None:
        """The first condition with which the test no longer passes here."""
        ordered = sorted(test, key=lambda condition: not condition.is_phrase)
        for count, condition in enumerate(ordered, 1):
            if not self.outcomes.steps_from(tuple(ordered[:count]), edge, backwards):
                return condition
        return None

    def _value(self, column: str, token: int) -> str:
        return self.batch.columns[column].values(slice(token, token + 1))[0] or "empty"

    def _word(self, token: int) -> str:
        return self.batch.mention(token, token + 1)
