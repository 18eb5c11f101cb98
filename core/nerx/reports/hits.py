"""The workbench's findings as blocks."""

from collections import Counter
from collections.abc import Iterator, Sequence

from nerx.reports.blocks import Block, Heading, Listing, Marked, Note, Row, prose
from nerx.reports.spans import span_notes
from nerx.text.document import Doc, Span
from nerx.workbench.gold import GoldReport
from nerx.workbench.verdicts import Hit, Report
from nerx.workbench.watch import Change
from nerx.workbench.why import Explanation
from nerx.workbench.wording import counted, place

_MOST_ROWS, _MOST_CHANGES = 15, 40
_HIT_HEADERS = ("Label", ">Start", ">End", "Action", "From", "Text")


def report_blocks(report: Report) -> Iterator[Block]:
    standing, lost = report.standing, report.lost
    yield Heading(f"{_name(report.doc)}: {counted(len(standing), 'hit')}")
    yield Marked(report.doc.text, [hit.span for hit in standing])
    listings = (
        Listing(_HIT_HEADERS, list(map(_hit_row, standing))),
        Listing(_HIT_HEADERS, [_hit_row(hit) for hit in lost if not hit.under], "Lost"),
        Listing(_HIT_HEADERS, list(map(_hit_row, report.bans)), "Bans"),
        Listing(
            ("Label", ">Start", ">End", "Under", "From", "Text"),
            [Row(_cells(hit, hit.under), hit.span.text) for hit in lost if hit.under],
            "Features under a stronger hit, which rules and the model can still use",
        ),
    )
    yield from (listing for listing in listings if listing.rows)


def change_blocks(gained: Sequence[Change], gone: Sequence[Change], many: bool) -> Iterator[Block]:
    """With `many` documents, each hit names its own."""
    for verb, changes in (("Gained", gained), ("Lost", gone)):
        rows = [_hit_row(hit, *[f"in {_name(doc)}"] * many) for doc, hit in changes[:_MOST_CHANGES]]
        if rows:
            title = _titled(f"{verb} by this edit", len(changes), _MOST_CHANGES)
            yield Listing(_HIT_HEADERS, rows, title)
    if not gained and not gone:
        yield Note("This edit changed no hit.")


def _name(doc: Doc) -> object:
    return doc.origin if doc.id is None else doc.id


def _cells(hit: Hit, fourth: str) -> tuple[object, ...]:
    return hit.span.label, hit.span.start, hit.span.end, fourth, place(hit.entry.origin)


def _hit_row(hit: Hit, *more: str) -> Row:
    notes = [f"rule: {hit.entry.term}"] * hit.entry.is_rule
    notes += [hit.lost_to] if hit.lost_to else span_notes(hit.span)
    notes += [f"overruled: {hit.overruled}"] if hit.overruled else []
    return Row(_cells(hit, hit.entry.action.name), hit.span.text, [*notes, *more])


def explanation_blocks(explanation: Explanation) -> Iterator[Block]:
    span, (start, end) = explanation.span, explanation.excerpt
    more = f", and {'at least ' * explanation.stopped}{counted(explanation.repeats, 'place')}"
    more = f"{more} like it" * bool(explanation.repeats)
    yield Heading(f"{_name(explanation.doc)}: {span.start}-{span.end}{more}")
    yield Marked(explanation.doc.text[start:end], [Span(span.start - start, span.end - start, "")])
    findings = [Row([kind], prose(cause)) for kind, cause in explanation.findings]
    yield Listing(("Finding", "Cause"), findings)
    if weights := explanation.weights:
        rows = [Row((f"{w.weight:+.2f}", w.tag, w.token), prose(w.feature)) for w in weights]
        title = "Heaviest features: how much more each gives to the tag than to O"
        yield Listing((">Weight", "Tag", ">Token", "Feature"), rows, title)


def gold_blocks(report: GoldReport) -> Iterator[Block]:
    if not report.scores:
        yield Note("No entry or rule has a label of this corpus, so none is scored. See --map.")
    listings = (_scores, _helpers, _harmful, _silent, _unlisted)
    yield from (listing for make in listings if (listing := make(report)).rows)


def _scores(report: GoldReport) -> Listing:
    rows = []
    for (source, label), score in report.scores.items():
        rates = f"{score.precision:.1f}" if score.predicted else "-", f"{score.recall:.1f}"
        rows.append(Row((label, score.predicted, score.correct, *rates), source))
    headers = ("Label", ">Hits", ">Right", ">Precision", ">Recall", "Source")
    return Listing(headers, rows, "Each source on its own")


def _helpers(report: GoldReport) -> Listing:
    rows = []
    for (source, label), around in report.helpers.items():
        inside = [(name, count) for name, count in around.most_common() if name][:2]
        shares = ", ".join(f"{name} {count / around.total():.0%}" for name, count in inside)
        rows.append(Row((label, around.total(), shares or "none"), source))
    headers = ("Label", ">Hits", "Inside mentions of", "Source")
    return Listing(headers, rows, "Kinds that the corpus does not label")


def _harmful(report: GoldReport) -> Listing:
    rows = [
        Row(
            (entry.label, tally.wrong.total(), tally.right, place(entry.origin)),
            entry.term,
            [", ".join(f"{count} × {what}" for what, count in tally.wrong.most_common(2))],
        )
        for entry, tally in report.harmful[:_MOST_ROWS]
    ]
    headers = ("Label", ">Wrong", ">Right", "From", "Entry or rule")
    return Listing(headers, rows, _titled("Most harmful", len(report.harmful)))


def _silent(report: GoldReport) -> Listing:
    """A few of every file, and rules before entries, since a silent rule is likelier a fault."""
    seen, turns = Counter[object](), []
    for entry in report.silent:
        seen[entry.path] += 1
        if seen[entry.path] <= _MOST_ROWS:
            turns.append((not entry.is_rule, seen[entry.path], entry))
    shown = [turn[2] for turn in sorted(turns, key=lambda turn: turn[:2])[:_MOST_ROWS]]
    shown.sort(key=lambda entry: (entry.path, entry.line))
    rows = [Row((entry.label, place(entry.origin)), entry.term) for entry in shown]
    return Listing(
        ("Label", "From", "Entry or rule"), rows, _titled("Never fire", len(report.silent))
    )


def _unlisted(report: GoldReport) -> Listing:
    rows = [Row((label, count), text) for text, label, count in report.unlisted[:_MOST_ROWS]]
    title = _titled("Frequent mentions that no list has", len(report.unlisted))
    return Listing(("Label", ">Count", "Mention"), rows, title)


def _titled(title: str, count: int, most: int = _MOST_ROWS) -> str:
    return title + f" ({most} of {count:,}; --format jsonl gives all)" * (count > most)
