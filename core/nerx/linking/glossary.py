"""Candidate identifiers, and the search for the one that a name stands for."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from nerx.linking.language import Language, Name
from nerx.linking.relations import Relation, relate
from nerx.linking.vectors import WordVectors
from nerx.text.document import Span

_MARGIN = 0.05  # by which the best term's cosine must beat the next one's
_KIN_CREDIT = 0.15  # added to the cosine where the language calls two heads kindred


class Term(NamedTuple):
    text: str
    label: str
    identifier: str | None = None  # where it is not spelt from the text
    defined: bool = False  # else it only recurs in definitions, or in statements of scope


def extract_terms(texts: Iterable[tuple[str, list[Span]]], language: Language) -> list[Term]:
    """The names that tagged texts define, their synonyms, and the phrases that recur in them."""
    terms: dict[str, Term] = {}
    glosses: list[tuple[Span, Span]] = []
    uses: Counter[str] = Counter()
    for text, all_spans in texts:
        spans = [span for span in all_spans if span.label not in language.unchained]
        for span, following in pairwise([*spans, Span(len(text), len(text), "")]):
            if (name := language.name_of(span.text)).pronoun:
                continue
            uses[name.key] += 1
            defined = language.defines(text, span)
            if name.key not in terms or (defined and not terms[name.key].defined):
                terms[name.key] = Term(" ".join(span.text.split()), span.label, None, defined)
            between = text[span.end : following.start].strip()
            if between == "(" and text.startswith(")", following.end):
                glosses.append((span, following))
    for span, gloss in glosses:
        name, other = language.name_of(span.text), language.name_of(gloss.text)
        # Brackets may only narrow a term down. Then they hold a name with a life of its own.
        synonym = terms[name.key].defined and uses[other.key] == 1 and span.label == gloss.label
        if synonym or relate(other, name) == Relation.ABBREVIATION:
            terms[other.key] = Term(gloss.text, span.label, name.identifier, True)
    return [
        term
        for key, term in terms.items()
        if term.defined or (uses[key] > 1 and len(language.name_of(term.text).words) > 1)
    ]


class Glossary:
    def __init__(
        self, terms: list[Term], language: Language, vectors: WordVectors, similarity: float
    ) -> None:
        self.vectors, self.stopped, self.similarity = vectors, language.stopped, similarity
        self.by_key: dict[str, Term] = {}
        self.by_handle: dict[str, dict[Name, Term]] = defaultdict(dict)
        for term in sorted(terms, key=lambda term: not term.defined):  # the first one stays
            name = language.name_of(term.text)
            term = term._replace(identifier=term.identifier or name.identifier)
            if self.by_key.setdefault(name.key, term) is term:
                for handle in filter(None, (name.words[-1], name.kin, name.initials)):
                    self.by_handle[handle][name] = term
        self.match = lru_cache(maxsize=1 << 16)(self._match)

    def _match(self, name: Name, label: str) -> Term | None:
        """The term that a name spells, abbreviates or is most like, if any is like enough."""
        if term := self.by_key.get(name.key):
            return term if term.defined else term._replace(identifier=name.identifier)
        if name.key == name.initials:
            near = self.by_handle.get(name.key, {})
            terms = [term for other, term in near.items() if other.initials == name.key]
            # Two letters match by chance.
            return terms[0] if len(terms) == 1 and len(name.key) > 2 else None
        # Opposites have like vectors, so a term must also end in every word that the name has,
        # or differ from it only by a kindred head.
        cosines = {}
        for handle in (name.words[-1], name.kin) if len(name.words) > 1 else ():
            for other, term in self.by_handle.get(handle, {}).items():
                kin = relate(name, other) == Relation.KIN
                clipped = other.words[-len(name.words) :] == name.words
                if term.defined and term.label == label and (kin or clipped):
                    cosines[term] = self._cosine(name, other) + _KIN_CREDIT * kin
        best, runner_up, *_ = *sorted(cosines.values(), reverse=True), 0, 0
        if best >= max(self.similarity, runner_up + _MARGIN):
            return max(cosines, key=cosines.__getitem__)
        return None

    def _cosine(self, *names: Name) -> float:
        one, other = (
            self.vectors.mean(w for w in name.identifier.split("_") if w not in self.stopped)
            for name in names
        )
        return float(one @ other)
