from pathlib import Path

import numpy as np
import pytest

import nerx
from nerx.models.chain import Chain
from nerx.models.crfsuite import CrfSettings, export, fit_crfsuite
from nerx.models.examples import Examples
from nerx.models.viterbi import Paths
from nerx.plugin import parse_templates, train_weights

TEMPLATES = [
    "norm[-2..2]",
    "suffix:2[-1..0]",
    "norm[-1]|shape",
    "shape|suffix:3",
    "space[1]",
    "first",
]


@pytest.fixture(scope="module")
def prose():
    """Real sentences, from this project's licence and manual, with the columns of a CRF."""
    root = Path(__file__).parents[3]
    texts = [(root / name).read_text() for name in ("LICENSE", "README.md")]
    recipe = nerx.recipe("nerx", "crf")
    recipe.spec.set("crf", templates=TEMPLATES)
    tagger = recipe.train([nerx.Doc("a b", [nerx.Span(0, 1, "X")])])
    return [next(tagger.inspect([text])) for text in texts]


def test_tables_give_the_labels_and_marginals_of_crfsuite(prose):
    rng = np.random.default_rng(0)
    tags = [[str(len(w.norm) % 3 if rng.random() < 0.8 else 3) for w in b.words()] for b in prose]
    examples = Examples(parse_templates(TEMPLATES), prose, min_count=1)
    crf = fit_crfsuite(examples, tags, CrfSettings(iterations=30), lambda *_: None)
    weights = export(crf, examples)
    paths, sentences = Paths(Chain.unconstrained(weights.transitions)), list(examples.sentences())

    labels, marginals = [], []
    for batch in prose:
        arguments, tokens = (
            (weights.score(batch), batch.spaced, batch.sentence_bounds),
            np.arange(len(batch)),
        )
        labels += paths.best(*arguments).tolist()
        by_tag = [
            paths.probabilities(*arguments, tokens * 0 + tag, tokens, tokens + 1)
            for tag in range(4)
        ]
        marginals += np.transpose(by_tag).tolist()
    assert len(set(labels)) > 2
    assert labels == [int(label) for s in sentences for label in crf.predict_single(s)]
    theirs = [
        [m[str(tag)] for tag in range(4)]
        for s in sentences
        for m in crf.predict_marginals_single(s)
    ]
    np.testing.assert_allclose(marginals, theirs, atol=1e-4)


def test_features_have_readable_names(prose):
    tags = [[word.norm if word.norm == "the" else "other" for word in prose[0].words()]]
    weights = train_weights(parse_templates(["norm"]), prose[:1], tags, CrfSettings())
    assert weights.names[weights.table[:, weights.tags.index("the")].argmax()] == "norm[0]=the"


def test_ranges_in_a_template_step_together():
    assert list(map(str, parse_templates(["a[-1..0]|b[0..1]|c"]))) == [
        "bias",
        "a[-1]|b[0]|c[0]",
        "a[0]|b[1]|c[0]",
    ]
    for wrong in ("a[x]", "a[0..1]|b[0..2]", "a[2..1]", ""):
        with pytest.raises(nerx.NerxError):
            parse_templates([wrong])
