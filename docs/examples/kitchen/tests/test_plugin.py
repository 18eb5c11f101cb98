from pathlib import Path

import nerx_kitchen

from nerx.testing import check_plugin, host_with


def test_the_plugin_keeps_the_contract():
    check_plugin(
        "kitchen",
        host=host_with("kitchen", nerx_kitchen),
        texts=["Add 1/2 cup of milk and 200g flour."],
        corpus=Path(__file__).parent.parent / "recipes.conll",
    )
