"""What the linking nodes need to know of a language. A plugin sets its words, or subclasses it."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from nerx.base.files import Encodings
from nerx.base.yamlfile import Section
from nerx.linking.vectors import WordVectors
from nerx.text.document import Doc, Span
from nerx.text.nodes import Part

_WORD = re.compile(r"[^\s\-‐-―/_.,;:()\[\]\"'“”‘’«»]+")


class Name(NamedTuple):
    """What the words of a mention say, wherever it stands."""

    identifier: str
    words: tuple[str, ...]  # those that tell one thing from another, as stems, with the head last
    key: str  # alike for all spellings and synonyms
    kin: str = ""  # alike for names that may be synonyms
    initials: str = ""  # of a phrase, or an abbreviation's letters
    plural: bool = False
    pronoun: str = ""  # its kind


class Scope(NamedTuple):
    """A clause with its subclauses. Its heading, if any, is the text from `start` to `body`."""

    start: int
    body: int
    end: int
    apart: bool = False  # whether it starts afresh, so that no chain crosses its start


@dataclass
class Language(Part):
    """The words that coreference and identifiers rely on."""

    pronouns: dict[str, list[str]] = field(default_factory=dict)  # by kind; see the manual
    function_words: dict[str, list[str]] = field(default_factory=dict)  # likewise
    stop_words: list[str] = field(default_factory=list)  # which do not tell two names apart
    column: str | None = None  # a feature that describes all other words, such as parts of speech
    unchained: list[str] = field(default_factory=list)  # labels that are never linked
    people: list[str] = field(default_factory=list)  # labels that "he" and "she" can stand for
    vectors: Path | None = None

    def read(self, encodings: Encodings) -> Mapping[str, Section]:
        self.word_vectors = WordVectors.load(self.vectors)
        self.pronoun_kinds = _kinds(self.pronouns)
        self.word_kinds = _kinds(self.function_words)
        self.stopped = {word.casefold() for word in self.stop_words}
        self.name_of = lru_cache(maxsize=1 << 16)(self.describe)
        return {}

    def needs(self) -> Iterable[str]:
        return (self.column,) if self.column else ()

    def gives(self) -> Iterable[str]:
        return ("language",)

    def describe(self, mention: str) -> Name:
        """Override this for inflection and synonyms. `name_of` remembers its results."""
        written = _WORD.findall(mention.casefold()) or [mention]
        if kind := self.pronoun_kinds.get(" ".join(written)):
            return Name("_".join(written), (kind,), kind, pronoun=kind)
        words = tuple(word for word in written if word not in self.stopped) or tuple(written)
        initials = "".join(word[0] for word in words) if len(words) > 1 else ""
        if len(written) == 1 and mention.isupper():
            initials = written[0]
        return Name("_".join(written), words, "".join(words), initials=initials)

    def defines(self, text: str, span: Span) -> bool:
        """Whether a definition of this mention follows. A glossary's terms start its lines."""
        return not text[max(span.start - 1, 0) : span.start].strip("\r\n")

    def scopes(self, doc: Doc) -> list[Scope]:
        """In the order of their starts. Override this for text with headings and subclauses."""
        return []

    def units(self, doc: Doc, spans: list[Span]) -> list[int]:
        """For each span, how many scopes have started afresh before it."""
        starts = [scope.start for scope in self.scopes(doc) if scope.apart]
        return [bisect_right(starts, span.start) for span in spans]


def _kinds(groups: dict[str, list[str]]) -> dict[str, str]:
    return {word.casefold(): kind for kind, words in groups.items() for word in words}
