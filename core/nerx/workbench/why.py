"""Why a phrase is, or is not, a hit."""

import difflib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import islice
from typing import Any, NamedTuple

import regex

from nerx.base.errors import NerxError
from nerx.gazetteers.entries import ANY_LABEL, Action
from nerx.models.backend import Evidence
from nerx.text.batch import Batch
from nerx.text.document import Doc, Span
from nerx.text.views import APART, SEVERED, letter_view
from nerx.workbench.choices import Choices
from nerx.workbench.findings import Finding
from nerx.workbench.scope import Scope
from nerx.workbench.verdicts import Hit, find_hits
from nerx.workbench.why_lists import list_findings
from nerx.workbench.why_model import model_findings
from nerx.workbench.why_rules import rule_findings
from nerx.workbench.wording import cite

MOST_PLACES = 200  # that are explained; the search stops there
_MOST_CUT = 5  # different words with the phrase inside
_CONTEXT = 30  # characters on either side
# Where a script without spaces may be cut.
_SYLLABLE = r"(?<!\p{InSC=Invisible_Stacker})(?=\p{L})(?=[\p{Line_Break=SA}\p{Line_Break=ID}])"


@dataclass
class Explanation:
    """Of one place, and of `repeats` further ones with the same causes."""

    doc: Doc
    span: Span
    findings: list[Finding]
    weights: list[Evidence] = field(default_factory=list)
    repeats: int = 0
    stopped: bool = False  # whether the search gave up before the end, so there may be more

    @property
    def excerpt(self) -> tuple[int, int]:
        """The offsets of the place with some whole words around it, on its own line."""
        text, start, end = self.doc.text, self.span.start, self.span.end
        left = regex.search(
            rf"(?r)(?:(?<!\w)|{_SYLLABLE})(?=\S).{{0,{_CONTEXT}}}\Z", text, endpos=start
        )
        right = regex.match(rf".{{0,{_CONTEXT}}}(?:(?!\w)|{_SYLLABLE})", text, pos=end)
        return left.start() if left else start, right.end() if right else end

    def record(self) -> dict[str, Any]:
        return {
            "id": self.doc.id,
            "start": self.span.start,
            "end": self.span.end,
            "text": self.span.text,
            "repeats": self.repeats,
            "findings": [finding._asdict() for finding in self.findings],
            "weights": [weight._asdict() for weight in self.weights],
        }


class _Place(NamedTuple):
    first: int  # tokens
    end: int
    cut: str = ""  # "starts" or "ends", where the phrase does so inside a token


def explain(scope: Scope, docs: Iterable[Doc], phrase: str) -> list[Explanation]:
    """Explain the places where the phrase stands, else those most like it, else itself alone."""
    view, seams = letter_view(scope.tagger.analyse([phrase]))
    if not view.text:
        raise NerxError("the phrase for --why is blank. Give it some words.")
    key, spaces, docs = view.text, int((seams == APART).sum()), list(docs)
    exact = regex.escape(key)
    similar = f"(?e)(?:{exact}){{e<={min(len(key) // 4, 3)}}}"
    for pattern, texts, notice in (
        (exact, docs, ""),
        (similar, docs, "the phrase is not in the text; this is the nearest that is"),
        (exact, [Doc(phrase, id="<phrase>")], "the phrase is not in the text, so it stands alone"),
    ):
        search = _Search(scope, key, spaces, regex.compile(pattern), pattern == exact)
        found = list(islice(search.explanations(texts), MOST_PLACES))
        if found := found if search.exact else _nearest(scope, key, found):
            for explanation in found if notice and docs else ():
                explanation.findings.insert(0, Finding("absent", notice))
            return _merged(found)
    return []


def _nearest(scope: Scope, key: str, found: list[Explanation]) -> list[Explanation]:
    keys = scope.keys([explanation.span.text for explanation in found])
    best = difflib.get_close_matches(key, keys, 1, cutoff=0.7)
    return [explanation for explanation, near in zip(found, keys, strict=True) if near in best]


