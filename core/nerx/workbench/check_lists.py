"""Entries that repeat or contradict each other, or that no text can match."""

import difflib
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import regex

from nerx.base.errors import Origin
from nerx.decoding.facts import Bans, hold_contest
from nerx.gazetteers.entries import Action, Entry
from nerx.gazetteers.hits import WON, Hits
from nerx.gazetteers.matcher import Gazetteer
from nerx.text.batch import Batch
from nerx.workbench.findings import Problem
from nerx.workbench.scope import Scope, model_labels
from nerx.workbench.wording import place, spelt

_COLUMNS = ("label", "id", "action", "priority", "bonus", "case")
# Fillers, lost characters, a mark with no letter to carry it, and a look-alike in a Latin word.
_ODD = regex.compile(
    r"(?P<unmatchable>[\ufffd\u034f\u115f\u1160\u3164\uffa0]|^\p{M})"
    r"|(?P<mixed>(?<=\p{Latin})\p{Cyrillic}|\p{Cyrillic}(?=\p{Latin}))"
)


def check_lists(scope: Scope) -> Iterator[Problem]:
    """Each term is matched as a text of its own, so that it meets what it would meet in a text."""
    tagger, entries = scope.tagger, scope.tagger.entries
    listed = sorted({n for group in scope.terms.values() for n in group} - scope.disabled)
    # A plugin may derive further entries from a row, such as its plural. The first is as written.
    numbers = sorted({(entries[n].path, entries[n].line): n for n in reversed(listed)}.values())
    batch = tagger.analyse([entries[number].term for number in numbers])
    found = []
    for part in tagger.setup.find(Gazetteer):
        hits = part.phrases.find(batch)
        found.append(Hits(hits.starts, hits.ends, hits.entries + entries.first_of(part.entries)))
    hits = Hits.join(found)
    hits = hits[np.isin(hits.entries, numbers)]
    positions = batch.text_bounds.searchsorted(hits.starts, "right") - 1
    whole = (batch.text_bounds[positions] == hits.starts) & (
        batch.text_bounds[positions + 1] == hits.ends
    )
    matched, paired = set[int](), set[int]()
    rows = zip(positions[whole].tolist(), hits.entries[whole].tolist(), strict=True)
    for earlier, later in sorted({tuple(sorted((numbers[at], other))) for at, other in rows}):
        matched.update((earlier, later))
        if earlier != later and later not in paired:
            for problem in _clash(entries[earlier], entries[later]):
                paired.add(later)
                yield problem
    for number in numbers:
        yield from _oddity(entries[number], number in matched)
    yield from _shadowed(scope, batch, hits, paired)


def check_names(scope: Scope) -> Iterator[Problem]:
    """A misspelt label or column is read as a new one, without a word."""
    known = model_labels(scope.tagger.graph.spec)
    counts = Counter(entry.label for entry in scope.entries if not entry.is_rule)
    labelled, columns = dict[str, Entry](), dict[tuple[Path, str], None]()
    for entry in scope.entries:
        labelled.setdefault(entry.label, entry)
        columns |= {(entry.path, column): None for column in entry.columns or ()}
    for label in labelled.keys() - known:
        likelier = {
            k.upper(): k for k in (*counts, *known) if k in known or counts[k] > counts[label]
        }
        rare = counts[label] < 3 and not labelled[label].is_rule
        if near := difflib.get_close_matches(label.upper(), likelier, 1, 0.75 if rare else 1):
            cause = f"{label} is a label of its own. Did you mean {likelier[near[0]]}?"
            yield Problem("warning", "odd label", labelled[label].origin, cause)
    for path, column in columns:
        if near := difflib.get_close_matches(column, _COLUMNS, 1, 0.75):
            cause = f"the column '{column}' has no effect on matching. Did you mean '{near[0]}'?"
            yield Problem("warning", "odd column", Origin(path), cause)


def _clash(first: Entry, second: Entry) -> Iterator[Problem]:
    other = f"'{first.term}' ({place(first.origin)})"
    tied = first.priority == second.priority
    if (first.label, first.action) == (second.label, second.action):
        if tied and first.identifier and second.identifier not in (None, first.identifier):
            cause = f"'{second.term}' has the id {second.identifier}, but {other} has "
            cause += f"{first.identifier}. Keep one, or give one a higher priority."
            yield Problem("fault", "conflict", second.origin, cause)
        else:
            cause = f"'{second.term}' repeats {other}, as {first.label}. Remove one."
            yield Problem("fault", "duplicate", second.origin, cause)
    elif tied and first.action == second.action == Action.fact:
        cause = f"'{second.term}' is a fact as {second.label}, but {other} as {first.label}. "
        yield Problem("fault", "conflict", second.origin, cause + "Give one a higher priority.")


def _oddity(entry: Entry, matched: bool) -> Iterator[Problem]:
    odd = None if entry.term.isascii() else _ODD.search(entry.term)
    if not matched:
        cause = f"{entry.term!a} gives no token to match. Retype it, or remove the row."
        yield Problem("fault", "unmatchable", entry.origin, cause)
    elif odd and odd["unmatchable"]:
        cause = f"'{entry.term}' has a stray {spelt(odd[0])}, which no clean text has. Retype it."
        yield Problem("fault", "unmatchable", entry.origin, cause)
    elif odd:
        cause = f"'{entry.term}' has {spelt(odd[0])} among Latin letters. Retype it."
        yield Problem("fault", "unmatchable", entry.origin, cause)


def _shadowed(scope: Scope, batch: Batch, hits: Hits, reported: set[int]) -> Iterator[Problem]:
    """Facts that lose on every spelling of theirs, and so in every text."""
    entries = scope.tagger.entries
    actions = entries.actions[hits.entries]
    bans = Bans(hits[actions == Action.ban], entries)
    contest = hold_contest(hits[actions == Action.fact], bans, entries, len(batch))
    extents = set(zip(batch.text_bounds.tolist(), batch.text_bounds[1:].tolist(), strict=False))
    lost = contest.lost_to != WON
    winners = contest.ranked.entries[contest.lost_to[lost]].tolist()
    losses = [
        *((a, b, entry, ban.entry) for a, b, entry, ban in contest.banned),
        *(
            (a, b, entries[loser], entries[winner])
            for (a, b, loser), winner in zip(contest.ranked[lost].rows(), winners, strict=True)
        ),
    ]
    if not losses:
        return
    won = (n for a, b, n in contest.winners.rows() if (a, b) in extents)
    spared = {id(entries[number]) for number in (*reported, *won)}
    for first, end, loser, winner in losses:
        if (first, end) in extents and id(loser) not in spared:
            spared.add(id(loser))
            other = f"the {winner.action.name} '{winner.term}' ({place(winner.origin)})"
            cause = f"'{loser.term}' as {loser.label} always loses to {other}. "
            if winner.priority == loser.priority:
                yield Problem("fault", "conflict", loser.origin, cause + "Remove one.")
            else:
                yield Problem("warning", "shadowed", loser.origin, cause + "See the priorities.")
