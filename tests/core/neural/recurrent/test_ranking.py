from dataclasses import replace

import numpy as np
import pytest

import nerx
from nerx.neural.recurrent.passages import NO_CHAIN, Passage

FRAME = "Check the {} near the {} before it is used. "
TEXT = FRAME.format("rope", "plank") + FRAME.format("net", "rope")


@pytest.fixture(scope="module")
def resolver(ranking, passages):
    return ranking().train(passages[:50], passages[50:60], source=passages[:10])


def b_cubed(tagger, passages):
    return nerx.evaluate(passages[60:], tagger.pipe(passages[60:])).links.chains.f1


def passage(bounds, mentions):
    firsts, ends, chains = np.array(mentions).T
    return Passage(np.zeros((bounds[-1], 1)), np.array(bounds), firsts, ends, chains, 0 * chains)


def test_repeats_and_pronouns_are_linked_and_named(resolver, passages):
    assert b_cubed(resolver, passages) > 90
    assert [(span.identifier, span.chain) for span in resolver(TEXT).spans] == [
        *(("rope", 1), (None, None), ("rope", 1)),
        *(("net", 2), ("rope", 1), ("net", 2)),
    ]


def test_two_stages_learn_too(ranking, passages):
    tagger = ranking(transfer="two-stage").train(passages[:50], source=passages[:10])
    assert b_cubed(tagger, passages) > 90


@pytest.mark.parametrize(
    ("transfer", "order"), [("alternating", "stst" * 2), ("two-stage", "sss" + "tt" * 2)]
)
def test_each_domain_trains_its_own_output_layer_in_the_strategys_order(
    ranking, passages, monkeypatch, torch, transfer, order
):
    from nerx.neural.recurrent.ranker import Ranker

    seen, loss = [], Ranker.loss

    def watched(network, step):
        value = loss(network, step)
        layers = [network.source.pair.weight, network.target.pair.weight]
        gradients = torch.autograd.grad(value, layers, retain_graph=True, allow_unused=True)
        seen.extend(name for name, own in zip("st", gradients, strict=True) if own is not None)
        return value

    monkeypatch.setattr(Ranker, "loss", watched)
    recipe = ranking(transfer=transfer, epochs=2, step_tokens=40)
    recipe.train(passages[:2], source=passages[2:5])
    assert "".join(seen) == order


def test_a_stored_model_links_as_it_did(resolver, passages, tmp_path):
    nerx.save_model(resolver, tmp_path / "model")
    assert list(nerx.load(model=tmp_path / "model").pipe(passages)) == list(resolver.pipe(passages))


def test_a_long_document_is_resolved_in_blocks_that_change_nothing(resolver, monkeypatch):
    whole = resolver(TEXT * 10).spans
    monkeypatch.setattr("nerx.neural.recurrent.ranker._TOKENS_AT_ONCE", 30)
    monkeypatch.setattr("nerx.neural.recurrent.ranker._MENTIONS_AT_ONCE", 7)
    assert resolver(TEXT * 10).spans == whole


def test_pronouns_alone_make_no_chain(resolver):
    assert [span.chain for span in resolver("Check it before it is used.").spans] == [None, None]


def test_corpora_without_chains_are_refused(ranking, passages):
    bare = [replace(doc, spans=[nerx.Span(10, 13, "THING")]) for doc in passages[:2]]
    with pytest.raises(nerx.NerxError, match="the corpus has no chains for node 'chains'"):
        ranking().train(bare)
    with pytest.raises(nerx.NerxError, match="the source corpus has no chains"):
        ranking().train(passages[:2], source=bare)


def test_every_span_stays_in_its_sentence_and_keeps_its_chain():
    spans = passage([0, 3, 5], [(0, 3, 7), (1, 3, 8), (3, 4, 8)]).every_span(2)
    found = dict(zip(zip(spans.firsts, spans.ends, strict=True), spans.chains, strict=True))
    others = dict.fromkeys([(0, 1), (0, 2), (1, 2), (2, 3), (3, 5), (4, 5)], NO_CHAIN)
    assert found == {**others, (1, 3): 8, (3, 4): 8}


def test_candidates_are_within_reach_and_in_the_same_passage():
    one = passage([0, 4], [(at, at + 1, 1) for at in range(4)])
    later, earlier = Passage.join([one, one.keep(np.arange(2))]).pairs(2)
    assert np.c_[later, earlier].tolist() == [[1, 0], [2, 1], [2, 0], [3, 2], [3, 1], [5, 4]]
