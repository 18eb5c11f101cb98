"""Profile `accurate` beside the same encoder in a Transformers pipeline, on one core."""

from timing import data_and_choices, print_table, seconds

import nerx

CORPORA = {
    "persian": "persian/perdt/dev.conll",
    "khmer": "khmer/ner/dev.jsonl",
    "chinese-construction": "chinese/building_codes.jsonl",
    "osha": "osha/ner/dev.jsonl",
}
SENTENCES = 100


def plain_pipeline(backend):
    """With as many layers and tags. Its new head is untrained, which costs the same time."""
    import transformers

    transformers.logging.set_verbosity_error()
    sizes = {"num_hidden_layers": backend.layers} if backend.layers else {}
    model = transformers.AutoModelForTokenClassification.from_pretrained(
        backend.encoder, num_labels=len(backend.tags), **sizes
    )
    return transformers.pipeline(
        "token-classification", model, tokenizer=backend.encoder, device=-1
    )


def speed(work, texts):
    work(texts[:3])
    return sum(map(len, texts)) / seconds(lambda: work(texts))


def row(plugin, data):
    recipe = nerx.recipe(plugin, "accurate")
    docs = nerx.read_corpus(data / CORPORA[plugin], recipe.spec)
    texts = [line for doc in docs for line in doc.text.splitlines()][:SENTENCES]
    speeds = []
    for precision in ("auto", "float32", "int8"):
        recipe.spec.set("transformer", precision=precision)
        tagger = recipe.load()
        speeds.append(speed(lambda some, tagger=tagger: list(tagger.pipe(some)), texts))
    pipeline = plain_pipeline(tagger.part("transformer"))
    speeds += [speed(pipeline, texts), speed(lambda some: pipeline(some, batch_size=8), texts)]
    return plugin, *(f"{s:,.0f}" for s in speeds), f"{speeds[0] / max(speeds[-2:]):.1f}"


if __name__ == "__main__":
    data, plugins = data_and_choices(__doc__, CORPORA)
    ways = ("accurate", "In float32", "In int8", "Pipeline", "In batches of 8")
    header = ("Characters a second", *ways, "Times the faster pipeline")
    print_table(header, (row(plugin, data) for plugin in plugins))
