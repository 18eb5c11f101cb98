from itertools import product

import numpy as np
import pytest

import nerx
from nerx.neural.recurrent.vocabulary import character_features, word_features


@pytest.fixture(scope="module")
def with_crf(bilstm, docs):
    return bilstm(crf=True).train(docs[:160], docs[160:180])


def f1(tagger, docs):
    return nerx.evaluate(docs[180:], tagger.pipe(docs[180:])).f1


def test_the_four_features_of_words_and_of_characters():
    assert list(map(word_features, ["rope", "PFAS", "12", "Rope", "B2", "§"])) == [
        1,
        10,
        4,
        8,
        14,
        0,
    ]
    assert list(map(character_features, "(7Aa钢")) == [1, 2, 4, 8, 0]


def test_the_default_sizes_are_the_papers(docs):
    recipe = nerx.recipe("nerx")
    recipe.spec.set("bilstm", use="bilstm", epochs=1)
    network = recipe.train(docs[:10]).part("bilstm").network
    assert (network.reader.size, network.output.in_features) == (138, 400)


@pytest.mark.parametrize("settings", [{}, {"case_size": 0, "character_size": 0, "scheme": "bioes"}])
def test_it_learns(bilstm, docs, settings):
    assert f1(bilstm(**settings).train(docs[:160]), docs) > 90


def test_the_crf_layer_learns_transitions_for_the_decoder(with_crf, docs):
    backend = with_crf.part("bilstm")
    outside, begin, inside = map(backend.tags.index, ("O", "B-LOC", "I-LOC"))
    assert backend.transitions[begin, inside] > 0 > backend.transitions[outside, inside]
    assert f1(with_crf, docs) > 90


def test_the_partition_sums_over_every_labelling(torch):
    from nerx.neural.recurrent.labeller import log_partition

    torch.manual_seed(0)
    scores, transitions = torch.randn(6, 3), torch.randn(3, 3)

    def by_hand(own):
        paths = map(list, product(range(3), repeat=len(own)))
        totals = [own[range(len(p)), p].sum() + transitions[p[:-1], p[1:]].sum() for p in paths]
        return torch.stack(totals).logsumexp(0).item()

    found = log_partition(scores, transitions, np.array([0, 3, 4, 6]))
    assert found.tolist() == pytest.approx(list(map(by_hand, scores.split([3, 1, 2]))), abs=1e-5)


def test_a_sentence_scores_the_same_in_any_company(with_crf):
    texts = ["Omar flew to Peru .", "", " ", "x" * 500, "It rained in Oslo and " * 300, "\0\ud800"]
    alone, together = (next(with_crf.inspect(t)).scores["bilstm"] for t in (texts[:1], texts))
    np.testing.assert_allclose(alone, together[:5], atol=1e-4)
    assert np.isfinite(together).all()
    assert with_crf("").spans == []


def test_a_seed_decides_the_model(bilstm, docs):
    def scores(seed):
        tagger = bilstm(epochs=1, seed=seed).train(docs[:30])
        return next(tagger.inspect(["Tom joined Acme"])).scores["bilstm"].tolist()

    assert scores(1) == scores(1) != scores(2)


def test_a_stored_model_tags_as_it_did(with_crf, docs, tmp_path):
    nerx.save_model(with_crf, tmp_path / "model")
    assert list(nerx.load(model=tmp_path / "model").pipe(docs)) == list(with_crf.pipe(docs))


def test_vectors_label_unseen_words_and_travel_with_the_model(bilstm, write, tmp_path):
    rng = np.random.default_rng(0)
    words = {
        f"{a}{b}x": str(rng.choice(["TOOL", "STUFF"])) for a, b in product("abcdefghij", repeat=2)
    }
    lines = [
        f"{w} {'1 -1' if label == 'TOOL' else '-1 1'} {rng.random()}" for w, label in words.items()
    ]
    docs = [nerx.Doc(f"Bring {w} now", [nerx.Span(6, 9, label)]) for w, label in words.items()]
    recipe = bilstm(vectors="glove", step_tokens=30)
    recipe.spec.set("glove", use="vectors", file=str(glove := write("glove.txt", "\n".join(lines))))
    trained = recipe.train(docs[:70])
    nerx.save_model(trained, recipe_model := tmp_path / "model")

    glove.write_text("\n".join(lines[1:]))
    tagged = list(nerx.load(model=recipe_model).pipe(docs[70:]))
    assert nerx.evaluate(docs[70:], tagged).f1 == 100
    assert tagged == list(trained.pipe(docs[70:]))
    assert [path.name for path in (recipe_model / "files/glove").iterdir()] == ["glove.npz"]
    recipe.spec.model = recipe_model
    with pytest.raises(nerx.NerxError, match="trained with other word vectors"):
        recipe.load()


def test_vectors_must_name_a_node_that_has_them(bilstm, docs):
    with pytest.raises(nerx.NerxError, match="unknown node with vectors 'words'"):
        bilstm(vectors="words").train(docs)
