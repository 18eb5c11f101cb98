"""What a pronoun may stand for, and what speaks for each choice."""

from typing import NamedTuple

import numpy as np

from nerx.base.arrays import Bools, Ints, bounds_of, ranges
from nerx.linking.mentions import Kind, Mentions
from nerx.linking.ranker import Evidence, capped, distance, places

_BACK, _AHEAD = 24, 4  # mentions
_LONGEST_LIST = 12


class Antecedents(NamedTuple):
    """Pronoun `mentions[p]` may stand for `firsts[p]`, or for a list from there to `lasts[p]`."""

    mentions: Ints
    firsts: Ints
    lasts: Ints


def antecedents(m: Mentions, people: Bools) -> Antecedents:
    """For each pronoun, the mentions and lists that agree with it, before it and just after it."""
    pronouns = m.pronouns.nonzero()[0]
    lows = np.maximum(pronouns - _BACK, m.units.searchsorted(m.units[pronouns]))
    ends = np.minimum(
        pronouns + 1 + _AHEAD, m.sentences.searchsorted(m.sentences[pronouns], "right")
    )
    i, last = pronouns.repeat(ends - lows), ranges(lows, ends - lows)

    # A noun after "and" or "or", or before "and their", ends lists of every length.
    every = np.arange(len(m))
    goes_on = np.roll(m.listed & ~m.pronouns, 1) & ~m.pronouns
    longest = np.minimum(every - np.maximum.accumulate(every * ~goes_on), _LONGEST_LIST)
    closed = np.roll(m.conjoined, 1)[last] | _joined(m, i, last)
    counts = 1 + longest[last] * closed
    i, last = i.repeat(counts), last.repeat(counts)
    first = last - ranges(0 * counts, counts)

    singular, plural, person = (_is(m, trait) for trait in ("singular", "plural", "person"))
    plurals = bounds_of((m.plural > 0) | plural)
    wrong = (
        (
            m.pronouns[last]
            & ((last >= i) | (singular[i] != singular[last]) | (plural[i] != plural[last]))
        )
        | (singular[i] & (plurals[last + 1] > plurals[first]))
        | (person[i] & ~(people | person)[last])
        | (person[last] & ~person[i])
    )
    return Antecedents(i[~wrong], first[~wrong], last[~wrong])


def pronoun_evidence(m: Mentions, pairs: Antecedents) -> Evidence:
    i, j, last = pairs
    possessive, reflexive, substitute, plural = (
        _is(m, trait)[i] for trait in ("possessive", "reflexive", "substitute", "plural")
    )
    # 0 to 4: an object, a subject, a possessive, a reflexive, or "that" and "one"
    kind = np.maximum.reduce([m.subjects[i] * 1, possessive * 2, reflexive * 3, substitute * 4])
    several, ahead = last > j, j > i
    odd_number = plural & ~(several | (m.plural[j] > 0) | m.pronouns[j]) | (~plural & several)
    subjects = bounds_of(m.subjects)
    subjects_between = capped(subjects[i] - subjects[np.minimum(j + 1, i)])
    own_subject = m.subjects[j] & (subjects_between == 0) & (m.clauses[i] == m.clauses[j]) & ~ahead
    # A pronoun seldom picks from a list, unless it is the list's next item.
    unfinished = m.conjoined[last] | (m.listed[last] & np.roll(m.listed, -1)[last])
    part_of_list = (np.roll(m.listed, 1)[j] & ~m.pronouns[j]) | (unfinished & (last + 1 != i))
    governed = (m.lead[j] == Kind.OF) | (m.lead[j] == Kind.PREPOSITION)
    opening = m.sentences.searchsorted(m.sentences)  # the first mention of each one's sentence
    sentences_apart = capped(m.sentences[i] - m.sentences[j])
    _, same, counts = np.unique(i * len(m) + m.keys[j], return_inverse=True, return_counts=True)
    return {
        "odd number": odd_number * 2 + several,
        "own subject": own_subject * (1 + kind),
        "in its list": (last + 1 == i) & m.listed[last],
        "label": m.labels[j] * ~plural,
        "label for a plural": m.labels[j] * plural,
        "head": m.known_heads[j],
        "its word before": m.before[j],
        "its word before determiners": m.lead[j],
        "its word after": m.after[last],
        "list": several * 2 + part_of_list,
        "distance": distance(i, last) * 2 + ahead,
        "sentences apart": sentences_apart * 2 + (i == opening[i]),
        "clause": (m.scopes[i] == m.scopes[j]) * 1 + (m.scope_ends[j] > m.starts[i]),
        "ahead": ahead * 4 + (subjects[i] > subjects[opening[i]]) * 2 + (m.lead[i] == Kind.CLAUSE),
        "subjects between": m.subjects[j] * 4 + subjects_between,
        "roles": kind * 4 + m.subjects[j] * 2 + governed,
        "verbs between": capped(m.verbs[i] - m.verbs[j]) * 4 + capped(m.clauses[i] - m.clauses[j]),
        "nearer ones": capped(places(i * 4 + odd_number * 2 + ahead, np.abs(i - last))) * 5 + kind,
        "opens its sentence": (j == opening[j]) * 2 + m.in_heading[j],
        "count": capped(counts[same], 4),
        "same word after": m.after[i] == m.after[last],
    }


def sure_antecedents(m: Mentions, pairs: Antecedents) -> Bools:
    """The subject of "(b) Before they are used, ropes ...", and the list in "A, B and their"."""
    i, j, last = pairs
    opening = m.scopes.searchsorted(m.scopes[i]) == i
    subordinate = m.lead[i] != Kind.EDGE
    subjects = bounds_of(m.subjects)
    agreeing = _is(m, "plural")[i] == ((last > j) | (m.plural[j] > 0))
    next_subject = (j > i) & m.subjects[j] & (subjects[j] == subjects[i + 1])
    listed = _joined(m, i, last) & (last > j) & _is(m, "possessive")[i]
    return agreeing & ((opening & subordinate & next_subject) | listed)  # type: ignore[no-any-return]


def _joined(m: Mentions, i: Ints, last: Ints) -> Bools:
    return (last + 1 == i) & m.conjoined[last]  # type: ignore[no-any-return]


def _is(m: Mentions, trait: str) -> Bools:
    """The pronouns whose kind, such as "singular possessive", has this word."""
    return m.by_name(bool(n.pronoun) and trait in n.pronoun.split() for n in m.distinct) > 0
