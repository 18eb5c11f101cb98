"""The shipped default, on sentences of our own."""

import pytest

import nerx


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "دکتر نسرین رحیمی از استان فارس به دانشگاه تهران دعوت شد.",
            [("نسرین رحیمی", "PER"), ("استان فارس", "LOC"), ("دانشگاه تهران", "ORG")],
        ),
        ("مهلت پرداخت ۱۵ آبان ۱۴۰۳ است.", [("۱۵ آبان ۱۴۰۳", "DAT")]),
        ("این نامه در تاریخ ۱۴۰۲/۰۸/۱۵ رسید.", [("۱۴۰۲/۰۸/۱۵", "DAT")]),
        ("جلسه ساعت ۹ صبح آغاز شد.", [("ساعت ۹ صبح", "TIM")]),
        (
            "بهای نان با ۲۰ درصد افزایش به ۵ هزار تومان رسید.",
            [("۲۰ درصد", "PCT"), ("۵ هزار تومان", "MON")],
        ),
        ("هوا خوب بود و بچه‌ها در حیاط بازی کردند.", []),
        ("با آقای 🎉 رفتیم شیراز 😍", [("شیراز", "LOC")]),
    ],
)
def test_entities(found, text, expected):
    assert found(text) == expected


def test_a_full_name_makes_its_surname_likelier_in_that_document_alone(persian):
    first, second = "دکتر نسرین بهاری دیروز سخنرانی کرد.", "بهاری گفت که کار ادامه دارد."

    def score(doc):
        return sum(span.score for span in doc.spans if (span.text, span.label) == ("بهاری", "PER"))

    _, apart = persian.pipe([first, second])
    assert score(persian(f"{first} {second}")) > score(apart) == score(persian(second))


def test_the_default_graph_trains_for_other_labels(write):
    docs = nerx.read_corpus(write("a.conll", "سیب\tB-FOOD\nبخور\tO\n\n" * 20))
    assert [span.label for span in nerx.recipe("persian").train(docs)("سیب بخور").spans] == ["FOOD"]


def test_the_plugin_passes_its_checks(cli):
    outcome = cli("check", "--plugin", "persian")
    assert outcome.status == 0, outcome.out
