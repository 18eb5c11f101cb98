"""Every hit of the lists and rules under study: those that stand, and what removed the others."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from nerx.gazetteers.entries import Action, Entries, Entry
from nerx.gazetteers.hits import WON, Hits, rivals
from nerx.graph.tagger import gather
from nerx.text.batch import Batch
from nerx.text.document import Doc, Span
from nerx.workbench.choices import Choices
from nerx.workbench.scope import Scope
from nerx.workbench.wording import cite

_Row = tuple[int, int, int]  # first token, end token, number of the entry


class _Loss(NamedTuple):
    cause: str
    under: str = ""


@dataclass(slots=True)
class Hit:
    span: Span
    entry: Entry
    lost_to: str | None = None  # the hit, ban or constraint that removed it
    under: str = ""  # of a feature that lost: the offsets of the hit that stands in its place
    overruled: str | None = None  # of a hit that stands: why the graph's output lacks it
    decided: bool = False  # whether the decoder gave it

    def record(self) -> dict[str, Any]:
        entry = self.entry
        cause = {"action": entry.action.name, "file": str(entry.path), "line": entry.line}
        fate = {"lost_to": self.lost_to, "overruled": self.overruled}
        return self.span.record() | cause | {key: why for key, why in fate.items() if why}


@dataclass
class Report:
    doc: Doc  # with the graph's own spans
    hits: list[Hit] = field(default_factory=list)  # in the order of the text
    bans: list[Hit] = field(default_factory=list)

    @property
    def standing(self) -> list[Hit]:
        return [hit for hit in self.hits if not hit.lost_to]

    @property
    def lost(self) -> list[Hit]:
        return [hit for hit in self.hits if hit.lost_to]

    def record(self) -> dict[str, Any]:
        groups = {"spans": self.standing, "lost": self.lost, "bans": self.bans}
        return self.doc.record() | {k: [hit.record() for hit in hits] for k, hits in groups.items()}


def find_hits(scope: Scope, docs: Iterable[Doc]) -> Iterator[Report]:
    """A report for each document, lazily and in order."""
    tagger, pending = scope.tagger, defaultdict[int, list[Hit]](list)
    later = [node.name for node in tagger.nodes if "spans" in node.needs()]

    def judged(batch: Batch) -> Batch:
        if len(batch.hits):
            for position, hit in judge(scope, Choices(tagger, batch)):
                pending[id(batch.docs[position][0])].append(hit)
        return batch

    for doc in gather(map(judged, tagger.inspect(docs))):
        report = Report(doc)
        for hit in pending.pop(id(doc), ()):
            (report.bans if hit.entry.action == Action.ban else report.hits).append(hit)
        if later:
            _blame(report, " or ".join(later))
        for node in tagger.document_nodes:
            node.annotate(doc)
            _blame(report, node.name)
        yield report


def judge(scope: Scope, choices: Choices) -> Iterator[tuple[int, Hit]]:
    """Each hit, with the position of its text in the batch."""
    batch, entries = choices.batch, choices.entries
    hits = scope.hits(batch)
    hits = hits[np.lexsort((hits.entries, -hits.ends, hits.starts))]
    hits = _once_a_row(hits, entries)
    losses = _lost_facts(choices)
    losses |= _lost_others(choices, hits[entries.actions[hits.entries] < Action.fact])
    places = (column.tolist() for column in batch.locate(hits.starts, hits.ends))
    for row, position, start, stop in zip(hits.rows(), *places, strict=True):
        first, end, entry = row[0], row[1], entries[row[2]]
        text = batch.mention(first, end)
        span = Span(start, stop, entry.label, text, None, entry.source, entry.identifier)
        if entry.captures and (captures := entry.captures(batch, first, end)):
            span.fields["captures"] = captures
        hit = Hit(span, entry, decided=(first, end, entry.label) in choices.chosen)
        if row in losses:
            hit.lost_to, hit.under = losses[row]
        elif entry.action == Action.ban:
            removed = (f"{k} {choices.extent(a, b)}" for a, b, k in choices.banned_in(first, end))
            span.fields |= {"removes": names} if (names := list(removed)) else {}
        elif not hit.decided and _is_candidate(choices, entry):
            hit.overruled = choices.objection((first, end, entry.label))
        yield position, hit


def _once_a_row(hits: Hits, entries: Entries) -> Hits:
    """A plugin may make several entries of one row. The one that does most stands for it."""
    kept: dict[tuple[int, int, Path, int, str], _Row] = {}
    for row in hits.rows():
        entry = entries[row[2]]
        key = (row[0], row[1], entry.path, entry.line, entry.source)
        if key not in kept or entries[kept[key][2]].action < entry.action:
            kept[key] = row
    return Hits.of(kept.values())


def _is_candidate(choices: Choices, entry: Entry) -> bool:
    """Whether the decoder could give such a span. A helper kind only informs the model."""
    return entry.action != Action.feature or entry.label in choices.lattice.model_labels


def _lost_facts(choices: Choices) -> dict[_Row, _Loss]:
    contest, entries = choices.decision.facts, choices.entries
    ranked = list(contest.ranked.rows())
    losses = {
        row: _outranked(choices, row, ranked[winner])
        for row, winner in zip(ranked, contest.lost_to.tolist(), strict=True)
        if winner != WON
    }
    if contest.banned:
        bans = {(first, end, id(entry)): ban for first, end, entry, ban in contest.banned}
        for row in choices.batch.hits.rows():
            if ban := bans.get((row[0], row[1], id(entries[row[2]]))):
                losses[row] = _Loss(f"banned by {cite(ban.entry)}")
    return losses


def _lost_others(choices: Choices, hits: Hits) -> dict[_Row, _Loss]:
    """Bonuses and features yield to facts, then to those that the decoder gave, then by rank."""
    entries, losses = choices.entries, {}
    given: list[_Row] = []
    others: list[_Row] = []
    for row in hits.ranked(entries).rows():
        span = (row[0], row[1], entries[row[2]].label)
        if span in choices.chosen:
            given.append(row)
        elif why := choices.obstacle(span):
            losses[row] = _Loss(why)
        else:
            others.append(row)
    ranked = [*choices.decision.facts.winners.rows(), *given, *others]
    for row, rival in zip(ranked, rivals(Hits.of(ranked), len(choices.batch)), strict=True):
        if rival != WON:
            losses[row] = _outranked(choices, row, ranked[rival])
    return losses


def _outranked(choices: Choices, loser: _Row, winner: _Row) -> _Loss:
    lost, won = choices.entries[loser[2]], choices.entries[winner[2]]
    name = choices.name(winner[0], winner[1], won)

    def rank(row: _Row) -> tuple[int, ...]:
        return choices.entries[row[2]].priority, row[1] - row[0], -row[0], -row[2]

    if won.action == Action.fact != lost.action:
        reason = "a fact"
    elif rank(winner) < rank(loser):
        reason = f"which the {'model' if choices.model else 'decoder'} prefers"
    else:
        reasons = ("of higher priority", "longer", "earlier in the text", "listed first")
        pairs = zip(reasons, rank(winner), rank(loser), strict=True)
        reason = next((reason for reason, ours, theirs in pairs if ours != theirs), "the same hit")
    under = choices.extent(*winner[:2]) if lost.action == Action.feature else ""
    return _Loss(f"outranked by {name}, {reason}", under)


def _blame(report: Report, node: str) -> None:
    """Note the hits that the decoder gave and that are gone now."""
    if decided := [hit for hit in report.hits if hit.decided and not hit.overruled]:
        labels = {(span.start, span.end): span.label for span in report.doc.spans}
        for hit in decided:
            if (label := labels.get((hit.span.start, hit.span.end))) != hit.span.label:
                hit.overruled = f"node '{node}' {f'makes it {label}' if label else 'removes it'}"
