"""The unlabelled news as sentences, and the labels that a teacher model gave them."""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path

import msgspec

from nerx import Doc, Span
from nerx.plugin import Encodings, read_lines

TEACHER_LABELS = Path(__file__).with_name("news_labels.tsv")
_SENTENCE = re.compile("[^\n។៕]+[។៕]*")
_SHINGLE = 20  # characters


def plain(text: str) -> str:
    return text.replace("\u200b", "").strip()


def shingles(text: str) -> set[str]:
    letters = "".join(plain(text).split())
    return {letters[at : at + _SHINGLE] for at in range(max(len(letters) - _SHINGLE, 0) + 1)}


def news_sentences(path: Path, train: Iterable[Doc], held_out: Iterable[Doc]) -> Iterator[Doc]:
    """Each new sentence that is no near copy of a held-out one. Its id is article:number."""
    seen = {"", *(plain(doc.text) for doc in train)}
    forbidden = {shingle for doc in held_out for shingle in shingles(doc.text)}
    for article in map(msgspec.json.decode, read_lines(path, Encodings())):
        for number, text in enumerate(map(plain, _SENTENCE.findall(article["text"]))):
            own = shingles(text)
            if text not in seen and 2 * len(own & forbidden) < len(own):
                seen.add(text)
                fields = {"document": f"news.{article['id']}"}
                yield Doc(text, [], f"{article['id']}:{number}", fields)


def with_teacher_labels(sentences: Iterable[Doc]) -> Iterator[Doc]:
    """The sentences that the table lists. A line is an id, then start-end-label for each span."""
    rows = map(str.split, read_lines(TEACHER_LABELS, Encodings()))
    table = {name: spans for name, *spans in rows}
    for doc in sentences:
        if doc.id in table:
            cells = (span.split("-") for span in table[doc.id])
            spans = [Span(int(start), int(end), label) for start, end, label in cells]
            yield Doc(doc.text, spans, doc.id, doc.fields)
