import pytest


@pytest.fixture
def hits(cli, write):
    """Runs `nerx hits` on a text, with a list (cells parted by |) and a rule file."""

    def run(text, *options, terms=None, rules=None, plugin="nerx"):
        if terms is not None:
            options += ("--gazetteer", write("list.tsv", terms.replace("|", "\t")))
        if rules is not None:
            options += ("--rules", write("rules.yaml", rules))
        source = ("--text", text) if text is not None else ()
        outcome = cli("hits", "--plugin", plugin, *source, *options)
        assert outcome.status == 0, outcome.err
        return outcome

    return run
