"""Grouping short documents into batches, and cutting long ones between sentences."""

from bisect import bisect_left
from collections.abc import Callable, Iterable, Iterator

from nerx.text.batch import Batch
from nerx.text.document import Doc

BATCH_CHARACTERS = 100_000
_LOOK_BACK = 5_000
_PER_DOCUMENT = 20  # so that empty documents fill a batch too

Chunk = tuple[Doc, int, int]  # a document, and the start and end of a part of its text


def batched(docs: Iterable[Doc], analyse: Callable[[str], Batch]) -> Iterator[list[Chunk]]:
    """Where a document is cut depends on it alone, so that batching changes no result."""
    chunks: list[Chunk] = []
    size = 0
    for doc in docs:
        start = 0
        while True:
            end = len(doc.text)
            if end - start > BATCH_CHARACTERS:
                end = _cut(doc, start + BATCH_CHARACTERS, analyse)
            chunks.append((doc, start, end))
            size += end - start + _PER_DOCUMENT
            if size >= BATCH_CHARACTERS - _LOOK_BACK:
                yield chunks
                chunks, size = [], 0
            if (start := end) == len(doc.text):
                break
    if chunks:
        yield chunks


def _cut(doc: Doc, limit: int, analyse: Callable[[str], Batch]) -> int:
    """The last sentence start before `limit`, or failing that the last token's."""
    begin = limit - _LOOK_BACK
    tail = analyse(doc.text[begin:limit])
    sentences = tail.sentence_bounds[1:-1]
    # The last line may seem short only because the limit cuts it.
    token = sentences[-2:][0] if len(sentences) else len(tail) - 1
    cut = begin + int(tail.starts[token]) if token > 0 else limit
    low, high = (bisect_left(doc.spans, at, key=lambda s: s.start) for at in (begin + 1, cut))
    return next((span.start for span in doc.spans[low:high] if cut < span.end), cut)
