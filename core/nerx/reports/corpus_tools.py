"""Agreement, trials and weights in the terminal."""

from collections.abc import Iterator, Mapping, Sequence

from rich.console import RenderableType
from rich.table import Table
from rich.text import Text

from nerx.evaluation.agreement import Agreement
from nerx.evaluation.experiments import Trial
from nerx.models.heaviest import Weight
from nerx.reports.terminal import plain, table
from nerx.text.document import Span

_BAR_WIDTH = 24
_EIGHTHS = " ▏▎▍▌▋▊▉"


def agreement_report(agreement: Agreement, shown: int) -> Iterator[RenderableType]:
    words = table(">Words", ">Same tag", ">Cohen's kappa", title="Word tags")
    kappa = "undefined" if agreement.kappa is None else f"{agreement.kappa:.3f}"
    words.add_row(str(agreement.tags.total()), f"{agreement.observed:.1%}", kappa)
    spans = table("Label", ">First", ">Second", ">Both", ">F1", title="Exact spans")
    for label, score in [*sorted(agreement.spans.items()), ("all", agreement.spans.micro)]:
        counts = map(str, (score.gold, score.predicted, score.correct))
        spans.add_row(plain(label), *counts, f"{score.f1:.1f}")
    yield from (words, "", spans)
    if chosen := agreement.differences[:shown]:
        title = f"Differences: {len(chosen)} of {len(agreement.differences)} documents"
        rows = table("In the first", "First only", "Second only", title=title)
        for doc, first, second in chosen:
            place = f"line {doc.origin.line}" if doc.origin and doc.origin.line else doc.id
            rows.add_row(plain(place), _mentions(first), _mentions(second))
        yield from ("", rows)


def _mentions(spans: list[Span]) -> Text:
    return plain("\n".join(f"{span.label} {span.text}" for span in spans))


def trials_report(trials: Sequence[Trial], title: str, word_tags: bool) -> Table:
    """A bar for each trial, of its span F1 or, with `word_tags`, of the mean F1 of B, I and O."""
    drawn = [t.evaluation.word_tags.macro() if word_tags else t.evaluation.f1 for t in trials]
    # Scores lie close together, so the axis starts at a round number below the lowest.
    low = max(5 * ((min(drawn) - 1) // 5), 0)
    high = min(5 * (max(drawn) // 5 + 1), 100)
    axis = f"{low:g}".ljust(_BAR_WIDTH - 3) + f"{high:>3g}"
    measures = (">B", ">I", ">O", ">Mean") if word_tags else (">Precision", ">Recall", ">F1")
    chart = table("Trial", *measures, axis, title=title)
    chart.collapse_padding = True
    for (name, evaluation), value in zip(trials, drawn, strict=True):
        spans = evaluation.exact.micro
        tags = [evaluation.word_tags[tag].f1 if tag in evaluation.word_tags else 0 for tag in "BIO"]
        figures = [*(tags if word_tags else (spans.precision, spans.recall)), value]
        bar = _bar((value - low) / (high - low), "cyan")
        chart.add_row(plain(name), *(f"{figure:.1f}" for figure in figures), bar)
    return chart


def weights_report(node: str, weights: Mapping[str, list[Weight]]) -> Table:
    chart = table("Tag", "Feature", ">Weight", "", title=f"Heaviest weights of {node}")
    largest = max((abs(row.weight) for rows in weights.values() for row in rows), default=0) or 1
    for tag, rows in weights.items():
        for place, (feature, weight) in enumerate(rows):
            bar = _bar(abs(weight) / largest / 2, "green" if weight > 0 else "red")
            chart.add_row(plain("" if place else tag), plain(feature), f"{weight:+.3f}", bar)
    return chart


def _bar(share: float, style: str) -> Text:
    whole, eighths = divmod(round(8 * _BAR_WIDTH * share), 8)
    return Text("█" * whole + _EIGHTHS[eighths].strip(), style, no_wrap=True, overflow="crop")
