"""YAML that remembers its lines. Scalars stay text, so `no` and `1926.50` mean what they say."""

from collections.abc import Collection, Iterator, Mapping
from pathlib import Path
from typing import Any, TypeVar

import msgspec
import yaml

from nerx.base.errors import Faults, NerxError, Origin, unknown
from nerx.base.files import Encodings, read_text

T = TypeVar("T")

MAX_DEPTH = 50
MAX_VALUES = 1_000_000


class Section(dict[str, Any]):
    """A mapping that knows where it, and each of its keys, was written."""

    def __init__(self, origin: Origin, values: Mapping[str, Any] | None = None) -> None:
        super().__init__(values or {})
        self.origin = origin
        self.origins: dict[str, Origin] = (
            dict(values.origins) if isinstance(values, Section) else {}
        )

    def origin_of(self, key: str) -> Origin:
        return self.origins.get(key, self.origin)

    def folder_of(self, key: str) -> Path:
        """Where a relative path under this key counts from."""
        return Path(self.origin_of(key).path).parent

    def override(self, other: "Section") -> None:
        self.update(other)
        self.origins.update({key: other.origin_of(key) for key in other})

    def allow(self, keys: Collection[str], what: str = "key") -> None:
        faults = Faults()
        for key in self:
            if key not in keys:
                faults.add(unknown(what, key, keys), self.origin_of(key))
        faults.raise_any()

    def read(self, key: str, kind: type[T], default: T | None = None) -> T:
        """The value of `key` as a `kind`. Without a default, it must be there."""
        if self.get(key) is not None:
            return self.convert(key, kind)  # type: ignore[no-any-return]
        if default is None:
            raise NerxError(f"'{key}' is missing. Add it.", self.origin_of(key))
        return default

    def convert(self, key: str, kind: Any) -> Any:
        value = self[key]
        if isinstance(value, str) and getattr(kind, "__origin__", None) is list:
            value = [value]
        try:
            return msgspec.convert(value, kind, strict=False)
        except msgspec.ValidationError as error:
            choices = getattr(kind, "__args__", ())
            if choices and all(isinstance(choice, str) for choice in choices):
                raise NerxError(unknown(key, value, choices), self.origin_of(key)) from None
            raise NerxError(f"'{key}' cannot be {value!r}: {error}.", self.origin_of(key)) from None

    def section(self, key: str) -> "Section":
        return as_section(self.get(key), f"'{key}'", self.origin_of(key))

    def sections(self, key: str) -> list["Section"]:
        items = self.get(key) or []
        if not isinstance(items, list):
            raise NerxError(f"'{key}' must be a list. Start each with '- '.", self.origin_of(key))
        return [as_section(item, f"each of '{key}'", self.origin_of(key)) for item in items]


def as_section(value: object, what: str, origin: Origin) -> Section:
    if isinstance(value, Section):
        return value
    if value is None or isinstance(value, dict):
        return Section(origin, value)
    raise NerxError(f"{what} must be a mapping. Write it as 'key: value' pairs.", origin)


def read_yaml(path: Path, encodings: Encodings) -> Section:
    loader = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
    text = read_text(path, encodings)
    try:
        events = yaml.parse(text, loader)
        builder = _Builder(path, events)
        documents = [
            builder.value(next(events), 0)
            for event in events
            if isinstance(event, yaml.DocumentStartEvent)
        ]
    except yaml.YAMLError as error:
        mark = getattr(error, "problem_mark", None)
        problem = getattr(error, "problem", None) or getattr(error, "reason", error)
        cause = f"not valid YAML: {problem}. Indent with spaces, and put '...' around odd text."
        raise NerxError(cause, Origin(path, mark.line + 1 if mark else 0)) from None
    documents = [document for document in documents if document is not None]
    if len(documents) > 1:
        raise NerxError("this holds several YAML documents. Remove the '---' between them.", path)
    return as_section(documents[0] if documents else None, "the file", Origin(path))


class _Builder:
    def __init__(self, path: Path, events: Iterator[Any]) -> None:
        self.path, self.events = path, events
        self.anchors: dict[str, tuple[Any, int]] = {}
        self.size = 0

    def value(self, event: Any, depth: int) -> Any:
        origin, size_before = Origin(self.path, event.start_mark.line + 1), self.size
        value: Any
        self.size += 1
        if depth > MAX_DEPTH or self.size > MAX_VALUES:
            limit = f"{MAX_DEPTH} levels or {MAX_VALUES:,} values, aliases expanded"
            raise NerxError(f"the file is over the limit of {limit}. Simplify it.", origin)
        if isinstance(event, yaml.AliasEvent):
            if event.anchor not in self.anchors:
                raise NerxError(unknown("alias", event.anchor, self.anchors), origin)
            value, size = self.anchors[event.anchor]
            self.size += size
            return value
        if event.tag:
            raise NerxError(f"YAML tags are not read. Put '...' around {event.tag}.", origin)
        if isinstance(event, yaml.ScalarEvent):
            value = None if not event.style and event.value in ("", "null") else event.value
        elif isinstance(event, yaml.SequenceStartEvent):
            value = [self.value(item, depth + 1) for item in self._children()]
        else:
            value = self._mapping(origin, depth + 1)
        if event.anchor:
            self.anchors[event.anchor] = value, self.size - size_before
        return value

    def _mapping(self, origin: Origin, depth: int) -> Section:
        section = Section(origin)
        for event in self._children():
            key, place = self.value(event, depth), Origin(self.path, event.start_mark.line + 1)
            if not isinstance(key, str):
                raise NerxError("a key must be plain text. Put '...' around it.", place)
            if key in section:
                first = section.origin_of(key).line
                raise NerxError(f"'{key}' is already on line {first}. Keep one of them.", place)
            section[key], section.origins[key] = self.value(next(self.events), depth), place
        return section

    def _children(self) -> Iterator[Any]:
        while not isinstance(event := next(self.events), yaml.CollectionEndEvent):
            yield event
