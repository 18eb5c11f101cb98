from types import SimpleNamespace

from nerx.workbench import watch


def watching(monkeypatch, *edits):
    """Makes each edit in its turn while the watcher sleeps, and then presses Ctrl-C."""
    steps = iter([step for edit in edits for step in (edit, None, None)])

    def sleep(_):
        if (step := next(steps, KeyboardInterrupt)) is KeyboardInterrupt:
            raise step
        return step and step()

    monkeypatch.setattr(watch, "time", SimpleNamespace(sleep=sleep))


def changes(outcome):
    return [
        tuple([hit["text"] for hit in record[key]] for key in ("gained", "gone"))
        for record in outcome.records
        if "gained" in record
    ]


def test_edits_are_followed_through_a_broken_and_a_missing_file(cli, write, monkeypatch):
    rules = write("rules.yaml", "rules: [{label: X, pattern: fox}]")
    watching(
        monkeypatch,
        lambda: rules.write_text("rules: [{label: X, pattern: "),
        rules.unlink,
        lambda: rules.write_text("rules: [{label: X, pattern: {norm: [red, den]}}]"),
    )
    outcome = cli("hits", "--plugin", "nerx", "--rules", rules, "--watch", stdin="red fox den")
    assert outcome.status == 0
    assert changes(outcome) == [(["red", "den"], ["fox"])]
    assert "not valid YAML" in outcome.err
    assert outcome.err.count("Waiting for the next change") == 2


def test_a_hit_that_only_moved_with_its_text_is_no_change(cli, write, monkeypatch):
    text, terms = write("a.txt", "a fox"), write("animal.txt", "fox\nhen")
    watching(monkeypatch, lambda: text.write_text("a hen and a fox"))
    outcome = cli("hits", "--plugin", "nerx", "--gazetteer", terms, text, "--watch")
    assert changes(outcome) == [(["hen"], [])]


def test_a_graphs_own_lists_are_watched(cli, write, monkeypatch):
    terms = write("animal.txt", "fox")
    graph = write("g.yaml", "extends: nerx\nnodes: {lists: {use: gazetteer, files: animal.txt}}")
    watching(monkeypatch, lambda: terms.write_text("fox\nhen"))
    texts = write("a.txt", "a fox\na hen")
    out = cli("hits", "--graph", graph, texts, "--lines", "--watch", "--format", "table").out
    assert "animal.txt:2hen" in "".join(out.partition("Gained by this edit")[2].split())
