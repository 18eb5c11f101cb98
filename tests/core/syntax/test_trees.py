"""Trees that come with the input, and the features and rules that follow them."""

import pytest

import nerx
from nerx.syntax.treebank import Analysis, attachment_scores

VISIT = (
    "Mayors/mayor/NOUN/Number=Plur/4/nsubj of/of/ADP/_/3/case Oslo/Oslo/PROPN/Number=Sing/1/nmod "
    "met/meet/VERB/Mood=Ind|Tense=Past/0/root Ada/Ada/PROPN/Number=Sing/4/obj"
)


@pytest.fixture
def graph(write):
    write("TITLE.txt", "mayors")
    write("CITY.txt", "Oslo")

    def make(nodes=""):
        lists = "{use: gazetteer, files: [TITLE.txt, CITY.txt], action: feature}"
        text = f"extends: nerx\nnodes:\n  syntax: {{use: trees}}\n  lists: {lists}\n  {nodes}"
        return write("graph.yaml", text)

    return make


@pytest.fixture
def column(graph, write):
    def values(name, corpus, nodes=""):
        rule = f"rules: [{{label: X, pattern: {{feature: {{'{name}': x}}}}}}]"
        tagger = nerx.load(graph=graph(nodes), rules=[write("rules.yaml", rule)])
        return [v for doc in tagger.pipe(nerx.read_corpus(corpus)) for v in doc.column(name)]

    return values


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("pos", ["NOUN", "ADP", "PROPN", "VERB", "PROPN"]),
        ("lemma", ["mayor", "of", "Oslo", "meet", "Ada"]),
        ("deprel", ["nsubj", "case", "nmod", "root", "obj"]),
        ("morph:Number", ["Plur", None, "Sing", None, "Sing"]),
        ("morph:Tense", [None, None, None, "Past", None]),
        ("head:lemma", ["meet", "Oslo", "mayor", None, "meet"]),
        ("head:head:norm", [None, "mayors", "met", None, None]),
        ("head:in:TITLE", [None, None, "S", None, None]),
        ("child:in:CITY", ["S", None, None, None, None]),
        ("child:norm", ["oslo", None, "of", "mayors", None]),
    ],
)
def test_columns_hold_for_each_text_of_a_batch(column, treebank, name, expected):
    assert column(name, treebank(VISIT, VISIT)) == expected * 2


@pytest.mark.parametrize(
    ("settings", "tokens"),
    [
        ("all: ['pos=NOUN, PROPN']", [0, 2, 4]),
        ("all: [pos=PROPN, 'head:in:TITLE']", [2]),
        ("any: ['in:CITY', deprel=obj]", [2, 4]),
        ("all: [pos=PROPN], none: ['in:CITY']", [4]),
        ("all: ['in:CITY[1]']", [1]),
        ("all: ['pos[-1]=PROPN']", [3]),  # it does not look into the sentence before
        ("all: ['pos[1]=NOUN']", []),
    ],
)
def test_questions(column, treebank, settings, tokens):
    found = column("asked", treebank(VISIT, VISIT), f"asked: {{use: question, {settings}}}")
    assert found == ["yes" if token in tokens else None for token in range(5)] * 2


@pytest.mark.parametrize("tests", ["", "'pos='", "'pos[-1..1]'", "'pos|lemma'"])
def test_a_faulty_question_is_reported_with_its_line(graph, tests):
    with pytest.raises(nerx.NerxError, match=r"graph.yaml:5: .*no test"):
        nerx.load(graph=graph(f"asked: {{use: question, all: [{tests}]}}"))


@pytest.mark.parametrize(
    ("item", "expected"),
    [
        ("{head: {in: TITLE}}", ["Oslo"]),
        ("{child: {in: CITY}}", ["Mayors"]),
        ("{child: of}", ["Oslo"]),
        ("{child: {deprel: nsubj, lemma: mayor}}", ["met"]),
        ("{child: {deprel: obj, lemma: mayor}}", []),  # one dependent must meet both
        ("{deprel: obj, head: {child: {in: TITLE}}}", ["Ada"]),
        ("{pos: PROPN, not: {child: {deprel: case}}}", ["Ada"]),
    ],
)
def test_rules_follow_the_tree(cli, graph, write, treebank, item, expected):
    rules = write("rules.yaml", f"rules: [{{label: X, pattern: {item}}}]")
    outcome = cli("run", "--graph", graph(), "--rules", rules, treebank(VISIT, VISIT))
    assert [text for text, _ in outcome.found] == expected * 2
    assert outcome.status == 0


def test_a_rule_about_trees_needs_a_node_that_gives_them(tagger_with):
    with pytest.raises(nerx.NerxError, match=r"rules.yaml:1: .*'heads'"):
        tagger_with(rules="rules: [{label: X, pattern: {child: of}}]")


def test_words_in_one_token_give_it_the_analysis_nearest_the_root(column, write):
    rows = [
        "1-2 Cannot _ _ _ _ _ _ _ _",
        "1 Can can AUX _ _ 3 aux _ _",
        "2 not not PART _ _ 1 advmod _ _",
        "3 go go VERB _ _ 0 root _ _",
    ]
    corpus = write("a.conllu", "\n".join(rows).replace(" ", "\t"))
    assert column("pos", corpus) == ["AUX", "VERB"]
    assert column("head:norm", corpus) == ["go", None]


def test_a_word_of_several_tokens_is_headed_by_its_first(column, treebank):
    corpus = treebank("Ask/ask/VERB/_/0/root R&D/R&D/NOUN/_/1/obj")
    assert column("deprel", corpus) == ["root", "obj", "goeswith", "goeswith"]
    assert column("head:norm", corpus) == [None, "ask", "r", "r"]


@pytest.mark.parametrize("head", ["9", "2", "-1", "_", "one"])
def test_an_impossible_head_is_reported(column, treebank, head):
    corpus = treebank(VISIT, f"Go/go/VERB/_/0/root home/home/ADV/_/{head}/advmod")
    with pytest.raises(nerx.NerxError, match=f"trees.conllu:7: word 2 has the head '{head}'"):
        column("pos", corpus)


def test_plain_text_has_no_trees(cli, graph, write):
    rules = write("rules.yaml", "rules: [{label: X, pattern: {pos: NOUN}}]")
    outcome = cli("run", "--graph", graph(), "--rules", rules, "--text", "Mayors met.")
    assert outcome.status == 2
    assert "Give it CoNLL-U, or use 'stanza'" in outcome.err


def test_attachment_scores():
    gold = [Analysis("a", head=head, relation="dep", pos="X") for head in (1, -1, 1, 1)]
    found = [*gold[:2], Analysis("a", head=1, pos="X"), Analysis("a", head=0, relation="dep")]
    scores = attachment_scores([gold], [found])
    assert (scores["UPOS"], scores["UAS"], scores["LAS"]) == (75, 75, 50)
