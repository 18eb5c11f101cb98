"""Templates by information gain, in the terminal."""

from collections.abc import Sequence

from rich.table import Table

from nerx.evaluation.gain import Gain
from nerx.reports.terminal import plain, table


def gain_report(node: str, ranked: Sequence[Gain], kept: int) -> Table:
    """The first `kept` templates have a rank. The others are marked as dropped."""
    headers = (">Rank", "Template", ">Gain", ">By chance", ">Values", ">Fires")
    rows = table(*headers, title=f"Information gain in {node}, in bits a token")
    for rank, row in enumerate(ranked, 1):
        rows.add_row(
            str(rank) if rank <= kept else "drop",
            plain(row.template),
            f"{row.gain:.4f}",
            f"{row.chance:.4f}",
            f"{row.values:,}",
            f"{row.fires:.1%}",
            style="" if rank <= kept else "dim",
        )
    return rows
