"""The shipped adapters. The tests download nothing, so these need the encoder in the cache."""

from pathlib import Path

import pytest

import nerx
from nerx.neural.transformer import Transformer

hub = pytest.importorskip("huggingface_hub")
pytest.importorskip("torch")

EXAMPLES = Path(__file__).parents[2] / "docs" / "examples"
EXPECTED = {
    "persian": {("مریم احمدی", "PER"), ("دانشگاه تهران", "ORG"), ("اصفهان", "LOC")},
    "khmer": {("សុខ វិសាល", "PER"), ("ក្រសួងបរិស្ថាន", "ORG"), ("ខេត្តសៀមរាប", "LOC")},
    "chinese-construction": {("A区", "PART"), ("5层", "PART"), ("箍筋", "PART")},
    "osha": {("toeboard", "EQU"), ("employer", "PER"), ("March 1, 2024", "DAT")},
}


@pytest.mark.parametrize("plugin", EXPECTED)
def test_the_transformer_finds_entities_alone_and_beside_the_crf(plugin):
    encoder = nerx.recipe(plugin, "accurate").spec.nodes["transformer"].get("encoder")
    if not hub.try_to_load_from_cache(encoder or Transformer.encoder, "model.safetensors"):
        pytest.skip("the encoder has not been downloaded")
    text, tagger = (EXAMPLES / f"{plugin}.txt").read_text("utf-8"), nerx.load(plugin, "accurate")
    spans = tagger(text).spans
    assert {(span.text, span.label) for span in spans} >= EXPECTED[plugin]
    assert any("transformer" in span.source for span in spans)

    tagger.part("crf").weight = 0
    tagger.decoder.prepare(tagger.setup)
    assert {(span.text, span.label) for span in tagger(text).spans} >= EXPECTED[plugin]
