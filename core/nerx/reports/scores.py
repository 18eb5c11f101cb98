"""An evaluation in the terminal."""

from collections.abc import Iterator

from rich.console import RenderableType
from rich.table import Table

from nerx.evaluation.scores import MACRO_MENTIONS, Evaluation, LinkScores, Score
from nerx.models.tags import OUTSIDE
from nerx.reports.terminal import plain, table


def evaluation_report(evaluation: Evaluation) -> Iterator[RenderableType]:
    scores = table("Label", ">Precision", ">Recall", ">F1", ">Gold", ">Found", title="Exact spans")
    for label in sorted(evaluation.exact):
        scores.add_row(plain(label), *_cells(evaluation.exact[label]))
    scores.add_row("all (micro)", *_cells(evaluation.exact.micro), style="bold")
    others = table("Measure", ">F1", title="Other measures")
    others.add_row(
        f"Macro, labels with {MACRO_MENTIONS} or more mentions",
        f"{evaluation.exact.macro(MACRO_MENTIONS):.1f}",
    )
    others.add_row("Macro, all labels", f"{evaluation.exact.macro(1):.1f}")
    others.add_row("First token only", f"{evaluation.first_token.micro.f1:.1f}")
    others.add_row("Mean of the word tags B, I and O", f"{evaluation.word_tags.macro():.1f}")
    for measure, value in _link_rows(evaluation.links):
        others.add_row(measure, f"{value:.1f}")
    yield from (scores, "", others, "", _confusion(evaluation))


def _link_rows(links: LinkScores) -> Iterator[tuple[str, float]]:
    if links.chains.gold:
        yield "Chains, B-cubed", links.chains.f1
    if links.identifiers.gold:
        yield "Right identifiers, in per cent of found mentions", links.identifiers.recall
        yield "Overall macro, with resolution", links.resolved.macro(MACRO_MENTIONS)
        yield "Overall macro, without resolution", links.unresolved.macro(MACRO_MENTIONS)


def _cells(score: Score) -> list[str]:
    rates = (score.precision, score.recall, score.f1)
    return [*(f"{rate:.1f}" for rate in rates), str(score.gold), str(score.predicted)]


def _confusion(evaluation: Evaluation) -> Table:
    labels = [*sorted(evaluation.exact), OUTSIDE]
    names = [*labels[:-1], "none"]
    grid = table("Gold", *(f">{name}" for name in names), title="Confusion: gold by found")
    grid.collapse_padding, grid.padding = True, (0, int(len(labels) < 10))
    for name, gold in zip(names, labels, strict=True):
        grid.add_row(
            plain(name), *(str(evaluation.confusion[gold, found] or "·") for found in labels)
        )
    return grid
