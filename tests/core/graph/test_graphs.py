from importlib.metadata import EntryPoint
from types import SimpleNamespace

import pytest

import nerx
from nerx.plugin import hookimpl


def test_every_fault_is_reported_at_once_with_its_line(cli, write):
    graph = """
        extends: nerx
        modle: x
        nodes:
          tokens: {split_digit: true}
          lists: {use: gazeteer}
          more: {use: gazetteer, files: [absent.tsv], priority: high}
          model: {use: crf, templates: [norm, shap]}
          late: {use: at_most, label: X}
          again: {use: normaliser}
    """
    result = cli("run", "--graph", write("g.yaml", graph), "--text", "a")
    assert result.status == 2
    for fault in [
        "2: unknown key 'modle'. Did you mean 'model'?",
        "4: unknown setting of 'tokenizer', 'split_digit'. Did you mean 'split_digits'?",
        "5: unknown part 'gazeteer'",
        "6: there is no file",
        "6: 'priority' cannot be 'high'",
        "7: node 'model' needs what no node gives: unknown layer 'shap'. Did you mean 'shape'?",
        "8: node 'late' lacks 'count'",
        "9: nodes 'words' and 'again' both give 'words'",
    ]:
        assert f"g.yaml:{fault}" in result.err


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("extends: g.yaml", "extends itself"),
        ("extends: nerx:crff", "g.yaml:1: unknown profile"),
        ("nodes:\n  a: [", r"g.yaml:\d: not valid YAML"),
        ("nodes: {}\nnodes: {}", "g.yaml:2: 'nodes' is already on line 1"),
        ("description: !!python/object/apply:os.getcwd []", "tags are not read"),
        ("description: " + "[" * 100 + "]" * 100, "over the limit"),
        (
            "a0: &a0 [x, x]\n"
            + "".join(f"a{i + 1}: &a{i + 1} [*a{i}, *a{i}]\n" for i in range(40)),
            "over the limit",
        ),
        ("", "no node gives spans"),
        ("extends: nerx\nnodes: {../up: {use: shape}}", "g.yaml:2: '../up' cannot name a node"),
        ("extends: nerx:crf", "no trained weights"),
    ],
)
def test_faulty_graph(write, content, message):
    with pytest.raises(nerx.NerxError, match=message):
        nerx.load(graph=write("g.yaml", content))


def test_a_graph_cannot_import_code_that_came_with_it(write, tmp_path, monkeypatch):
    write("stowaway/__init__.py", "raise SystemExit('it ran')")
    monkeypatch.syspath_prepend(tmp_path)
    graph = write("g.yaml", "extends: nerx\nnodes: {x: {use: gazetteer, files: stowaway.a:X.txt}}")
    with pytest.raises(nerx.NerxError, match="there is no file"):
        nerx.load(graph=graph)


def test_a_cycle_is_named(write):
    write("r.yaml", "rules: [{label: X, pattern: {feature: {longest: O}}}]")
    with pytest.raises(
        nerx.NerxError, match=r"need each other: (r -> longest -> r|longest -> r -> longest)"
    ):
        nerx.load(graph=write("g.yaml", "extends: nerx\nnodes: {r: {use: rules, files: r.yaml}}"))


def test_a_graph_extends_another_and_drops_what_is_not_needed(cli, write):
    write("base/X.txt", "30")
    write(
        "base/g.yaml",
        """
        extends: nerx
        nodes: {x: {use: gazetteer, files: X.txt}, idle: {use: shape}, v: {use: vote}}
        """,
    )
    graph = write(
        "g.yaml",
        "extends: base/g.yaml\nnodes: {tokens: {split_digits: true}, x: {priority: 1}, v: null}",
    )
    tagger = nerx.load(graph=graph)
    assert [part.name for part in tagger.parts] == ["tokens", "words", "sentences", "x", "spans"]
    assert [span.text for span in tagger("C30").spans] == ["30"]
    assert "no output needs them: idle" in cli("graph", "--graph", graph).out


def test_a_broken_plugin_harms_no_other(cli, write, tmp_path, monkeypatch):
    write("site/wreck.py", "raise RuntimeError('no luck')")
    write("site/wreck-2.0.dist-info/METADATA", "Name: wreck\nVersion: 2.0")
    write("site/wreck-2.0.dist-info/entry_points.txt", "[nerx]\nwreck = wreck")
    monkeypatch.syspath_prepend(tmp_path / "site")
    listing = " ".join(cli("plugins").out.split())
    assert "wreck 2.0 is broken: RuntimeError: no luck" in listing
    assert "tokenizers tokenizer" in listing
    assert cli("run", "--plugin", "wreck").status == 2
    assert cli("run", "--plugin", "nerx", "--text", "a").status == cli("--help").status == 0


@pytest.mark.parametrize(
    ("members", "message"),
    [
        ({"NERX_API": 0}, "NERX_API = 0"),
        ({"NERX_API": 1, "nerx_feature": hookimpl(lambda: {"x": int})}, "nerx_feature"),
        ({"NERX_API": 1, "nerx_features": hookimpl(lambda: {"x": int})}, "no subclass of Feature"),
    ],
)
def test_a_plugin_is_validated_when_it_loads(members, message):
    host = nerx.Host()
    host.installed["odd"] = [SimpleNamespace(load=lambda: SimpleNamespace(**members), dist=None)]
    with pytest.raises(nerx.NerxError, match=message):
        host.plugin("odd")


def test_two_plugins_with_one_name_are_refused():
    host = nerx.Host()
    host.installed["twin"] = [EntryPoint("twin", name, "nerx") for name in ("a", "b")]
    with pytest.raises(nerx.NerxError, match="more than one package"):
        host.plugin("twin")
