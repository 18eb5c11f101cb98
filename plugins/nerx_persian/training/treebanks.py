"""Bring PerDT and Seraji to one scheme, and train the compact parser on them."""

from pathlib import Path

from nerx.plugin import Analysis, Effort, Tree, read_treebank, train_parser

# The parser sees one spelling, however a word was typed.
LETTERS = {
    **dict.fromkeys("يىئ", "ی"),
    "ك": "ک",
    **dict.fromkeys("آأإ", "ا"),
    **dict.fromkeys("ۀة", "ه"),
    "ؤ": "و",
    **dict.fromkeys("123456789۰۱۲۳۴۵۶۷۸۹٠١٢٣٤٥٦٧٨٩", "0"),
    **dict.fromkeys("«»“”", '"'),
    **dict(zip("،؛؟٪", ",;?%", strict=True)),
    **dict.fromkeys(" \u00a0\u200c\u200d\u200e\u200f\u0640", ""),
    **dict.fromkeys(map(chr, range(0x064B, 0x0656)), ""),  # vowel marks
}
SHARED_FEATURES = ("Number=", "Person=", "Tense=")
LIGHT_VERB = "compound:lvc"
PHRASE_RELATIONS = {"nmod", "amod", "det", "nummod", "flat", "fixed", "case"}
CLITIC_PRONOUNS = {
    glide + pronoun for glide in ("", "ا", "ی") for pronoun in ("م", "ت", "ش", "مان", "تان", "شان")
} - {"ایشان"}


def harmonise(tree: Tree) -> Tree:
    """Keep what both treebanks mark, in the same way. Changes `tree` in place."""
    for index, word in enumerate(tree):
        if word.pos == "PROPN":  # Seraji has none, and PerDT's come from its entity labels
            word.pos = "ADJ" if word.fine_pos.startswith("ADJ") else "NOUN"
        elif word.pos == "PART" and word.form == "را":
            word.pos = "ADP"
        if word.relation == "flat:name" and "-PER" not in word.notes:
            _restore_izafe(tree, index)
        word.relation = _shared_relation(word)
        features = [f for f in word.morphology.split("|") if f.startswith(SHARED_FEATURES)]
        word.morphology = "|".join(features) if features and word.pos != "ADJ" else "_"
    for index, word in enumerate(tree):
        if word.relation == "compound" and word.pos == "VERB" and tree[word.head].pos != "VERB":
            _promote_verb(tree, index)
    return tree


def _shared_relation(word: Analysis) -> str:
    if word.relation in (LIGHT_VERB, "compound:prt"):
        return LIGHT_VERB
    if word.relation == "compound" and word.pos == "NUM":
        return "flat"
    return word.relation.partition(":")[0]


def _restore_izafe(tree: Tree, index: int) -> None:
    """PerDT flattens the names of places and organisations, which are Izafe chains."""
    word = tree[index]
    if word.pos in ("NOUN", "ADJ"):
        word.relation = "amod" if word.pos == "ADJ" else "nmod"
        nouns = [i for i in range(word.head + 1, index) if tree[i].pos == "NOUN"]
        if nouns and _leads_to(tree, nouns[-1], word.head, avoiding=index):
            word.head = nouns[-1]


def _leads_to(tree: Tree, index: int, ancestor: int, avoiding: int) -> bool:
    while index not in (ancestor, avoiding) and index >= 0:
        index = tree[index].head
    return index == ancestor


def _promote_verb(tree: Tree, index: int) -> None:
    """Seraji hangs "become" below its predicate; in PerDT it heads the clause."""
    verb, predicate_index = tree[index], tree[index].head
    predicate = tree[predicate_index]
    for word in tree:
        if word.head == predicate_index and word.relation not in PHRASE_RELATIONS:
            word.head = index
    verb.head, verb.relation = predicate.head, predicate.relation
    predicate.head, predicate.relation = index, "xcomp" if predicate.pos == "ADJ" else LIGHT_VERB


def join_clitics(sentence: Tree) -> Tree:
    """For the sentences without trees, which do not say where a clitic was split off."""
    joined: Tree = []
    for word in sentence:
        if joined and (word.form == "ست" or (word.pos == "PRON" and word.form in CLITIC_PRONOUNS)):
            joined[-1].form += word.form
        else:
            joined.append(word)
    return joined


def read_harmonised(*paths: Path) -> list[Tree]:
    return [harmonise(tree) for path in paths for tree in read_treebank(path)]


def train(data: Path, folder: Path, *, seraji_only: bool = False) -> None:
    """`seraji_only` gives a parser that has seen nothing of PerDT, for measuring on PerDT."""
    second = "seraji/test.conllu.gz" if seraji_only else "perdt/dev.conllu"
    tagged = read_harmonised(data / "seraji/train_upos_only.conllu.gz")
    raw = "" if seraji_only else (data / "raw/perdt_train.txt").read_text(encoding="utf-8")
    train_parser(
        folder,
        "fa",
        read_harmonised(data / "seraji/dev.conllu.gz", data / second),
        tagged=[join_clitics(sentence) for sentence in tagged],
        raw=[line.split() for line in raw.splitlines()],
        letters=LETTERS,
        effort=Effort(tagger_steps=1200, parser_steps=800) if seraji_only else Effort(),
    )