@dataclass
class _Search:
    scope: Scope
    key: str
    spaces: int  # between the phrase's words
    pattern: "regex.Pattern[str]"
    exact: bool
    _hosts: set[str] = field(default_factory=set)  # the words that it was found inside

    def explanations(self, docs: list[Doc]) -> Iterator[Explanation]:
        hits: dict[int, list[Hit]] = {}
        for batch in self.scope.tagger.inspect(docs):
            if places := list(islice(self._places(batch), MOST_PLACES)):
                choices = Choices(self.scope.tagger, batch)
                for place in places:
                    position = int(batch.text_bounds.searchsorted(place.first, "right")) - 1
                    doc, shift = batch.docs[position][0], batch.piece(position).shift
                    if id(doc) not in hits:  # on the whole document, as later nodes may overrule
                        hits[id(doc)] = next(find_hits(self.scope, [doc])).hits
                    start, end = batch.starts[place.first], batch.ends[place.end - 1]
                    text = batch.text[start:end]
                    span = Span(int(start) + shift, int(end) + shift, "", text)
                    yield self._explained(choices, place, Explanation(doc, span, []), hits[id(doc)])
                hits = {id(doc): hits[id(doc)]}  # only the last document can go on

    def _places(self, batch: Batch) -> Iterator[_Place]:
        if not len(batch):
            return
        view, seams = letter_view(batch)
        seen = set()
        for match in self.pattern.finditer(view.text, overlapped=self.exact):
            start, stop = match.span()
            first = int(view.ends.searchsorted(start, "right"))
            end = int(view.starts.searchsorted(stop))
            cut = "starts" * int(view.starts[first] < start) or "ends" * int(
                view.ends[end - 1] > stop
            )
            inside = seams[start + 1 : stop]
            by_chance = cut and (inside >= APART).sum() > self.spaces  # "saw" in "is a wall"
            bounds = batch.text_bounds
            one_text = SEVERED not in inside or bounds[bounds.searchsorted(first, "right")] >= end
            if not one_text or by_chance or (first, end) in seen:
                continue
            seen.add((first, end))
            if not (cut and self.exact):
                yield _Place(first, end)
            elif len(self._hosts) < _MOST_CUT and batch.mention(first, end) not in self._hosts:
                self._hosts.add(batch.mention(first, end))
                yield _Place(first, end, cut)

    def _explained(
        self, choices: Choices, place: _Place, result: Explanation, hits: list[Hit]
    ) -> Explanation:
        (first, end, cut), span, findings = place, result.span, result.findings
        if cut:
            token = first if cut == "starts" else end - 1
            word, extent = choices.batch.mention(token, token + 1), choices.extent(token, token + 1)
            cause = f"it {cut} inside the token at {extent}, and hits are whole tokens: '{word}'"
            findings.append(Finding("inside a token", cause))
        for hit in hits:
            if (hit.span.start, hit.span.end) == (span.start, span.end):
                findings += _fate(hit)
            elif hit.span.start < span.end and span.start < hit.span.end and not hit.lost_to:
                name = f"{hit.span.label} {hit.span.start}-{hit.span.end} ({cite(hit.entry)})"
                findings.append(Finding("overlaps", f"the hit {name}: '{hit.span.text}'"))
        own = self.scope.hits(choices.batch)
        fired = set(own.entries[(own.starts == first) & (own.ends == end)].tolist())
        for entry in map(choices.entries.__getitem__, sorted(fired)):
            if entry.action == Action.ban:
                label = "every label" if entry.label == ANY_LABEL else entry.label
                findings.append(Finding("ban", f"{cite(entry)} bans {label} here"))
        key = self.key if cut else None
        listed = list(list_findings(self.scope, choices.batch, first, end, fired, key))
        answered = bool(fired) or any(f.kind not in ("not listed", "nearest") for f in listed)
        findings += listed
        findings += rule_findings(self.scope, choices.batch, first, end, fired, answered)
        if choices.model and not cut:
            verdict, result.weights = model_findings(choices, first, end)
            findings += verdict
        return result


def _fate(hit: Hit) -> Iterator[Finding]:
    name = f"{hit.span.label}, a {hit.entry.action.name} ({cite(hit.entry)})"
    if hit.under:  # a feature is never removed; only one can be drawn
        yield Finding("hit", f"{name}, under the hit at {hit.under}")
    else:
        yield Finding("lost", f"{name}: {hit.lost_to}") if hit.lost_to else Finding("hit", name)
    if hit.overruled:
        yield Finding("overruled", hit.overruled)


def _merged(explanations: list[Explanation]) -> list[Explanation]:
    """Places that differ only in their offsets and probabilities are told once."""
    distinct: dict[tuple[str, ...], Explanation] = {}
    for explanation in explanations:
        key = (regex.sub(r"\b\d+[-.]\d+\b", "", finding.cause) for finding in explanation.findings)
        kept = distinct.setdefault(tuple(key), explanation)
        kept.repeats += kept is not explanation
        kept.stopped = len(explanations) == MOST_PLACES
    return sorted(distinct.values(), key=lambda kept: kept.findings[0].kind == "inside a token")
