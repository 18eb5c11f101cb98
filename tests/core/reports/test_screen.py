import re
import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from nerx.reports.blocks import Listing, Marked, Row, prose
from nerx.reports.screen import drawn, width_of, wrap
from nerx.text.document import Span

ISOLATE, POP, LRM, RLM = "\u2067", "\u2069", "\u200e", "\u200f"


@pytest.fixture(autouse=True)
def _eighty_columns(monkeypatch):
    monkeypatch.setenv("COLUMNS", "80")


def lines_of(*blocks):
    return drawn(blocks, colour=False).rstrip("\n").split("\n")


def cells(line):
    """As a terminal counts, independently of rich."""
    wide = sum(unicodedata.east_asian_width(char) in "WF" for char in line)
    return wide + sum(unicodedata.category(char) not in ("Mn", "Cf") for char in line)


def test_persian_keeps_its_order_and_starts_at_the_right():
    text = "از یزد با BBC به قم"
    (line,) = lines_of(Marked(text, [Span(3, 6, "LOC"), Span(17, 19, "LOC")]))
    assert line.lstrip(" ") == f"{ISOLATE}از ⟦یزد⟧ با BBC به ⟦قم⟧{POP}"
    assert cells(line) == 80


def test_each_paragraph_has_its_own_direction_and_no_sign_stands_in_the_first_column():
    english, *persian = lines_of(Marked("In English.\n" + "این شهر " * 40, []))
    assert english == "In English."
    assert all(re.fullmatch(f" +{ISOLATE}.+{POP}", line) for line in persian)


def test_our_words_run_left_to_right_around_persian():
    assert prose("is '۲ خرداد ماه'") == f"{LRM}is '{RLM}۲ خرداد ماه{RLM}'"
    assert prose("outranked by شهر 3-8") == f"outranked by شهر{LRM} 3-8"


@pytest.mark.parametrize("unit", ["钢筋，", "ស្រុកកៅ", "word ", "کوه ", "x"])
def test_long_text_fills_the_lines_and_tears_nothing(unit):
    lines = lines_of(Marked(unit * 200, []))
    assert all(70 <= cells(line) <= 80 for line in lines[:-1])
    assert re.sub(f"[ {ISOLATE}{POP}]", "", "".join(lines)) == unit.strip() * 200
    assert not any(unicodedata.category(line[0]) in ("Mn", "Mc", "Po") for line in lines)
    assert not any(line.endswith("\u17d2") for line in lines)


def test_columns_align_after_wide_and_stacked_labels():
    rows = [Row((label, 7), "|") for label in ("构件", "ស្រុកកៅ", "شهر", "TOOL")]
    lines = lines_of(Listing(("Label", ">Start", "Text"), rows))[2:]
    assert len({cells(line.partition("|")[0]) for line in lines}) == 1


@pytest.mark.parametrize("length", [5, 50, 70, 200])
def test_a_table_of_any_width_fits_and_loses_nothing(length):
    row = Row(("L" * length, "a.tsv:1"), "the whole mention here", ["and its note"])
    lines = lines_of(Listing(("Kind", "From", "Text"), [row]))
    assert max(map(cells, lines)) <= 80
    assert "".join("".join(lines).split()).endswith(
        "L" * length + "a.tsv:1thewholementionhereanditsnote"
    )


def test_users_text_cannot_drive_the_terminal(monkeypatch):
    monkeypatch.setenv("FORCE_COLOR", "1")
    monkeypatch.setenv("TERM", "xterm-256color")
    monkeypatch.delenv("NO_COLOR", raising=False)
    text = "[/b] [sic] :warning: \x1b[2J \u202eabc"
    blocks = [Marked(text, [Span(0, 4, "X")]), Listing(("Label", "Text"), [Row([text], text)])]
    coloured = drawn(blocks, colour=True)
    plain = re.sub(r"\x1b\[[\d;]*m", "", coloured)
    assert coloured != plain == drawn(blocks, colour=False)
    assert plain.count(r"[sic] :warning: \x1b[2J \u202eabc") == 3
    assert "\x1b" not in plain


@given(st.lists(st.text("ab 钢，（ក្ាتر\u200c\n", max_size=60), max_size=5), st.integers(50, 80))
def test_wrapping_keeps_every_sign_in_order(parts, width):
    lines = ["".join(s.text for s in line) for line in wrap([(p, None) for p in parts], width)]
    assert re.sub(f"[ {ISOLATE}{POP}]", "", "".join(lines)) == "".join("".join(parts).split())
    assert all(width_of(line.strip()) <= width for line in lines)
