"""The node that replaces a chain's own name by the term that a glossary has for it."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import Path

from nerx.base.files import Encodings, read_text
from nerx.base.yamlfile import Section
from nerx.gazetteers.reader import read_gazetteer
from nerx.linking.chains import number_chains
from nerx.linking.glossary import Glossary, Term, extract_terms
from nerx.linking.language import Language, Name
from nerx.linking.vectors import WordVectors
from nerx.text.document import Doc, Span
from nerx.text.nodes import DocumentNode, Setup


@dataclass
class Identifiers(DocumentNode):
    """Gives each mention a canonical name, and vague mentions the label of their chain."""

    terms: list[Path] = field(default_factory=list)  # gazetteers; a synonym has an `id`
    sources: list[Path] = field(default_factory=list)  # texts, whose mentions become terms
    vectors: Path | None = None  # instead of the language's
    similarity: float = 0.8  # the least cosine between a name and a term that differs from it
    vague: list[str] = field(default_factory=list)  # labels that an identifier may correct
    singletons: bool = True  # whether mentions outside chains get an identifier too

    def read(self, encodings: Encodings) -> Mapping[str, Section]:
        defaults = {"action": "feature", "case": "ignore"}
        self.listed = [
            Term(entry.term, entry.label, entry.identifier, entry.priority >= 0)
            for path in self.terms
            for entry in read_gazetteer(path, encodings, defaults)
        ]
        self.texts = [read_text(path, encodings) for path in self.sources]
        self.own_vectors = self.vectors and WordVectors.load(self.vectors)
        return {}

    def needs(self) -> Iterable[str]:
        return ("chains", "language")

    def gives(self) -> Iterable[str]:
        return ("identifiers",)

    def prepare(self, setup: Setup) -> None:
        self.language = language = setup.find(Language)[0]
        self.given = {entry.identifier for entry in setup.entries if entry.identifier}
        found = setup.analyse(self.texts, "spans").spans if self.texts else []
        terms = [*extract_terms(zip(self.texts, found, strict=True), language), *self.listed]
        vectors = self.own_vectors or language.word_vectors
        self.glossary = Glossary(terms, language, vectors, self.similarity)

    def annotate(self, doc: Doc) -> None:
        name_of, unchained = self.language.name_of, self.language.unchained
        spans = [span for span in doc.spans if span.label not in unchained]
        things: dict[object, list[Span]] = defaultdict(list)
        singles = []
        for span in spans:
            if span.identifier:
                things[span.chain or span.identifier].append(span)
            elif not (name := name_of(span.text)).pronoun:
                singles.append((span, name.identifier, self._look_up(name, span.label, [span])))
        renamed = {thing[0].identifier: self._rename(thing) for thing in things.values()}
        for span in spans:
            if span.identifiers:
                span.identifiers = [*dict.fromkeys(renamed.get(i) or i for i in span.identifiers)]

        # Names that the glossary has made one are one chain. Other repeats stay as they were.
        merged = {new for old, new in renamed.items() if new != old}
        merged |= {new for _, old, new in singles if new != old}
        for span, _, identifier in singles:
            if identifier in merged:
                span.identifier = identifier
        if merged:
            number_chains(spans, self.language.units(doc, spans))
        for span, _, identifier in singles if self.singletons else ():
            span.identifier = identifier

    def _rename(self, chain: list[Span]) -> str | None:
        """Unless a user's gazetteer or rule named the chain."""
        name_of, identifier = self.language.name_of, chain[0].identifier
        nouns = [span for span in chain if not name_of(span.text).pronoun]
        own = next((s for s in nouns if name_of(s.text).identifier == identifier), None)
        if own and identifier not in self.given:
            labels = (span.label for span in (own, *nouns) if span.label not in self.vague)
            identifier = self._look_up(name_of(own.text), next(labels, own.label), nouns)
            for span in chain:
                span.identifier = identifier
        return identifier

    def _look_up(self, name: Name, label: str, spans: list[Span]) -> str:
        """The identifier for a name. Its vague spans take `label`, or else the term's."""
        term = self.glossary.match(name, label)
        identifier = (term and term.identifier) or name.identifier
        if term and identifier != name.identifier and label in self.vague:
            label = term.label
        for span in spans:
            if span.label in self.vague and span.label != label:
                span.label, span.score, span.source = label, None, self.name
        return identifier
