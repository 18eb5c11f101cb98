import random

import pytest

import nerx

TINY = {"word_size": 16, "character_size": 8, "state_size": 24, "dropout": 0.1}
THINGS = ["ladder", "rope", "plank", "hoist", "guard rail", "net", "beam", "cable"]


@pytest.fixture(scope="session", autouse=True)
def torch():
    module = pytest.importorskip("torch")
    module.set_num_threads(1)
    return module


@pytest.fixture(scope="session")
def bilstm():
    def make(**settings):
        recipe = nerx.recipe("nerx")
        defaults = {**TINY, "epochs": 8, "learning_rate": 0.03, "step_tokens": 100}
        recipe.spec.set("bilstm", use="bilstm", **defaults | settings)
        return recipe

    return make


@pytest.fixture(scope="session")
def ranking(tmp_path_factory):
    """A graph whose gazetteer finds the mentions, so that only the links are learnt."""
    things = tmp_path_factory.mktemp("things") / "THING.txt"
    things.write_text("\n".join([*THINGS, "it"]))

    def make(**settings):
        recipe = nerx.recipe("nerx", gazetteers=[things])
        recipe.spec.set("language", use="language", pronouns={"singular": ["it"]})
        defaults = {**TINY, "hidden_size": 24, "epochs": 6, "learning_rate": 0.02}
        defaults |= {"step_tokens": 120, "source_epochs": 1, "widest": 3}
        recipe.spec.set("chains", use="span_ranking", **defaults | settings)
        return recipe

    return make


@pytest.fixture(scope="session")
def passages():
    """Repeats are one thing, and "it" is the first thing of its sentence, never the nearest."""
    rng, docs = random.Random(0), []
    for _ in range(70):
        doc = nerx.Doc("")
        for _ in range(3):
            one, other = rng.sample(THINGS[:4] if rng.random() < 0.5 else THINGS, 2)
            for before, word, thing in [
                ("Check the ", one, one),
                (" near the ", other, other),
                (" before ", "it", one),
            ]:
                start = len(doc.text + before)
                doc.text += before + word
                span = nerx.Span(start, len(doc.text), "THING", word, chain=THINGS.index(thing))
                doc.spans.append(span)
            doc.text += " is used. "
        docs.append(doc)
    return docs
