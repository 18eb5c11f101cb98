import pytest

from nerx import Doc, Span
from nerx_persian.training.corpora import as_in_news

TWEET = "امروز استان یزد با طالبان و قاجار"


def spans(*mentions, score=None):
    return [
        Span(TWEET.index(text), TWEET.index(text) + len(text), label, text, score)
        for text, label in mentions
    ]


@pytest.mark.parametrize(
    ("guess", "score", "expected"),
    [
        (("امروز", "DAT"), 0.9, [("امروز", "DAT"), ("یزد", "LOC")]),
        (("استان یزد", "LOC"), 0.9, [("استان یزد", "LOC")]),
        (("طالبان", "ORG"), 0.9, [("یزد", "LOC"), ("طالبان", "ORG")]),
        (("استان یزد", "LOC"), 0.3, [("یزد", "LOC")]),
        (("استان یزد", "ORG"), 0.9, [("یزد", "LOC")]),
        (("یزد با", "LOC"), 0.9, [("یزد", "LOC")]),
        (("امروز", "PER"), 0.9, [("یزد", "LOC")]),
        (("قاجار", "PER"), 0.9, [("یزد", "LOC")]),
    ],
)
def test_a_guess_only_completes_what_people_labelled(guess, score, expected):
    tweet = Doc(TWEET, spans(("یزد", "LOC"), ("طالبان", "POG"), ("قاجار", "POG")))
    completed = as_in_news(tweet, spans(guess, score=score))
    assert [(span.text, span.label) for span in completed.spans] == expected
