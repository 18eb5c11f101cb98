"""Whether time and memory stay linear on awkward inputs: each at one size, and at ten times it."""

import random
import tempfile
from pathlib import Path

from timing import print_table, process

EXAMPLES = Path(__file__).parents[2] / "docs" / "examples"
SMALL = 5_000_000  # bytes


def one_line(plugin, size):
    """The plugin's kind of words in random order, with no punctuation and no line end."""
    sample = (EXAMPLES / f"{plugin}.txt").read_text("utf-8")
    words = "".join(c if c.isalnum() or "\u1780" <= c <= "\u17d3" else " " for c in sample).split()
    count = size * len(words) // len(" ".join(words).encode())
    return " ".join(random.Random(0).choices(words, k=count))


def cases(scratch):
    for plugin in ("persian", "khmer", "chinese-construction", "osha"):
        yield f"One line, {plugin}", ["--plugin", plugin], lambda n, p=plugin: one_line(p, n)
    yield "One token, persian", ["--plugin", "persian"], lambda size: "ب" * (size // 2)
    (terms := scratch / "X.txt").write_text("\n".join("la " * n for n in range(1, 21)))
    overlapping = ["--plugin", "nerx", "--gazetteer", terms]
    yield "Twenty entries that all overlap", overlapping, lambda size: "la " * (size // 30)


if __name__ == "__main__":
    rows = []
    with tempfile.TemporaryDirectory() as scratch:
        for name, options, text_of in cases(Path(scratch)):
            rows.append([name])
            for size in (SMALL, 10 * SMALL):
                written = (path := Path(scratch, "a.txt")).write_bytes(text_of(size).encode())
                cpu, _, memory = process("-m", "nerx", "run", *options, path)
                rows[-1] += [f"{written / 1e6:.1f}", f"{cpu:.1f}", f"{memory:,.0f}"]
    print_table(["Input", *["MB", "CPU seconds", "Peak MB"] * 2], rows)
