"""A tagged document in the terminal."""

from dataclasses import dataclass

from nerx.formats.writers import Writer
from nerx.reports.terminal import plain, rendered, table
from nerx.text.document import Doc


@dataclass
class TableWriter(Writer):
    colour: bool = False

    def render(self, doc: Doc) -> str:
        spans = table("Label", ">Start", ">End", ">Score", "Source", "Text", title=str(doc.id))
        for span in doc.spans:
            score = "" if span.score is None else f"{span.score:.2f}"
            spans.add_row(
                *map(plain, (span.label, span.start, span.end, score, span.source, span.text))
            )
        return rendered(spans, "", colour=self.colour)
