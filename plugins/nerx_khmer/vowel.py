"""The sign ៈ is a vowel in names such as វឌ្ឍនៈ, and is also typed for a colon."""

import re
from itertools import zip_longest

from nerx.plugin import Doc, DocumentNode, Span

_AFTER_CONSONANT = re.compile("(?<=[\u1780-\u17a2\u17c9\u17ca])\u200b*\u17c8")


class FinalVowel(DocumentNode):
    """Gives a name the ៈ that follows it, except in a dateline such as ភ្នំពេញៈ."""

    def annotate(self, doc: Doc) -> None:
        if "\u17c8" in doc.text:
            for span, following in zip_longest(doc.spans, doc.spans[1:]):
                limit = following.start if following else len(doc.text)
                vowel = _AFTER_CONSONANT.match(doc.text, span.end, limit)
                if vowel and not _is_dateline(span, doc.text):
                    span.end, span.text = vowel.end(), span.text + vowel[0]


def _is_dateline(span: Span, text: str) -> bool:
    """A place with no letter before it in its line or sentence."""
    before = (text[at] for at in reversed(range(span.start)))
    nearest = next((char for char in before if char.isalpha() or char in "\n\r។៕"), "")
    return span.label == "LOC" and not nearest.isalpha()
