import textwrap

import pytest

from nerx import Doc, NerxError
from nerx.plugin import Encodings
from nerx_osha.cfr_xml import read_xml
from nerx_osha.markers import cite, place_markers
from nerx_osha.structure import outline
from nerx_osha.values import value_of

SECTION = """\
§ 1999.5 Towers.
(a) General. (1) Each tower shall meet the requirements of paragraph (b) of this section \
and rest on six (6) sills.
(2)(i) Sills shall comply with paragraphs (a)(1), (b), and (c), and with § 1999.6. \
They shall be sound.
(ii) Legs shall be plumb; and
(iii) braces shall be tight.
(b) Access —(1) Ladders —(i) Rungs. Rungs shall be level.
(A) Wood rungs:
( 1 ) Shall be unpainted.
[12 FR 345, May 6, 1978]
§ 1999.6 Sills.
Sills shall be flat.
"""
CITATIONS = [
    *("1999.5", "1999.5(a)", "1999.5(a)(1)", "1999.5(a)(2)", "1999.5(a)(2)(i)", "1999.5(a)(2)(ii)"),
    *("1999.5(a)(2)(iii)", "1999.5(b)", "1999.5(b)(1)", "1999.5(b)(1)(i)", "1999.5(b)(1)(i)(A)"),
    *("1999.5(b)(1)(i)(A)(1)", "1999.5", "1999.6"),
]


def citations(text, **fields):
    return [p.citation for p in outline(Doc(text, fields=fields)) if p.citation]


@pytest.mark.parametrize(
    ("markers", "expected"),
    [
        ("h 1 2 i 1 2", "(h) (h)(1) (h)(2) (i) (i)(1) (i)(2)"),
        ("h 1 2 i ii i", "(h) (h)(1) (h)(2) (h)(2)(i) (h)(2)(ii) (i)"),
        ("h 1 2 i j", "(h) (h)(1) (h)(2) (i) (j)"),
        ("h 1 i ii 2 i", "(h) (h)(1) (h)(1)(i) (h)(1)(ii) (h)(2) (i)"),
        ("u 1 iv v vi v", "(u) (u)(1) (u)(1)(iv) (u)(1)(v) (u)(1)(vi) (v)"),
        ("z aa bb", "(z) (aa) (bb)"),
        ("a 1 i a b ii b", "(a) (a)(1) (a)(1)(i) (a)(1)(i)(a) (a)(1)(i)(b) (a)(1)(ii) (b)"),
        (
            "a 1 i A 1 2 2",
            "(a) (a)(1) (a)(1)(i) (a)(1)(i)(A) (a)(1)(i)(A)(1) (a)(1)(i)(A)(2) (a)(2)",
        ),
        ("iii iv 5 i ii c", "(iii) (iv) (5) (5)(i) (5)(ii) (c)"),
    ],
)
def test_what_follows_a_marker_decides_its_level(markers, expected):
    assert " ".join(cite(place, False) for place in place_markers(markers.split())) == expected


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r", "\n\n", "  \n\t"])
def test_citations(line_end):
    assert citations(SECTION.replace("\n", line_end)) == CITATIONS


@pytest.mark.parametrize("width", range(24, 100))
def test_hard_wraps_change_no_citation(width):
    wrapped = "\n".join(textwrap.fill(line, width) for line in SECTION.splitlines())
    assert citations(wrapped) == CITATIONS


def test_a_fragment_invents_no_parents():
    text = "(iii) Legs shall be plumb.\n(4) Sills shall be flat.\n(c) Access."
    assert citations(text) == ["(iii)", "(4)", "(c)"]
    assert citations(text, heading="§ 1999.5 Towers.")[1:] == [
        "1999.5(?)(?)(iii)",
        "1999.5(?)(4)",
        "1999.5(c)",
    ]


def test_appendices_definitions_and_whole_citations_as_markers():
    text = "§ 1999.1 Terms.\n(b) Definitions.\nSill means:\n(1) A plank.\nLeg means a post.\n"
    text += "1999.1(c)(2)\nLegs shall be plumb.\nAppendix A to § 1999.1—Tables\nNone."
    assert citations(text)[1:] == [
        *(
            "1999.1(b)",
            "1999.1(b)",
            "1999.1(b)(1)",
            "1999.1(b)",
            "1999.1(c)(2)",
            "Appendix A to § 1999.1",
        )
    ]


GOVINFO = """<?xml version="1.0"?>
<CFRGRANULE><FDSYS><VOL>5</VOL></FDSYS>
    <SECTION>
        <SECTNO>§ 1999.5</SECTNO>
        <SUBJECT>Towers.</SUBJECT>
        <P>
            (a)
            <E T="03">Sills &amp; legs.</E>
             (1) Sills (
            <E T="03">e.g.,</E>
             planks) shall be 1<FR>1/2</FR> inches
            <PRTPAGE P="7"/>
            thick.
        </P>
        <GPOTABLE><ROW><ENT>6 feet</ENT><ENT>8 feet</ENT></ROW></GPOTABLE>
    </SECTION>
</CFRGRANULE>"""
ECFR = """<DIV8 N="1999.5" TYPE="SECTION"><HEAD>&#xA7; 1999.5 Towers.</HEAD>
<P>(a) <I>Sills &amp; legs.</I> (1) Sills (<I>e.g.,</I> planks) \
shall be 1<FR>1/2</FR> inches thick.</P>
<TABLE><TR><TD>6 feet</TD><TD>8 feet</TD></TR></TABLE></DIV8>"""


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("xml", [GOVINFO, ECFR])
def test_both_kinds_of_xml_give_the_plain_text(xml, encoding, write):
    [doc] = read_xml(write("a.xml", xml.encode(encoding)), Encodings())
    assert doc.text == (
        "§ 1999.5 Towers.\n"
        "(a) Sills & legs. (1) Sills (e.g., planks) shall be 1 1/2 inches thick.\n"
        "6 feet 8 feet\n"
    )


def test_cut_xml_names_its_file_and_line(write):
    with pytest.raises(NerxError, match=r"a\.xml:2: this is not well-formed"):
        list(read_xml(write("a.xml", ECFR[:100]), Encodings()))


@pytest.mark.parametrize(
    ("quantity", "value"),
    {
        "5,000": 5000,
        "1.8": 1.8,
        ".61": 0.61,
        "1 1/4": 1.25,
        "1-1/4": 1.25,
        "1\n1/4": 1.25,
        "½": 0.5,
        "2¾": 2.75,
        "one-half": 0.5,
        "Two and one-half": 2.5,
        "three thirty-seconds": 3 / 32,
        "five-eight": 0.625,
        "twenty-eight": 28,
        "one hundred fifty": 150,
        "twice": 2,
        "4:1": 4,
        "two to one": 2,
        "1/0": None,
        "4:0": None,
        "10B": None,
        "9" * 5000: None,
    }.items(),
    ids=lambda value: str(value)[:20],
)
def test_values(quantity, value):
    assert value_of(quantity) == value
