"""The workbench's findings as blocks."""

from collections import Counter
from collections.abc import Iterator, Sequence

from nerx.reports.blocks import Block, Heading, Listing, Marked, Note, Row
from nerx.reports.spans import span_notes
from nerx.text.document import Span
from nerx.workbench.gold import GoldReport
from nerx.workbench.verdicts import Hit, Report
from nerx.workbench.why import Explanation
from nerx.workbench.wording import counted, place

_MOST_ROWS = 15


def report_blocks(report: Report) -> Iterator[Block]:
    standing = report.standing
    yield Heading(f"{report.doc.id}: {counted(len(standing), 'hit')}")
    yield Marked(report.doc.text, [hit.span for hit in standing])
    yield from _hit_listing(standing, "")
    yield from _hit_listing(report.lost, "Lost")


def change_blocks(gained: Sequence[Hit], gone: Sequence[Hit]) -> Iterator[Block]:
    yield from _hit_listing(gained, "Gained by this edit")
    yield from _hit_listing(gone, "Lost by this edit")
    if not gained and not gone:
        yield Note("This edit changed no hit.")


def _hit_listing(hits: Sequence[Hit], title: str) -> Iterator[Listing]:
    rows = []
    for hit in hits:
        span, entry = hit.span, hit.entry
        notes = [f"rule: {entry.term}"] * entry.is_rule + span_notes(span)
        notes += [f"overruled: {hit.overruled}"] if hit.overruled else []
        cells = (span.label, span.start, span.end, entry.action.name, place(entry.origin))
        rows.append(Row(cells, span.text, [hit.lost_to] if hit.lost_to else notes))
    if rows:
        yield Listing(("Label", ">Start", ">End", "Action", "From", "Text"), rows, title)


def explanation_blocks(explanation: Explanation) -> Iterator[Block]:
    span, (start, end) = explanation.span, explanation.excerpt
    more = f", and {counted(explanation.repeats, 'place')} like it" * bool(explanation.repeats)
    yield Heading(f"{explanation.doc.id}: {span.start}-{span.end}{more}")
    yield Marked(explanation.doc.text[start:end], [Span(span.start - start, span.end - start, "")])
    yield Listing(("Finding", "Cause"), [Row([kind], text) for kind, text in explanation.findings])
    if weights := explanation.weights:
        rows = [Row((f"{w.weight:+.2f}", w.tag, w.position), w.feature) for w in weights]
        title = "Heaviest features: how much more each gives to the tag than to O"
        yield Listing((">Weight", "Tag", ">Token", "Feature"), rows, title)


def gold_blocks(report: GoldReport) -> Iterator[Block]:
    if not report.scores:
        yield Note("No entry or rule has a label of this corpus, so none can be scored.")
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


def _titled(title: str, count: int) -> str:
    cut = f" ({_MOST_ROWS} of {count:,}; --format jsonl gives all)"
    return title + cut * (count > _MOST_ROWS)
