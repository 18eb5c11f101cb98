"""What the rankers learn from a labelled corpus."""

from collections import Counter, defaultdict
from collections.abc import Sequence

import numpy as np

from nerx.linking.candidates import noun_candidates
from nerx.linking.language import Language
from nerx.linking.mentions import Kind, Mentions, rows
from nerx.linking.nouns import name_evidence, repeat_evidence
from nerx.linking.pronouns import antecedents, pronoun_evidence
from nerx.linking.ranker import VALUES, Examples
from nerx.text.document import Doc, Span

Things = frozenset[str | int | None]  # what a mention stands for; empty outside chains
_LEAST_HEAD_COUNT = 8


def vocabulary(docs: Sequence[Doc], language: Language) -> list[str]:
    """The kinds of words, the labels, the column's values and the commonest heads."""
    spans = [span for doc in docs for span in doc.spans if span.label not in language.unchained]
    heads = Counter(" " + language.name_of(span.text).words[-1] for span in spans)
    column = language.column
    tags = Counter(f"={tag}" for doc in docs if column for tag in doc.column(column))
    values = [
        *(kind.name.lower() for kind in Kind),
        *language.function_words,
        *sorted({span.label for span in spans}),
        *(f" {kind}" for kind in language.pronouns),
        *(tag for tag, _ in tags.most_common(VALUES // 4)),
        *(head for head, count in heads.most_common() if count >= _LEAST_HEAD_COUNT),
    ]
    return list(dict.fromkeys(values))[:VALUES]


def things_of(span: Span) -> Things:
    """By its identifiers, or else by its chain."""
    own = span.identifier or span.chain
    return frozenset(span.identifiers or (() if own is None else (own,)))


def lessons(m: Mentions, language: Language) -> dict[str, Examples]:
    """One document's examples for each ranker."""
    things = list(map(things_of, m.spans))
    meant = _meant_keys(m, things, language)
    others, repeats = noun_candidates(m)
    own = np.array([key == name.key for key, name in zip(meant, m.names, strict=True)])
    plain = repeats.where((repeats.earlier > 0) & own[repeats.mentions] & own[repeats.others])
    pairs = antecedents(m, m.labelled(language.people))
    return {
        "names": Examples(
            name_evidence(m, others, repeats, language.word_vectors),
            others.mentions,
            [meant[i] == m.names[j].key for i, j in rows(others[:2])],
        ),
        "repeats": Examples(
            repeat_evidence(m, plain),
            plain.mentions,
            [bool(things[i]) and things[i] == things[j] for i, j in rows(plain[:2])],
        ),
        "pronouns": Examples(
            pronoun_evidence(m, pairs),
            pairs.mentions,
            [
                all(listed := things[first : last + 1]) and things[i] == frozenset().union(*listed)
                for i, first, last in rows(pairs)
            ],
        ),
    }


def _meant_keys(m: Mentions, things: list[Things], language: Language) -> list[str]:
    """The name that each mention stands for: its identifier's, or else its chain's fullest."""
    keys = defaultdict(list)
    for thing, name in zip(things, m.names, strict=True):
        if thing and not name.pronoun:
            keys[thing].append(name.key)
    meant = []
    for span, thing, name in zip(m.spans, things, m.names, strict=True):
        spelt = (span.identifier or span.text).partition("#")[0].replace("_", " ")
        key = language.name_of(spelt).key
        meant.append(key if key in keys[thing] else max(keys[thing], key=len, default=name.key))
    return meant
