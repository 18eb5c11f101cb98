"""English names and the CFR's clauses, for the linking nodes."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from nerx.plugin import Doc, Encodings, Language, Name, Scope, Section, Span, read_gazetteer
from nerx_osha.english import singular, stem
from nerx_osha.structure import outline

_ASIDE = re.compile(r"\([^()]*\)(?=.)|\(e?s\)?$|['’]s?(?!\w)|\.(?=\w\b)")
_WORD = re.compile(r"[^\W_]+")
_ABBREVIATION = re.compile(r"([A-Z]{2,7})['’]?s?")
_STARTS_CLAUSE = re.compile(r"(?:[\r\n]\s*|\(\s?\w+\s?\)\s|tions\.\s)[“\"]?\Z")
_DEFINITION = re.compile(
    r"[”\"]?(?:\s\([^()]{1,80}\))?,?\s?(?:means\b|refers\b|is\s|are\s|—|\.\s(?:An?|Any|The)\s(?![^.]*\b(?:shall|must|apply)\b))"
)
_UNSPELT = {"of", "and", "for", "the"}


@dataclass
class English(Language):
    """Knows plurals, abbreviations and synonyms, and that a subclause stands under its parents."""

    synonyms: Path | None = None  # a gazetteer whose labels are SAME, HEAD and KIN

    def read(self, encodings: Encodings) -> Mapping[str, Section]:
        defaults = {"action": "feature", "case": "ignore"}
        entries = read_gazetteer(self.synonyms, encodings, defaults) if self.synonyms else []
        self._same = {_key(_words(e.term)): e.identifier for e in entries if e.label == "SAME"}
        self._heads = {stem(e.term): e.identifier or "" for e in entries if e.label == "HEAD"}
        self._kin = {stem(e.term): e.identifier or "" for e in entries if e.label == "KIN"}
        return super().read(encodings)

    def describe(self, mention: str) -> Name:
        written = _words(mention)
        if kind := self.pronoun_kinds.get(" ".join(written)):
            return Name("_".join(written), (kind,), kind, pronoun=kind)
        if short := _ABBREVIATION.fullmatch(mention):
            letters = short[1].lower()
            return Name(letters, (letters,), letters, "", letters, mention != short[1])
        at = written.index("of") - 1 if "of" in written[1:] else len(written) - 1
        head = singular(written[at])
        plural, written[at] = head != written[at], head
        if same := self._same.get(_key(written)):
            written, at = same.split("_"), same.count("_")
        modifiers = [stem(w) for w in written[at + 1 :] + written[:at] if w not in self.stopped]
        words = (*modifiers, stem(written[at]))
        # "Guardrail system" is akin to "guardrail", and "work zone" to "work area".
        general = self._kin.get(words[-1]) if modifiers else None
        key = _key((*modifiers, self._heads.get(words[-1], words[-1])) if modifiers else words)
        kin = key if general is None else _key((*modifiers, general))
        initials = "".join(word[0] for word in written if word not in _UNSPELT)
        return Name("_".join(written), words, key, kin, initials * (len(initials) > 1), plural)

    def defines(self, text: str, span: Span) -> bool:
        before = text[max(span.start - 12, 0) : span.start]
        if not _STARTS_CLAUSE.search("\n" * (span.start < 12) + before):
            return False
        return bool(_DEFINITION.match(text, span.end))

    def scopes(self, doc: Doc) -> list[Scope]:
        paragraphs = outline(doc)
        ends = [len(doc.text)] * len(paragraphs)
        open_ones: list[int] = []
        for number, paragraph in enumerate(paragraphs):
            while open_ones and paragraphs[open_ones[-1]].depth >= paragraph.depth:
                ends[open_ones.pop()] = paragraph.start
            open_ones.append(number)
        return [
            Scope(p.start, p.body, end, p.depth == 0)
            for p, end in zip(paragraphs, ends, strict=True)
        ]


def _words(mention: str) -> list[str]:
    return _WORD.findall(_ASIDE.sub("", mention.casefold())) or [mention]


def _key(words: list[str] | tuple[str, ...]) -> str:
    """The same however the words are spaced."""
    return stem("".join(words))
