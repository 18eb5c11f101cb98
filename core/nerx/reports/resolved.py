"""The text with identifiers put in."""

from nerx.formats.writers import Writer
from nerx.reports.blocks import Marked
from nerx.reports.terminal import printable
from nerx.text.document import Doc


class ResolvedWriter(Writer):
    """Each mention that has an identifier gives way to it. Several are joined by " + "."""

    def render(self, doc: Doc) -> str:
        text = "".join(
            (span and (" + ".join(span.identifiers or ()) or span.identifier)) or piece
            for piece, span in Marked(doc.text, doc.spans).pieces()
        )
        return printable(text).removesuffix("\n") + "\n"
