import random
from types import SimpleNamespace

import pytest

from nerx.plugin import Effort, read_treebank, train_parser

# A word is form/lemma/UPOS/features/head/relation. A slot in capitals gives the first four.
FRAMES = [
    "THE/2/det NOUN/3/nsubj SAW/0/root NAME/3/obj STOP/3/punct",
    "NAME/2/nsubj SAW/0/root THE/4/det NOUN/2/obj STOP/2/punct",
    "NAME/2/nsubj LEFT/0/root STOP/2/punct",
]
WORDS = {
    "NAME": ["Ada/Ada/PROPN/Number=Sing", "Omar/Omar/PROPN/Number=Sing"],
    "NOUN": ["café/café/NOUN/Number=Sing", "cafés/café/NOUN/Number=Plur"],
    "THE": ["The/the/DET/_", "the/the/DET/_"],
    "SAW": ["saw/see/VERB/Tense=Past"],
    "LEFT": ["left/leave/VERB/Tense=Past"],
    "STOP": ["././PUNCT/_"],
}


def conllu(*sentences):
    """CoNLL-U from sentences of form/lemma/UPOS/features/head/relation."""
    lines = []
    for sentence in sentences:
        for number, word in enumerate(sentence.split(), 1):
            form, lemma, pos, feats, head, relation = word.split("/")
            lines.append(f"{number}\t{form}\t{lemma}\t{pos}\t_\t{feats}\t{head}\t{relation}\t_\t_")
        lines.append("")
    return "\n".join(lines) + "\n"


@pytest.fixture
def treebank(write):
    return lambda *sentences: write("trees.conllu", conllu(*sentences))


@pytest.fixture(scope="session")
def toy_parser(tmp_path_factory):
    """Real Stanza models of a three-sentence grammar. Do not change the folder."""
    pytest.importorskip("stanza")
    rng, root = random.Random(0), tmp_path_factory.mktemp("parser")

    def fill(word):
        slot, rest = word.split("/", 1)
        return f"{rng.choice(WORDS[slot])}/{rest}"

    sentences = [" ".join(map(fill, rng.choice(FRAMES).split())) for _ in range(50)]
    (root / "toy.conllu").write_text(conllu(*sentences), "utf-8")
    trees = read_treebank(root / "toy.conllu")
    effort = Effort(hidden_size=24, tagger_steps=70, parser_steps=50)
    train_parser(root / "toy", "en", trees, letters={"é": "e"}, effort=effort)
    return SimpleNamespace(folder=root / "toy", trees=trees)
