import numpy as np
import pytest

import nerx
from nerx.models.adagrad import AdagradSettings, fit_adagrad
from nerx.models.chain import Chain
from nerx.models.viterbi import Paths
from nerx.plugin import CrfSettings, parse_templates, train_weights

PLAIN = {"dropout": 0, "rare": 0, "min_weight": 0}


def test_it_reaches_the_marginals_of_crfsuite(toy_corpus, toy_model):
    batch = next(nerx.load(model=toy_model).inspect(nerx.read_corpus(toy_corpus)))
    rng, tokens = np.random.default_rng(0), np.arange(len(batch))
    tags = [str(len(w.norm) % 3 if rng.random() < 0.6 else rng.integers(3)) for w in batch.words()]

    def marginals(**settings):
        templates = parse_templates(["shape", "suffix:1"])
        weights = train_weights(templates, [batch], [tags], CrfSettings(**settings))
        paths = Paths(Chain.unconstrained(weights.transitions))
        scored = weights.score(batch), batch.spaced, batch.sentence_bounds
        return np.array(
            [paths.probabilities(*scored, tokens * 0 + t, tokens, tokens + 1) for t in range(3)]
        )

    theirs = marginals(c1=0, c2=0.001, all_states=True)
    assert theirs.std() > 0.15
    assert np.abs(marginals(algorithm="adagrad", epochs=100, **PLAIN) - theirs).mean() < 0.01


def odds_of_tag_one(**settings):
    """Sentences of one token with one feature, of which a quarter have tag 1."""
    ids, gold = np.zeros((2000, 1), np.int32), (np.arange(2000) % 4 == 0).astype(np.int64)
    table, _ = fit_adagrad(ids, gold, np.arange(2001), 0, AdagradSettings(**PLAIN | settings))
    return np.exp(table[0, 1] - table[0, 0])


def test_a_cost_for_misses_raises_the_odds_of_a_span():
    assert odds_of_tag_one() == pytest.approx(1 / 3, rel=0.1)
    # The errors balance where e / (odds + e) = 3 odds / (odds + 1).
    assert odds_of_tag_one(miss_cost=1) == pytest.approx(0.408, rel=0.05)


def test_weak_features_are_dropped():
    assert odds_of_tag_one(min_weight=5) == 1


def test_training_twice_gives_one_model_that_tags(toy_corpus):
    recipe, docs = nerx.recipe("nerx", "crf"), nerx.read_corpus(toy_corpus)
    recipe.spec.set("crf", algorithm="adagrad")
    one, other = (recipe.train(docs)("Omar flew to Lake Tana on Monday .") for _ in range(2))
    assert one.spans == other.spans
    assert [(s.text, s.label) for s in one.spans] == [("Omar", "PER"), ("Lake Tana", "LOC")]
    assert all(span.score > 0.8 for span in one.spans)
