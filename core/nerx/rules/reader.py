"""Reading a rule file: its patterns, its constraints and their examples."""

import re
from dataclasses import dataclass, field
from pathlib import Path
from typing import Annotated, NamedTuple

from msgspec import Meta

from nerx.base.errors import Faults, NerxError, Origin
from nerx.base.files import Encodings
from nerx.base.yamlfile import Section, read_yaml
from nerx.gazetteers.entries import ANY_LABEL, DEFAULT_BONUS, MAX_BONUS, MAX_PRIORITY, Action, Entry
from nerx.gazetteers.matcher import ActionName
from nerx.rules.automata import Automaton
from nerx.rules.patterns import parse_pattern

CONTEXTS = ("before", "not_before", "after", "not_after")
_RULE_KEYS = (
    *("name", "label", "pattern", "regex", *CONTEXTS),
    *("action", "priority", "bonus", "id", "examples", "counter_examples"),
)
_MARKS = re.compile(r"\\([\[\]])|(\[)|(\])")


class Example(NamedTuple):
    """A text, and the rule's hits in it. None stands for any hit at all, [] for none."""

    text: str
    hits: list[tuple[int, int]] | None
    origin: Origin


@dataclass
class Rule:
    entry: Entry
    pattern: Automaton
    contexts: dict[str, Automaton]  # those that look left read backwards
    examples: list[Example]


@dataclass
class RuleFile:
    rules: list[Rule] = field(default_factory=list)
    constraints: dict[str, Section] = field(default_factory=dict)  # nodes for the graph, by name


def read_rules(path: Path, encodings: Encodings, action: ActionName) -> RuleFile:
    """`action` is for the rules that name none, unless the file does."""
    top = read_yaml(path, encodings)
    top.allow(("action", "rules", "constraints"))
    action = top.read("action", ActionName, action)  # type: ignore[arg-type]
    result, faults = RuleFile(), Faults()
    names: dict[str, Origin] = {}
    for key in ("rules", "constraints"):
        for section in top.sections(key):
            with faults.caught(section.origin):
                if key == "rules":
                    section.allow(_RULE_KEYS)
                place = f"{path.stem}:{section.origin.line}"
                unnamed = f"{place}#{len(names) + 1}" if place in names else place
                name = section.read("name", str, unnamed)
                if name in names:
                    raise NerxError(f"'{name}' is already on line {names[name].line}. Rename one.")
                names[name] = section.origin
                if key == "rules":
                    result.rules.append(_rule(name, section, path, action))
                else:
                    section.pop("name", None)
                    result.constraints[name] = section
    faults.raise_any()
    return result


def _rule(name: str, section: Section, path: Path, action: ActionName) -> Rule:
    if ("pattern" in section) == ("regex" in section):
        raise NerxError("a rule needs either 'pattern', over tokens, or 'regex', over characters.")
    if "regex" in section:
        section["pattern"] = Section(section.origin_of("regex"), {"chars": section["regex"]})
    chosen = Action[section.read("action", ActionName, action)]  # type: ignore[arg-type]
    entry = Entry(
        name,
        section.read("label", str, ANY_LABEL if chosen == Action.ban else None),
        chosen,
        section.read("priority", Annotated[int, Meta(ge=-MAX_PRIORITY, le=MAX_PRIORITY)], 0),  # type: ignore[arg-type]
        section.read("bonus", Annotated[float, Meta(ge=-MAX_BONUS, le=MAX_BONUS)], DEFAULT_BONUS),  # type: ignore[arg-type]
        identifier=section.read("id", str, "") or None,
        path=path,
        line=section.origin.line,
        source=f"rule:{name}",
    )
    automata = {
        key: Automaton(parse_pattern(section[key], section.origin_of(key)), key.endswith("before"))
        for key in ("pattern", *CONTEXTS)
        if key in section
    }
    return Rule(entry, automata.pop("pattern"), automata, _examples(section))


def _examples(section: Section) -> list[Example]:
    examples = []
    for key in ("examples", "counter_examples"):
        origin = section.origin_of(key)
        texts = section.get(key) or []
        if not isinstance(texts, str) and not all(isinstance(text, str) for text in texts):
            raise NerxError(f"each of '{key}' must be text. Put '...' around it.", origin)
        for text in section.read(key, list[str], []):
            examples.append(
                _marked(text, origin) if key == "examples" else Example(text, [], origin)
            )
    return examples


def _marked(marked: str, origin: Origin) -> Example:
    """Read `call [Dr Lee] now`, where brackets mark the hits. `\\[` is a plain bracket."""
    text, edges, read = "", list[int](), 0
    for mark in _MARKS.finditer(marked):
        text += marked[read : mark.start()] + (mark[1] or "")
        read = mark.end()
        if not mark[1]:
            edges.append(len(text))
            if bool(mark[2]) != len(edges) % 2:
                break
    else:
        if len(edges) % 2 == 0:
            hits = list(zip(edges[::2], edges[1::2], strict=True))
            return Example(text + marked[read:], hits or None, origin)
    raise NerxError(f"the brackets in '{marked}' do not pair up. Write a plain one as \\[.", origin)
