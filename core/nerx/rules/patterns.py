"""A pattern as a tree, and how it is read from YAML."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from nerx.base.errors import NerxError, Origin
from nerx.base.yamlfile import Section, as_section
from nerx.rules.regexes import check_regex

_PHRASE_KEYS = ("norm", "text", "in", "chars")
_COLUMN_KEYS = ("shape", "pos", "lemma", "deprel")
_NESTING_KEYS = ("not", "head", "child")
_CONDITION_KEYS = (*_PHRASE_KEYS, "regex", *_COLUMN_KEYS, "feature", *_NESTING_KEYS)
_ITEM_KEYS = (*_CONDITION_KEYS, "any_of", "sequence", "repeat", "capture")
_REPEATS = {"?": (0, 1), "*": (0, None), "+": (1, None)}


@dataclass(frozen=True)
class Condition:
    """One key of an item. It holds if any of its values does."""

    key: str  # a phrase key, a nesting key, "regex" or "column"
    values: tuple[str, ...] = ()
    column: str = ""
    inner: tuple["Condition", ...] = ()  # of a nesting key
    origin: Origin | None = field(default=None, compare=False)

    @property
    def is_phrase(self) -> bool:
        """Whether it finds runs of tokens, not single ones."""
        return self.key in _PHRASE_KEYS

    def walk(self) -> Iterator["Condition"]:
        yield self
        for condition in self.inner:
            yield from condition.walk()

    def __str__(self) -> str:
        shown = ", ".join(self.values[:5]) + ", ..." * (len(self.values) > 5)
        value = (
            describe(self.inner) if self.inner else shown if len(self.values) == 1 else f"[{shown}]"
        )
        return f"{self.column or self.key}: {value}"


Test = tuple[Condition, ...]  # all must hold; with none, any token passes


def describe(test: Test) -> str:
    return "{" + ", ".join(map(str, test)) + "}"


@dataclass(frozen=True)
class Item:
    """A test, or else a choice among sequences of items, with a number of repeats."""

    test: Test = ()
    choices: tuple[tuple["Item", ...], ...] = ()
    least: int = 1
    most: int | None = 1
    capture: str | None = None


Pattern = tuple[Item, ...]


def parse_pattern(value: Any, origin: Origin) -> Pattern:
    """A list of items, or one item. Plain text stands for `{norm: text}`."""
    items = value if isinstance(value, list) else [value]
    if not items:
        raise NerxError("the pattern is empty. Give it an item, or remove it.", origin)
    return tuple(_item(item, origin) for item in items)


def _item(value: Any, origin: Origin) -> Item:
    if isinstance(value, str):
        value = Section(origin, {"norm": value})
    if not isinstance(value, Section):
        cause = "an item must be text or a mapping. For alternatives, write {norm: [one, other]}."
        raise NerxError(cause, origin)
    value.allow(_ITEM_KEYS)
    test = _test(value)
    groups = [key for key in ("any_of", "sequence") if key in value]
    if len(groups) + bool(test) > 1:
        cause = f"'{groups[0]}' goes only with 'repeat' and 'capture'. Move the other keys inside."
        raise NerxError(cause, value.origin)
    choices = value.read("any_of", list[Any]) if "any_of" in value else [value[k] for k in groups]
    if groups and not choices:
        raise NerxError("'any_of' is empty. Give it some choices.", value.origin)
    patterns = tuple(parse_pattern(choice, value.origin) for choice in choices)
    return Item(test, patterns, *_repeat(value), value.read("capture", str, "") or None)


def _test(section: Section) -> Test:
    conditions = []
    for key in (key for key in _CONDITION_KEYS if key in section):
        origin = section.origin_of(key)
        if key in _NESTING_KEYS:
            inner = section[key]
            inner = as_section(inner if isinstance(inner, dict) else {"norm": inner}, key, origin)
            inner.allow(_CONDITION_KEYS)
            conditions.append(Condition(key, inner=_test(inner), origin=origin))
        elif key == "feature":
            columns = section.section(key)
            conditions += [Condition("column", _values(columns, c), c, (), origin) for c in columns]
        elif key in _COLUMN_KEYS:
            conditions.append(Condition("column", _values(section, key), key, (), origin))
            for shape in conditions[-1].values if key == "shape" else ():
                if shape != (short := re.sub(r"(.)\1+", r"\1", shape)):
                    cause = f"no token has the shape '{shape}', as a run is written once."
                    raise NerxError(f"{cause} Write '{short}', or count with 'regex'.", origin)
        else:
            conditions.append(Condition(key, _values(section, key), origin=origin))
            for source in conditions[-1].values if key in ("regex", "chars") else ():
                check_regex(source, origin)
    return tuple(conditions)


def _values(section: Section, key: str) -> tuple[str, ...]:
    values = section.read(key, list[str])
    if not values or not all(value.strip() for value in values):
        raise NerxError(f"'{key}' is empty or blank. Give it a value.", section.origin_of(key))
    return tuple(values)


def _repeat(section: Section) -> tuple[int, int | None]:
    text = section.read("repeat", str, "1")
    if text in _REPEATS:
        return _REPEATS[text]
    if match := re.fullmatch(r"\{?(\d{1,3})(?: *(\.\.|,|-) *(\d{0,3}))?\}?", text):
        least = int(match[1])
        most = int(match[3]) if match[3] else None if match[2] else least
        if most is None or max(least, 1) <= most:
            return least, most
    cause = f"'{text}' is no repeat. Write '?', '*', '+', a number, or a range such as 1..3."
    raise NerxError(cause, section.origin_of("repeat"))
