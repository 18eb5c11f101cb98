import textwrap

import pytest

import nerx

TAGGER = nerx.load("nerx")


@pytest.mark.parametrize(
    ("text", "tokens"),
    [
        ("It's 5,000.5 kg, or 3.", "It|'|s|5,000.5|kg|,|or|3|."),
        ("用C30混凝土", "用|C30|混|凝|土"),
        ("ភ្នំ\u200bពេញ", "ភ្នំ|ពេ|ញ"),
        ("\u200fمی\u200cرود\u200c به", "می\u200cرود|به"),
        ("हिन्दी भाषा", "हिन्दी|भाषा"),
        ("\u0301a \u0301\u0301 👍🏽", "\u0301|a|\u0301\u0301|👍🏽"),
        ("a\0b \ud800", "a|b|\ud800"),
        (" \n", ""),
    ],
)
def test_tokens(text, tokens):
    assert "|".join(token.text for token in TAGGER(text).tokens) == tokens


def sentence_starts(text):
    return [token.text for token in TAGGER(text).tokens if token.starts_sentence]


@pytest.mark.parametrize(
    ("text", "starts"),
    [
        ('One ends. "Two?" Three, e.g. here. J. Doe went to a.com now', ["One", '"', "Three", "J"]),
        ("一句。二句！三", ["一", "二", "三"]),
        ("A headline\nThe story goes on for a good while here\r\n\r\nNext", ["A", "The", "Next"]),
        ("Oslo\nLima\nBern", ["Oslo", "Lima", "Bern"]),
    ],
)
def test_sentences(text, starts):
    assert sentence_starts(text) == starts


@pytest.mark.parametrize("width", [40, 60, 72, 100])
@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_hard_wrapping_starts_no_sentence(width, line_end):
    text = "The long Road to New Harbour winds past Lake Tana and on, for many miles. " * 4
    assert sentence_starts(line_end.join(textwrap.wrap(text, width))) == ["The"] * 4


def test_norms():
    assert [token.norm for token in TAGGER("Straße ＡＢ ۱۲ – ½").tokens] == [
        "strasse",
        "ab",
        "12",
        "-",
        "1/2",
    ]


def test_zero_width_spaces_take_no_room_on_a_wrapped_line():
    text = "The long Road to New Harbour winds past\nLake Tana and on, for many miles."
    assert sentence_starts(text.replace(" ", " " + "\u200b" * 20)) == ["The"]
