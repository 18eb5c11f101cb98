import random
import re

import pytest

import nerx

LISTS = (
    "# action: feature\nterm\tlabel\nNew York\tCITY\nYork Minster\tCITY\nOslo\tCITY\nDr\tTITLE\n"
)


@pytest.fixture
def matches(tagger_with):
    def matches(rule, text, **options):
        tagger = tagger_with(LISTS, f"rules:\n- {{name: r, label: X, {rule}}}", **options)
        return [span.text for span in tagger(text).spans]

    return matches


@pytest.mark.parametrize(
    ("rule", "text", "expected"),
    [
        ("pattern: [fall, arrest]", "Fall  arrest and fall", ["Fall  arrest"]),
        ("pattern: [no, 1926.50]", "No 1926.50, no 1926.5", ["No 1926.50"]),
        ("pattern: {norm: [top rail, lock-out]}", "top rail, lock-out", ["top rail", "lock-out"]),
        ("pattern: [混凝土, 梁]", "浇筑混凝土梁", ["混凝土梁"]),
        ("pattern: {text: CO}", "CO and co", ["CO"]),
        ("pattern: {shape: Xx, repeat: +}", "ask Ada Moss now", ["Ada Moss"]),
        ("pattern: {regex: '[A-Z]{2,}'}", "OSHA and osha", ["OSHA"]),
        (r"pattern: {regex: '\d+', repeat: 2..3}", "1 a 1 2 3 4 5", ["1 2 3", "4 5"]),
        ("pattern: [in, {in: CITY}]", "in New York Minster, in New", ["in New York"]),
        ("pattern: {in: CITY, shape: Xx}", "new York, New York", ["New York"]),
        ("pattern: [a, {not: {in: CITY}}]", "a Oslo a b", ["a b"]),
        ("pattern: [a, {}, c]", "a b c", ["a b c"]),
        ("pattern: [{any_of: [a, [b, c]], repeat: +}, d]", "b a b c d", ["a b c d"]),
        ("pattern: [a, {sequence: [',', a], repeat: '*'}]", "a, a, b", ["a, a"]),
        ("pattern: {feature: {'suffix:3': ing}}", "hoisting loads", ["hoisting"]),
        (
            "pattern: {shape: Xx}, before: [{in: TITLE}, {norm: ., repeat: '?'}]",
            "Ask Dr Lee",
            ["Lee"],
        ),
        ("pattern: a, not_before: [x, y]", "x y a, y A", ["A"]),
        ("pattern: {norm: a, repeat: +}, after: [a, b]", "a a a b", ["a a"]),
        ("pattern: lead, not_after: to", "lead to Lead", ["Lead"]),
        ("pattern: [a, b]", "a\n\nb", []),
        (r"regex: '§ ?\d+\.\d+(\([a-z]\))*'", "see §\n1926.501(b) now", ["§\n1926.501(b)"]),
        (r"regex: '\d+ ?(m|mm)'", "5 mm, ５ m, 5 miles", ["5 mm", "５ m"]),
        (r"regex: '\bدر \w+'", "او در تهران است", ["در تهران"]),
        (r"regex: '\d+', after: feet", "6 feet, 7 m", ["6"]),
        (r"pattern: [{chars: '\d+/\d+'}, inch]", "1/2 inch", ["1/2 inch"]),
    ],
)
def test_pattern(matches, rule, text, expected):
    assert matches(rule, text) == expected


def test_captures(tagger_with):
    rules = r"""
        rules:
          - label: QTY
            pattern:
              - {regex: '\d+', repeat: +, capture: amount}
              - {norm: [feet, m], capture: unit}
          - label: REF
            regex: '(?P<part>\d+)\.(?P<section>\d+)'
    """
    spans = tagger_with(rules=rules)("6 7 Feet in 1926.501").spans
    assert [span.record()["captures"] for span in spans] == [
        {"amount": "6 7", "unit": "Feet"},
        {"part": "1926", "section": "501"},
    ]


