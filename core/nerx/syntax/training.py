"""Train a compact Stanza tagger, lemmatiser and parser on a CPU."""

import tempfile
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

import msgspec
import numpy as np

from nerx.base.errors import NerxError, needs_extra
from nerx.syntax.spelling import SPELLING_FILE, Spelling
from nerx.syntax.treebank import NO_VALUE, Tree, write_treebank

HELD_OUT_EVERY = 25  # these sentences choose the checkpoint
VECTOR_SIZE = 48


@dataclass(frozen=True)
class Effort:
    """How large the networks are and how long they learn."""

    hidden_size: int = 96
    tagger_steps: int = 3000  # of 32 sentences
    parser_steps: int = 4000  # of 600 tokens
    least_count: int = 3  # a rarer word is known by its letters alone


def train_parser(
    folder: Path | str,
    language: str,
    trees: Sequence[Tree],
    *,
    tagged: Sequence[Tree] = (),
    raw: Sequence[Sequence[str]] = (),
    letters: Mapping[str, str] | None = None,
    effort: Effort | None = None,
) -> None:
    """Write models to `folder`.

    `tagged` sentences have parts of speech only, and `raw` ones improve the word vectors.
    `letters` replaces characters, now and whenever the models are used.
    """
    if not trees or any(NO_VALUE in (word.pos, word.relation) for tree in trees for word in tree):
        raise NerxError("a parser learns from trees. Give every word its UPOS, head and relation.")
    folder, effort, spelling = Path(folder), effort or Effort(), Spelling(dict(letters or {}))
    spelling.learn_lemmas(trees)
    trees, tagged = spelling.of_trees(trees), spelling.of_trees(tagged)
    text = [word.form for tree in (*trees, *tagged) for word in tree]
    text += [spelling.of(word) for sentence in raw for word in sentence]

    folder.mkdir(parents=True, exist_ok=True)
    with needs_extra("syntax"), tempfile.TemporaryDirectory() as work:
        _save_word_vectors(text, effort.least_count, Path(work, "vectors.pt"))
        _train_networks(Path(work), language, trees, tagged, effort)
        for model in Path(work).glob("*.pt"):
            _store(model, folder / model.name)
    (folder / "resources.json").write_text("{}\n")  # Stanza insists on one
    (folder / SPELLING_FILE).write_bytes(msgspec.json.encode(spelling) + b"\n")


def _train_networks(
    work: Path, language: str, trees: Sequence[Tree], tagged: Sequence[Tree], effort: Effort
) -> None:
    from stanza.models import lemmatizer, parser, tagger

    learnt = [tree for number, tree in enumerate(trees, 1) if number % HELD_OUT_EVERY]
    train = write_treebank(learnt, work / "train.conllu")
    dev = write_treebank(trees[HELD_OUT_EVERY - 1 :: HELD_OUT_EVERY] or trees, work / "dev.conllu")
    more = f";{write_treebank(tagged, work / 'tagged.conllu')}" if tagged else ""

    common = ["--cpu", *_options(shorthand=f"{language}_nerx", save_dir=work, seed=1)]
    network = common + _options(
        lang=language,
        wordvec_pretrain_file=work / "vectors.pt",
        hidden_dim=effort.hidden_size,
        deep_biaff_hidden_dim=effort.hidden_size * 2 // 3,
        char_hidden_dim=effort.hidden_size * 2 // 3,
        char_emb_dim=24,
        word_emb_dim=32,
        tag_emb_dim=24,
        transformed_dim=48,
        word_cutoff=effort.least_count,
        optim="adam",
        lr=0.003,
        beta2=0.95,
        dropout=0.25,
        word_dropout=0.1,
        log_step=100,
    )
    network.append("--no_second_optim")
    lemmatizer.main(
        [*common, "--dict_only", *_options(train_file=train, eval_file=dev, save_name="lemma.pt")]
    )
    tagging = [*network, "--save_name=pos.pt"]
    settings = _options(
        train_file=f"{train}{more}",
        eval_file=dev,
        num_layers=1,
        composite_deep_biaff_hidden_dim=24,
        batch_size=32,
        **_schedule(effort.tagger_steps),
    )
    tagger.main([*tagging, *settings, "--fix_eval_interval"])
    for path in (train, dev):  # the parser must learn to live with the tagger's mistakes
        settings = _options(mode="predict", eval_file=path, output_file=f"{path}.tagged")
        tagger.main([*tagging, *settings])
    settings = _options(
        train_file=f"{train}.tagged",
        eval_file=f"{dev}.tagged",
        save_name="depparse.pt",
        num_layers=2,
        batch_size=600,
        weight_decay=0,
        plateau_decay=0.6,
        plateau_steps=effort.parser_steps // 10,
        **_schedule(effort.parser_steps),
    )
    parser.main([*network, *settings, "--no_checkpoint", "--no_xpos", "--no_ufeats"])


def _options(**values: object) -> list[str]:
    return [f"--{name}={value}" for name, value in values.items()]


def _schedule(steps: int) -> dict[str, int]:
    return {"max_steps": steps, "eval_interval": min(steps, max(steps // 25, 200))}


def _store(model: Path, target: Path) -> None:
    """Copy a model with its weights in half the space, and without this machine's paths."""
    import torch

    saved = torch.load(model, weights_only=True)
    for name, weights in (saved.get("model") or {}).items():
        saved["model"][name] = weights.half() if weights.is_floating_point() else weights
    for key, value in saved.get("config", {}).items():
        if isinstance(value, str) and key.endswith(("_file", "_dir")):
            saved["config"][key] = Path(value).name
    torch.save(saved, target)


def _save_word_vectors(text: Sequence[str], least_count: int, path: Path) -> None:
    """Factorise which words stand just before and after each word: that is mostly syntax."""
    import torch
    from scipy.sparse import coo_array, hstack
    from sklearn.preprocessing import normalize
    from sklearn.utils.extmath import randomized_svd
    from stanza.models.common.pretrain import PretrainedWordVocab
    from stanza.models.common.vocab import VOCAB_PREFIX_SIZE

    stream = [word.lower() for word in text]
    frequent = [word for word, count in Counter(stream).most_common(20_000) if count >= least_count]
    vocabulary = PretrainedWordVocab(frequent, lower=True)
    ids, size = np.array(vocabulary.map(stream)), len(vocabulary)
    after = [
        coo_array((np.ones(len(ids[gap:])), (ids[:-gap], ids[gap:])), shape=(size, size))
        for gap in (1, 2)
    ]
    counts = hstack([*after, *(matrix.T for matrix in after)]).tocsr().tocoo()
    expected = counts.sum(1)[counts.row] * counts.sum(0)[counts.col] / counts.sum()
    counts.data = np.log1p(counts.data / expected) * np.sqrt(np.log1p(counts.data))
    directions, strengths, _ = randomized_svd(normalize(counts), VECTOR_SIZE, random_state=1)
    vectors = directions * np.sqrt(strengths)
    vectors = normalize(vectors - vectors.mean(0)) * np.sqrt(VECTOR_SIZE) / 2
    vectors[:VOCAB_PREFIX_SIZE] = 0
    torch.save({"vocab": vocabulary.state_dict(), "emb": torch.tensor(vectors).float()}, path)
