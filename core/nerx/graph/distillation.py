"""A teacher labels raw text, for a faster model to learn from."""

from bisect import bisect_left
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from itertools import groupby, pairwise
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from nerx.base.errors import NerxError, log, unknown
from nerx.graph.host import Host
from nerx.graph.loading import recipe
from nerx.graph.tagger import Tagger
from nerx.text.document import Doc
from nerx.text.nodes import Progress

_PHRASE = 8  # tokens


class _Sentence(NamedTuple):
    start: int
    end: int
    words: tuple[str, ...]


def load_teacher(name: str) -> Tagger:
    """From a model folder, a graph file, `plugin` or `plugin:profile`."""
    host, (plugin, _, profile) = Host(), name.partition(":")
    if Path(name).is_file():
        return recipe(graph=name).load()
    if Path(name).is_dir():
        return recipe(model=name).load()
    if plugin not in host.names:
        cause = unknown("plugin", plugin, host.names)
        raise NerxError(f"the teacher '{name}' is no model folder or graph file, and an {cause}")
    return recipe(plugin, profile or None, host=host).load()


def agree_on_labels(
    taught: Iterable[str],
    corpus: Sequence[Doc],
    rename: Mapping[str, str],
    wanted: Collection[str] | None,
) -> dict[str, str]:
    """The pupil's name for each label of the teacher that it is to learn.

    Where only one side has a label, the other would teach that its mentions are no entities.
    """
    names = {label: rename.get(label, label) for label in taught}
    own = {span.label for doc in corpus for span in doc.spans}
    if missing := sorted(own - set(names.values())):
        raise NerxError(
            f"the corpus has {', '.join(missing)}, which the teacher ({', '.join(names)}) would "
            "teach the model to overlook. Rename with --map, choose with --labels, or name "
            "another teacher."
        )
    kept = (own or set(wanted or names.values())) - {"", "O"}
    if own and not wanted and (extra := sorted(set(names.values()) - {*kept, "", "O"})):
        log.info("The teacher's %s is left out, as the corpus has none.", ", ".join(extra))
    return {label: name for label, name in names.items() if name in kept}


def teach(
    teacher: Tagger,
    texts: Iterable[str | Doc],
    held_out: Sequence[Doc] = (),
    progress: Progress = lambda *_: None,
    labels: Mapping[str, str] | None = None,
) -> list[Doc]:
    """The texts with the teacher's spans, without repeated sentences or those of `held_out`.

    A sentence counts as held out if half of its phrases are, so that a near copy cannot leak.
    If `labels` is given, it renames the teacher's labels, and the others are dropped.
    """
    known: set[int] = set()
    for chunks in teacher.chunks(held_out):
        batch = teacher.analyse([doc.text[start:end] for doc, start, end in chunks], "sentences")
        norms = [word.norm for word in batch.words()]
        for tokens in batch.sentences():
            known.update(_phrases(tuple(norms[tokens])))
    seen: set[int] = set()

    def is_new(sentence: _Sentence) -> bool:
        phrases, repeated = _phrases(sentence.words), hash(sentence.words) in seen
        seen.add(hash(sentence.words))
        return not repeated and 2 * sum(phrase in known for phrase in phrases) < len(phrases)

    lessons = []
    for done, doc in enumerate(teacher.pipe(texts), 1):
        if labels is not None:
            doc.spans = [replace(s, label=labels[s.label]) for s in doc.spans if s.label in labels]
        for new, run in groupby(_sentences(doc), is_new):
            if new:
                sentences = list(run)
                lessons.append(_excerpt(doc, sentences[0].start, sentences[-1].end))
        progress("Labelling", done, None)
    return lessons


def _phrases(words: tuple[str, ...]) -> list[int]:
    return [hash(words[at : at + _PHRASE]) for at in range(max(len(words) - _PHRASE, 0) + 1)]


def _sentences(doc: Doc) -> Iterator[_Sentence]:
    """A sentence break inside a span does not count."""
    tokens, starts = doc.tokens, [span.start for span in doc.spans]

    def is_inside_span(offset: int) -> bool:
        return (before := bisect_left(starts, offset)) > 0 and doc.spans[before - 1].end > offset

    firsts = [i for i, t in enumerate(tokens) if t.starts_sentence and not is_inside_span(t.start)]
    for first, end in pairwise([*firsts, len(tokens)]):
        words = tuple(token.norm for token in tokens[first:end])
        yield _Sentence(tokens[first].start, tokens[end - 1].end, words)


def _excerpt(doc: Doc, start: int, end: int) -> Doc:
    low, high = (bisect_left(doc.spans, at, key=lambda span: span.start) for at in (start, end))
    spans = [replace(s, start=s.start - start, end=s.end - start) for s in doc.spans[low:high]]
    return Doc(doc.text[start:end], spans, doc.id, doc.fields, origin=doc.origin)
