"""What speaks for a link between two noun phrases."""

import numpy as np

from nerx.base.arrays import Bools, Ints
from nerx.linking.candidates import Candidates
from nerx.linking.mentions import Kind, Mentions, numbered
from nerx.linking.ranker import Evidence, capped, distance, places
from nerx.linking.relations import Relation
from nerx.linking.vectors import WordVectors

_LIKENESS = np.array([0.1, 0.25, 0.4, 0.55, 0.7, 0.85])


def repeat_evidence(m: Mentions, pairs: Candidates) -> Evidence:
    """For whether a name means the same thing again, as "employer" does and "use" may not."""
    return _shared(m, pairs) | {"length": capped(m.lengths[pairs.mentions])}


def name_evidence(
    m: Mentions, pairs: Candidates, repeats: Candidates, vectors: WordVectors
) -> Evidence:
    """For whether a mention stands for another name, as "the net" does for "safety net"."""
    i, j, relations = pairs[:3]
    own_earlier, own_later, own_last, own_titled = np.zeros((4, len(m)), np.int64)
    own_earlier[repeats.mentions], own_later[repeats.mentions] = repeats.earlier, repeats.later
    own_last[repeats.mentions], own_titled[repeats.mentions] = repeats.others, repeats.titled
    shorter = relations == Relation.SHORTER
    fuller = np.bincount(i[shorter & (j < i)], minlength=len(m))
    titled = np.bincount(i[shorter & pairs.titled], minlength=len(m))
    longer = np.where(shorter, j, i)
    heads = {name.words[-1] for name in m.distinct}
    topical = m.by_name(len(n.words) > 1 and n.words[0] in heads for n in m.distinct)
    nearest = np.abs(i - j) + len(m) * (j > i)
    crossed = {
        "alone": 0 * i,
        "direction": pairs.titled * 2 + (j > i),
        "nearer rivals": capped(places(i * 16 + relations, nearest)) * 2 + (j > i),
        "lengths": capped(m.lengths[i] - 1, 2) * 4 + capped(m.lengths[j] - m.lengths[i]),
        "fuller names": capped(fuller[i], 2) * 2 + (titled[i] > 0),
        "determiner": _determiner(m, i) * 2 + (j > i),
        "its determiner": _determiner(m, j) * 2 + (j > i),
        "earlier counts": capped(own_earlier[i]) * 4 + capped(pairs.earlier),
        "later counts": capped(own_later[i]) * 4 + capped(pairs.later),
        "own name is nearer": (own_earlier[i] > 0) * (1 + (own_last[i] > j) + 2 * own_titled[i]),
        "determiner of own name": (own_earlier[i] > 0) * (1 + _determiner(m, own_last[i])),
        "reach": distance(i, j) * 2 + (j > i),
        "numbers": m.plural[i] * 2 + m.plural[j],
        "owners": _owners(m, i, j),
        "headings": m.in_heading[i] * 2 + m.in_heading[j],
        "topical": topical[longer],
    }
    return {
        **_shared(m, pairs),
        **{f"relation, {name}": relations * 24 + values for name, values in crossed.items()},
        "same label": m.labels[i] == m.labels[j],
        "compound": _compounded(m, i, j),
        "own first word": m.opener[i] * (relations == Relation.LONGER),
        "own modifier": m.modifier[i] * (relations == Relation.LONGER),
        "its first word": m.opener[j] * shorter,
        "its modifier": m.modifier[j] * shorter,
        "likeness": _likeness(m, pairs, vectors),
    }


