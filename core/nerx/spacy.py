"""Importing this gives spaCy the pipeline component "nerx"."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import tee
from typing import Any

from spacy.language import Language
from spacy.tokens import Doc as SpacyDoc
from spacy.tokens import Span as SpacySpan
from spacy.util import filter_spans

from nerx.graph.loading import load
from nerx.graph.tagger import Tagger
from nerx.text.document import Doc

SpacySpan.set_extension("nerx", default=None, force=True)


@dataclass
class Component:
    """A span grows to whole spaCy tokens. `span._.nerx` has its own record, with exact offsets."""

    tagger: Tagger
    spans_key: str | None

    def __call__(self, doc: SpacyDoc) -> SpacyDoc:
        return self._annotate(doc, self.tagger(doc.text))

    def pipe(self, docs: Iterable[SpacyDoc], batch_size: int = 0) -> Iterator[SpacyDoc]:
        docs, copies = tee(docs)
        return map(self._annotate, docs, self.tagger.pipe(doc.text for doc in copies))

    def _annotate(self, doc: SpacyDoc, tagged: Doc) -> SpacyDoc:
        spans = []
        for span in tagged.spans:
            found = doc.char_span(
                span.start, span.end, span.label, span.identifier or "", alignment_mode="expand"
            )
            if found:
                found._.nerx = span.record()
                spans.append(found)
        if self.spans_key:
            doc.spans[self.spans_key] = spans
        else:
            taken = {token.i for span in spans for token in span}
            earlier = [span for span in doc.ents if taken.isdisjoint(range(span.start, span.end))]
            doc.set_ents(filter_spans([*spans, *earlier]))
        return doc


@Language.factory("nerx", default_config={"plugin": None, "spans_key": None, "options": {}})
def make_component(
    nlp: Language, name: str, plugin: str | None, spans_key: str | None, options: dict[str, Any]
) -> Component:
    """`options` go to `nerx.load`. Without `spans_key`, spans go to `doc.ents`."""
    return Component(load(plugin, **options), spans_key)
