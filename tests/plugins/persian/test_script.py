import unicodedata

import pytest

TEXT = (
    "رئیس سازمان زندان‌ها در کرمانشاه گفت که بانک‌های ترکیه ۲۵ درصد وام‌هایشان را "
    "به علی کریمی و دانشگاه‌های یزد داده‌اند."
)
SPELLINGS = {
    "Arabic yeh and kaf": lambda text: text.replace("ی", "ي").replace("ک", "ك"),
    "alef maksura": lambda text: text.replace("ی", "ى"),
    "a space before the plural": lambda text: text.replace("‌ها", " ها"),
    "nothing before the plural": lambda text: text.replace("‌ها", "ها"),
    "a half-space and a space": lambda text: text.replace("‌ها", "‌ ها"),
    "a space and a half-space": lambda text: text.replace("‌ها", " ‌ها"),
    "a no-break space": lambda text: text.replace("‌ها", "\xa0ها"),
    "Latin digits": lambda text: text.replace("۲۵", "25"),
    "Arabic digits": lambda text: text.replace("۲۵", "٢٥"),
    "tatweel": lambda text: text.replace("کرم", "کـــرم"),
    "vowel marks": lambda text: text.replace("علی", "عَلیِ"),
    "presentation forms": lambda text: text.replace("ترکیه", "ﺗﺮﮐﯿﻪ"),
    "decomposed letters": lambda text: unicodedata.normalize("NFD", text),
    "direction marks": lambda text: "\u200f" + text.replace(" در ", " \u200fدر\u200e "),
}


def reading(doc):
    """The norms, and each span as its tokens' places with its label and score."""
    starts, ends = ([getattr(token, edge) for token in doc.tokens] for edge in ("start", "end"))
    spans = [(starts.index(s.start), ends.index(s.end), s.label, s.score) for s in doc.spans]
    return [token.norm for token in doc.tokens], spans


@pytest.mark.parametrize("spelling", SPELLINGS)
def test_spelling_changes_no_word_and_no_entity(persian, spelling):
    text = SPELLINGS[spelling](TEXT)
    assert text != TEXT
    assert len(persian(TEXT).spans) >= 5
    assert reading(persian(text)) == reading(persian(TEXT))


@pytest.mark.parametrize(
    ("text", "tokens"),
    [
        ("می‌روم، خانه‌اش", ["می‌روم", "،", "خانه‌اش"]),
        ("کتاب های من", ["کتاب های", "من"]),
        ("pdf ها", ["pdf ها"]),
        ("آقای هاشمی", ["آقای", "هاشمی"]),
        ("کتاب\nها", ["کتاب", "ها"]),
        ("گفت: ها", ["گفت", ":", "ها"]),
        (" ها", ["ها"]),
        ("۲٫۵ و ۱۰،۰۰۰تومان", ["۲٫۵", "و", "۱۰،۰۰۰", "تومان"]),
        ("۱۴۰۳/۷/۱۲", ["۱۴۰۳", "/", "۷", "/", "۱۲"]),
    ],
)
def test_tokens(persian, text, tokens):
    assert [token.text for token in persian(text).tokens] == tokens


def test_a_windows_file_gives_the_same_entities(cli, write, found):
    text = "علي کريمي ديروز از کرمانشاه به ترکيه رفت."
    outcome = cli("run", "--plugin", "persian", write("a.txt", text.encode("cp1256")))
    assert outcome.found == found(text) != []
