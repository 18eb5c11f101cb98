"""Candidate identifiers, and the search for the one that a name stands for."""

from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from nerx.linking.candidates import Relation, relate
from nerx.linking.language import Language, Name
from nerx.text.document import Span

_MARGIN = 0.05  # by which the best term's cosine must beat the next one's


class Term(NamedTuple):
    text: str
    label: str
    identifier: str | None = None  # where it is not spelt from the text
    defined: bool = False  # else it only occurs in a definition, or in a statement of scope


def extract_terms(texts: Iterable[tuple[str, list[Span]]], language: Language) -> list[Term]:
    """The names in tagged texts. A name in brackets behind a defined one is its synonym."""
    terms: dict[str, Term] = {}
    for text, spans in texts:
        spans = [span for span in spans if span.label not in language.unchained]
        for span, following in pairwise([*spans, Span(len(text), len(text), "")]):
            name = language.name_of(span.text)
            if name.pronoun:
                continue
            defined = language.defines(text, span)
            if name.identifier not in terms or (defined and not terms[name.identifier].defined):
                terms[name.identifier] = Term(
                    " ".join(span.text.split()), span.label, None, defined
                )
            if text[span.end : following.start].strip() == "(" and text.startswith(
                ")", following.end
            ):
                other = language.name_of(following.text)
                if defined or relate(other, name) == Relation.ABBREVIATION:
                    terms[other.identifier] = Term(
                        following.text, span.label, name.identifier, True
                    )
    return list(terms.values())


class Glossary:
    def __init__(self, terms: list[Term], language: Language, similarity: float) -> None:
        self.vectors, self.stopped, self.similarity = (
            language.word_vectors,
            language.stopped,
            similarity,
        )
        self.by_key: dict[str, Term] = {}
        self.by_handle: dict[str, dict[Name, Term]] = defaultdict(dict)
        for term in sorted(terms, key=lambda term: not term.defined):  # the first one stays
            name = language.name_of(term.text)
            term = term._replace(identifier=term.identifier or name.identifier)
            self.by_key.setdefault(name.key, term)
            for handle in (name.words[-1], name.kin, name.initials) if term.defined else ():
                self.by_handle[handle].setdefault(name, term)
        self.match = lru_cache(maxsize=1 << 16)(self._match)

    def spelt(self, name: Name, label: str) -> Term | None:
        """The term that this name spells or abbreviates, in whatever way."""
        if name.key in self.by_key:
            return self.by_key[name.key]
        if name.key == name.initials and len(name.key) > 2:
            terms = [
                t for n, t in self.by_handle.get(name.key, {}).items() if n.initials == name.key
            ]
            return terms[0] if len(terms) == 1 else None
        return None

    def _match(self, name: Name, label: str) -> Term | None:
        if term := self.spelt(name, label):
            return term
        # Opposites have like vectors, so a term must also have every modifier that the name has.
        handles = (name.words[-1], name.kin) if len(name.words) > 1 else ()
        cosines = {
            term: self._cosine(name, other)
            for handle in filter(None, handles)
            for other, term in self.by_handle.get(handle, {}).items()
            if term.label == label and relate(name, other) in (Relation.SHORTER, Relation.KIN)
        }
        best, runner_up, *_ = *sorted(cosines.values(), reverse=True), 0, 0
        if best >= max(self.similarity, runner_up + _MARGIN):
            return max(cosines, key=cosines.__getitem__)
        return None

    def _cosine(self, *names: Name) -> float:
        one, other = (
            self.vectors.mean(
                word for word in name.identifier.split("_") if word not in self.stopped
            )
            for name in names
        )
        return float(one @ other)
