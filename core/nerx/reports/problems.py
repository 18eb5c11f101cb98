"""What `nerx check` found, a line each, so that an editor can jump to it."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from rich.text import Text

from nerx.reports.blocks import prose
from nerx.reports.terminal import plain
from nerx.workbench.findings import Problem
from nerx.workbench.wording import counted

_MOST_OF_A_KIND = 20  # in one file
_STYLES = {"error": "bold red", "fault": "red", "warning": "yellow"}


def problem_lines(problems: Sequence[Problem], checked: Mapping[str, int]) -> Iterator[Text]:
    def group(problem: Problem) -> tuple[object, ...]:
        return problem.severity, problem.kind, problem.origin and problem.origin.path

    totals, shown = Counter(map(group, problems)), Counter[object]()
    for problem in problems:
        shown[key := group(problem)] += 1
        if shown[key] <= _MOST_OF_A_KIND:
            kind = f"{problem.severity} ({problem.kind})" if problem.kind else problem.severity
            line = plain(f"{problem.origin}: " if problem.origin else "", "bold")
            yield Text.assemble(
                line, plain(kind, _STYLES[problem.severity]), plain(prose(f": {problem.cause}"))
            )
        if shown[key] == _MOST_OF_A_KIND < totals[key]:
            yield plain(
                f"  and {totals[key] - shown[key]:,} more like it; --format jsonl gives all"
            )
    things = [counted(n, noun, "entries" * (noun == "entry")) for noun, n in checked.items() if n]
    found = [counted(n, noun) for noun, n in Counter(p.severity for p in problems).items()]
    yield plain(f"Checked {', '.join(things) or 'nothing'}: {', '.join(found) or 'no faults'}.")