def test_a_rule_can_be_switched_off(matches):
    assert matches("pattern: a", "a", disable=["r"]) == []
    with pytest.raises(nerx.NerxError, match="nothing is called 'q'"):
        matches("pattern: a", "a", disable=["q"])


def test_a_character_pattern_stays_inside_its_text(tagger_with):
    tagger = tagger_with(rules=r"rules: [{label: X, regex: 'a[^z]+b'}]")
    assert [doc.spans for doc in tagger.pipe(["a c", "c b"])] == [[], []]


def test_nested_repeats_do_not_blow_up(matches):
    assert matches("regex: '(a+)+b'", "a" * 5000) == []
    assert matches("pattern: [{sequence: [{norm: a, repeat: +}], repeat: +}, b]", "a " * 3000) == []


def random_items(rng, depth=0):
    """A pattern over single letters, and the regular expression that means the same."""
    items, expression = [], ""
    for _ in range(rng.randint(1, 3)):
        repeat, suffix = rng.choice(
            [("1", ""), ("1", ""), ("?", "?"), ("*", "*"), ("+", "+"), ("1..2", "{1,2}")]
        )
        if depth == 0 and rng.random() < 0.3:
            choices = [random_items(rng, 1) for _ in range(2)]
            items.append({"any_of": [c[0] for c in choices], "repeat": repeat})
            expression += f"({'|'.join(c[1] for c in choices)}){suffix}"
        else:
            items.append({"norm": (letter := rng.choice("abc")), "repeat": repeat})
            expression += letter + suffix
    return items, expression


@pytest.mark.parametrize("seed", range(40))
def test_token_patterns_agree_with_regular_expressions(tagger_with, seed):
    rng = random.Random(seed)
    (pattern, body), (before, left), (not_after, right) = (random_items(rng, d) for d in (0, 1, 1))
    rule = {"label": "X", "pattern": pattern} | (
        {"before": before, "not_after": not_after} if seed % 2 else {}
    )
    tagger = tagger_with(rules=str({"rules": [rule]}))
    for _ in range(20):
        letters, expected, start = "".join(rng.choices("abc", k=8)), [], 0
        while start < len(letters):
            ends = [
                end
                for end in range(start + 1, len(letters) + 1)
                if re.fullmatch(body, letters[start:end])
                and (
                    seed % 2 == 0
                    or (
                        re.search(left + "$", letters[:start])
                        and not re.match(right, letters[end:])
                    )
                )
            ]
            expected += [(2 * start, 2 * end - 1) for end in ends[-1:]]
            start = max(ends, default=start + 1)
        assert [(s.start, s.end) for s in tagger(" ".join(letters)).spans] == expected


@pytest.mark.parametrize(
    ("rule", "message"),
    [
        ("regexp: a", r"unknown key 'regexp'\. Did you mean 'regex'\? Choose from: .*pattern"),
        ("pattern: [{regexp: a}]", r"unknown key 'regexp'.*shape"),
        ("regex: '(?<=a)b'", "bad regular expression"),
        ("pattern: {norm: a, repeat: 3..1}", "is no repeat"),
        ("pattern: {norm: a, repeat: 100}", None),
        ("pattern: {in: CTY}", "unknown kind 'CTY'.*CITY"),
        ("pattern: {pos: NOUN}", "needs 'pos', which a parser gives"),
        ("pattern: a\n  action: fcat", None),
        ("pattern: []", "empty"),
        ("pattern: [[a, b]]", "alternatives"),
        ("examples: [a]", None),
    ],
)
def test_a_faulty_rule_is_refused_with_its_line(tagger_with, rule, message):
    with pytest.raises(
        nerx.NerxError, match=rf"rules\.yaml:3: .*{message}" if message else r"rules\.yaml:[24]: "
    ):
        tagger_with(LISTS, f"rules:\n- label: X\n  {rule}")


def test_unnamed_rules_may_share_a_line(tagger_with):
    tagger = tagger_with(rules="rules: [{label: A, pattern: a}, {label: B, pattern: b}]")
    assert [span.source for span in tagger("a b").spans] == ["rule:rules:1", "rule:rules:1#2"]
