"""The node that runs rule files."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from nerx.base.errors import Faults, Origin
from nerx.base.files import Encodings
from nerx.base.yamlfile import Section
from nerx.gazetteers.hits import NO_HITS, Hits, Matcher
from nerx.gazetteers.matcher import ActionName
from nerx.rules.automata import Program
from nerx.rules.conditions import Outcomes, Tests
from nerx.rules.patterns import Condition
from nerx.rules.reader import CONTEXTS, Rule, read_rules
from nerx.rules.trace import captures
from nerx.text.batch import Batch
from nerx.text.nodes import Setup


@dataclass
class Rules(Matcher):
    """Matches the patterns of rule files, and adds their constraints to the graph."""

    files: list[Path] = field(default_factory=list)
    action: ActionName = "fact"  # unless a file or a rule says otherwise
    priority: int = 0  # added to every rule's

    def read(self, encodings: Encodings) -> Mapping[str, Section]:
        self.rules: list[Rule] = []
        constraints: dict[str, Section] = {}
        faults = Faults()
        for path in self.files:
            with faults.caught():
                found = read_rules(path, encodings, self.action)
                self.rules += found.rules
                for name, section in found.constraints.items():
                    if constraints.setdefault(name, section) is not section:
                        faults.add(
                            f"'{name}' is at {constraints[name].origin} too. Rename one.",
                            section.origin,
                        )
        faults.raise_any()
        self.entries = [rule.entry for rule in self.rules]
        for rule in self.rules:
            rule.entry.priority += self.priority
            named_groups = any(
                c.key == "chars" and "<" in "".join(c.values) for c in _conditions(rule)
            )
            if named_groups or any(rule.pattern.captures):
                rule.entry.captures = partial(self._captures, rule)
        return constraints

    def needs(self) -> Mapping[str, Origin | None]:
        needs: dict[str, Origin | None] = dict.fromkeys(("words", "sentences"), self.origin)
        for condition in (c for rule in self.rules for c in _conditions(rule)):
            if condition.key == "in":
                needs |= {f"hits:{kind}": condition.origin for kind in condition.values}
            elif condition.key in ("head", "child", "column"):
                needs[condition.column or "heads"] = condition.origin
        return needs

    def prepare(self, setup: Setup) -> None:
        super().prepare(setup)
        setup.found_disabled.update(entry.term for entry in self.entries)
        self.program = Program([(r.pattern, *map(r.contexts.get, CONTEXTS)) for r in self.rules])
        self.program.silence([entry.term in setup.disabled for entry in self.entries])
        self.tests = Tests(self.program.tests, setup)

    def match(self, batch: Batch) -> Hits:
        if not self.rules or not len(batch):
            return NO_HITS
        batch.layers[self.name] = outcomes = Outcomes(self.tests, batch)
        return self.program.run(outcomes.passes(), batch.sentence_bounds)

    def _captures(self, rule: Rule, batch: Batch, first: int, end: int) -> dict[str, str]:
        return captures(rule.pattern, batch.layers[self.name], first, end)


def _conditions(rule: Rule) -> Iterator[Condition]:
    for automaton in (rule.pattern, *rule.contexts.values()):
        yield from (
            condition for test in automaton.tests for top in test for condition in top.walk()
        )
