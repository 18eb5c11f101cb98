import pytest

import nerx

TAGGER = nerx.load("khmer", "clusters")


def tokens(text):
    return [token.text for token in TAGGER(text).tokens]


def norms(text):
    return [token.norm for token in TAGGER(text).tokens]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("ភ្នំពេញ", ["ភ្នំ", "ពេ", "ញ"]),
        ("ស្ត្រី", ["ស្ត្រី"]),
        ("ក\u200bម្ពុ\u200bជា", ["ក", "ម្ពុ", "ជា"]),
        ("ម្\u200bពុ", ["ម្\u200bពុ"]),
        ("ទី៧Google2024", ["ទី", "៧", "Google", "2024"]),
        ("១.៥០០នា", ["១.៥០០", "នា"]),
        ("ា ក👍🏽ខ", ["ា", "ក", "👍🏽", "ខ"]),
    ],
)
def test_clusters(text, expected):
    assert tokens(text) == expected


@pytest.mark.parametrize(
    ("typed", "usual"),
    [
        ("ស្ដី", "ស្តី"),  # the two subscripts that look alike
        ("ស\u17d2រ\u17d2តី", "ស\u17d2ត\u17d2រី"),  # subscript ro first
        ("ខ\u17c2\u17d2ម", "ខ\u17d2ម\u17c2"),  # the vowel before the subscript
        ("ក\u17c6\u17bb", "ក\u17bb\u17c6"),
        ("ក\u17c1\u17b6", "ក\u17c4"),  # a vowel typed in halves
        ("ស\u17bb\u17b8", "ស\u17ca\u17b8"),  # a vowel typed for the sunk shifter
        ("ក\u17b6\u17b6", "ក\u17b6"),
        ("ឲ្យ", "ឱ្យ"),
        ("២០២៤", "2024"),
    ],
)
def test_ways_of_typing_have_one_norm(typed, usual):
    assert typed != usual
    assert norms(typed) == norms(usual)


def test_different_clusters_keep_different_norms():
    clusters = ["ក", "កា", "កោ", "កេ", "ក្រ", "កុ", "កុំ", "ដ", "ត", "ប៉ា", "ប៊ា", "ស៊ី", "សី"]
    assert len(set(norms(" ".join(clusters)))) == len(clusters)


@pytest.mark.parametrize(
    ("text", "starts"),
    [
        ("ក។ខ៕ គ? ឃ", "កខគឃ"),
        ("«ក។» ខ", "«ខ"),
        ("ក ខ ។ល។ គ", "ក"),
        ("គ.ជ.ប. បាន", "គ"),
        ("ក ។ល។\nខ", "កខ"),
        ("ក។ ល", "កល"),
        ("ក" * 40 + "\r\n" + "ខ" * 50, "កខ"),
    ],
)
def test_sentences(text, starts):
    assert "".join(t.text for t in TAGGER(text).tokens if t.starts_sentence) == starts


def test_only_a_real_space_is_evidence():
    assert TAGGER.analyse(["ក\u200bខ គ\u200b ឃ\u00a0ង"]).spaced.tolist() == [1, 0, 1, 1, 1]


def test_a_listed_term_cuts_no_cluster_and_matches_any_typing(tagger_with):
    tagger = tagger_with("term\tlabel\nកណ្តាល\tLOC\nពត\tX\n", plugin="khmer", profile="clusters")
    assert [span.text for span in tagger("នៅក\u200bណ្ដាលពត៌មាន").spans] == ["ក\u200bណ្ដាល"]
