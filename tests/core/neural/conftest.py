import string

import pytest

import nerx


@pytest.fixture(autouse=True)
def own_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))


@pytest.fixture(scope="session")
def make_encoder(tmp_path_factory):
    """Saves a tiny real BERT. It reads a word letter by letter, but for a few longer subwords."""
    torch, transformers = pytest.importorskip("torch"), pytest.importorskip("transformers")
    torch.set_num_threads(1)

    def make(seed=0):
        folder, letters = tmp_path_factory.mktemp("encoder"), string.ascii_letters + string.digits
        pieces = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *letters, *string.punctuation]
        pieces += [*(f"##{letter}" for letter in letters), "gate7", "Oslo", "flew", "office"]
        vocabulary = {piece: number for number, piece in enumerate(pieces)}
        transformers.BertTokenizer(vocabulary, do_lower_case=False).save_pretrained(folder)
        torch.manual_seed(seed)
        sizes = {"hidden_size": 32, "intermediate_size": 64, "max_position_embeddings": 64}
        config = transformers.BertConfig(
            vocab_size=len(pieces), num_hidden_layers=2, num_attention_heads=2, **sizes
        )
        transformers.BertModel(config).save_pretrained(folder)
        return folder

    return make


@pytest.fixture(scope="session")
def encoder(make_encoder):
    return make_encoder()


@pytest.fixture(scope="session")
def neural_recipe(encoder):
    def make(profile=None, **settings):
        recipe = nerx.recipe("nerx", profile)
        defaults = {"encoder": str(encoder), "epochs": 4, "learning_rate": 0.005, "rank": 4}
        recipe.spec.set("transformer", use="transformer", **defaults | settings)
        return recipe

    return make


@pytest.fixture(scope="session")
def docs(toy_corpus):
    return nerx.read_corpus(toy_corpus)


@pytest.fixture(scope="session")
def trained(neural_recipe, docs):
    return neural_recipe().train(docs[:160])


@pytest.fixture(scope="session")
def neural_model(trained, tmp_path_factory):
    folder = tmp_path_factory.mktemp("model") / "neural"
    nerx.save_model(trained, folder)
    return folder