def sure_names(
    m: Mentions, pairs: Candidates, repeats: Candidates, headed: Bools, people: Bools
) -> Bools:
    """The links that need no ranker, except to choose among them."""
    i, j, relations = pairs[:3]
    bare = ((m.lengths == 1) & ~m.owned)[i]
    new = np.bincount(repeats.mentions, repeats.earlier, len(m))[i] == 0
    described = (m.after[i] == Kind.RELATIVE) | (m.after[i] > max(Kind))

    kinds = pairs.titled & (relations == Relation.SHORTER)
    only_kind = kinds & (np.bincount(i[kinds], minlength=len(m))[i] == 1)
    under_heading = only_kind & bare & headed[i] & (m.before[i] != Kind.OTHER)
    # "Such level" needs an antecedent. "The person making the test" is named in what follows.
    near = np.abs(m.sentences[i] - m.sentences[j]) <= 1
    closed = (m.after[i] != Kind.AS) & (m.after[i] != Kind.CLAUSE) & (m.after[i] != Kind.RELATIVE)
    pointing = (m.before[i] == Kind.SUCH) & (j < i) & closed
    unnamed = np.bincount(i[j < i], minlength=len(m))[i] == 0
    bridging = (
        (m.before[i] == Kind.THE)
        & people[i]
        & described
        & unnamed
        & (relations == Relation.SHORTER)
    )
    stated = (relations == Relation.ABBREVIATION) | (relations == Relation.FORWARD)
    inferred = bare & new & near & (pointing | bridging)
    return stated | under_heading | inferred | _compounded(m, i, j)  # type: ignore[no-any-return]


def sure_repeats(m: Mentions, pairs: Candidates) -> Bools:
    """Nobody respells a vague word, so two spellings of one name are one thing."""
    i, j = pairs.mentions, pairs.others
    spellings = m.by_name(numbered(name.identifier for name in m.distinct))
    return np.asarray((spellings[i] != spellings[j]) & (m.labels[i] == m.labels[j]))


def _shared(m: Mentions, pairs: Candidates) -> dict[str, Ints]:
    i, j = pairs.mentions, pairs.others
    keys = np.concatenate(([-1], m.keys, [-2]))
    return {
        "head": m.known_heads[i],
        "label": m.labels[i],
        "word before": m.before[i],
        "word before determiners": m.lead[i],
        "word after": m.after[i],
        "its word before": m.before[j],
        "its word before determiners": m.lead[j],
        "its word after": m.after[j],
        "distance": distance(i, j),
        "sentences apart": capped(m.sentences[i] - m.sentences[j], 4),
        "clause": (m.scopes[i] == m.scopes[j]) * 1 + (m.scope_ends[j] > m.starts[i]),
        "counts": capped(pairs.earlier) * 4 + capped(pairs.later),
        "owners": _owners(m, i, j),
        "subjects": m.subjects[i] * 2 + m.subjects[j],
        "in one list": (np.abs(i - j) == 1) * (1 + m.listed[np.minimum(i, j)]),
        # Regulations repeat whole phrases, and then they mean the same things again.
        "same neighbours": (keys[i] == keys[j]) * 2 + (keys[i + 2] == keys[j + 2]),
    }


def _determiner(m: Mentions, i: Ints) -> Ints:
    return np.where(m.before[i] <= Kind.EACH, m.before[i], 0)


def _owners(m: Mentions, i: Ints, j: Ints) -> Ints:
    return np.asarray(m.owned[i] + 2 * m.owned[j] + (m.owned[i] & (m.owners[i] == m.owners[j])))


def _compounded(m: Mentions, i: Ints, j: Ints) -> Bools:
    """As "edge of the roof" is to "roof edge"."""
    compounded = m.owned[i] & (m.lengths[j] > m.lengths[i])
    for p in compounded.nonzero()[0].tolist():
        part, whole = m.names[i[p]], m.names[i[p] + 1]
        compounded[p] = m.names[j[p]].words in (
            (*whole.words, *part.words),
            (whole.words[-1], *part.words),
        )
    return np.asarray(compounded)


def _likeness(m: Mentions, pairs: Candidates, vectors: WordVectors) -> Ints:
    """Of the heads' vectors, where the heads differ."""
    likeness = np.zeros(len(pairs.mentions), np.int64)
    for p in (pairs.relations >= Relation.KIN).nonzero()[0].tolist():
        names = m.names[pairs.mentions[p]], m.names[pairs.others[p]]
        one, other = (vectors.mean(name.identifier.split("_")[-1:]) for name in names)
        likeness[p] = 1 + _LIKENESS.searchsorted(one @ other)
    return likeness
