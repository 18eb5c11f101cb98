"""The default graph's mentions, on text of our own."""

import textwrap
from pathlib import Path

import pytest

SAMPLE = (Path(__file__).parents[3] / "docs" / "examples" / "osha.txt").read_text("utf-8")


def found(doc):
    return [(" ".join(span.text.split()), span.label) for span in doc.spans]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "The employer shall remove debris from the roof before the inspection.",
            [("employer", "PER"), ("debris", "MAT"), ("roof", "FAC"), ("inspection", "OPE")],
        ),
        (
            "After May 3, 2021, the height of a guardrail shall be 3 ft. 6 in. or more.",
            [
                *(("May 3, 2021", "DAT"), ("height", "PRO"), ("guardrail", "EQU")),
                *(("3", "QUA"), ("ft.", "UNI"), ("6", "QUA"), ("in.", "UNI")),
            ],
        ),
        (
            "Ladders shall be rigid, as paragraphs (a) and (c)(2) of this section require.",
            [
                *(("Ladders", "EQU"), ("rigid", "ATT")),
                ("paragraphs (a) and (c)(2) of this section", "REF"),
            ],
        ),
    ],
)
def test_classes_and_boundaries(osha, text, expected):
    assert [(t.rstrip("."), label) for t, label in found(osha(text))] == [
        (t.rstrip("."), label) for t, label in expected
    ]


def test_a_quantity_has_its_value_and_its_citation(osha):
    text = (
        "§ 1999.2 Planks.\n(a) Sizes. (1) Use 1 1/4 inches, ½ inch, one-half inch or 5,000 pounds."
    )
    quantities = [span.fields for span in osha(text).spans if span.label == "QUA"]
    assert quantities == [
        {"citation": "1999.2(a)(1)", "value": value} for value in (1.25, 0.5, 0.5, 5000)
    ]


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
@pytest.mark.parametrize("width", [60, 72])
def test_hard_wraps_change_no_mention(osha, width, line_end):
    lines = (line for text in SAMPLE.splitlines() for line in textwrap.wrap(text, width))
    assert found(osha(line_end.join(lines))) == found(osha(SAMPLE))


def test_a_flattened_table_and_an_amendment_note(osha):
    text = (
        "Span (feet) Load (pounds) 6 50 8 25 10 --- ---\n"
        "[61 FR 46104, Aug. 30, 1996, as amended at 77 FR 46950, Aug. 7, 2012]"
    )
    spans = found(osha(text))
    assert [mention for mention, label in spans if label == "DAT"] == [
        "Aug. 30, 1996",
        "Aug. 7, 2012",
    ]
    assert {("50", "QUA"), ("25", "QUA"), ("61 FR 46104", "REF")} <= set(spans)


def test_the_plugin_passes_its_checks(cli):
    outcome = cli("check", "--plugin", "osha")
    assert outcome.status == 0, outcome.out


@pytest.mark.parametrize(
    ("text", "refers"),
    [
        ("The employer shall keep it dry.", True),
        ("Tag the hoist when it fails.", True),
        ("It is unlawful to remove a guard.", False),
        ("Use nets where it is not feasible to tie off.", False),
        ("It should be noted that ropes stretch.", False),
    ],
)
def test_only_an_it_that_refers_is_a_mention(osha, text, refers):
    assert [label for word, label in found(osha(text)) if word.lower() == "it"] == ["ENT"] * refers
