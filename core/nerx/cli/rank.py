"""nerx rank"""

import os
from argparse import ArgumentParser, Namespace
from pathlib import Path

import yaml

from nerx.base.errors import NerxError, log
from nerx.base.files import writing
from nerx.cli import options
from nerx.cli.findings import add_format_option, present
from nerx.evaluation.gain import rank_templates
from nerx.reports.gain import gain_report
from nerx.reports.terminal import progress_bars


def add_arguments(parser: ArgumentParser) -> None:
    options.add_corpus_options(parser)
    options.add_graph_options(parser)
    parser.add_argument("--keep", metavar="N", type=options.positive, help="select the best N")
    parser.add_argument(
        "--min-gain", metavar="BITS", type=float, default=0.0, help="select by this least gain"
    )
    parser.add_argument(
        "-o", "--output", metavar="FILE", type=Path, help="write a graph with the selection"
    )
    add_format_option(parser)


def main(arguments: Namespace) -> None:
    chosen = options.chosen_recipe(arguments)
    base = _base_graph(arguments) if arguments.output else None
    docs = options.chosen_corpus(arguments, chosen, arguments.corpora)
    options.check_labels(arguments.labels, (span.label for doc in docs for span in doc.spans))
    with progress_bars() as progress:
        gains = rank_templates(chosen, docs, progress)
    kept = {
        node: [row.template for row in rows[: arguments.keep] if row.gain >= arguments.min_gain]
        for node, rows in gains.items()
    }
    record = {
        node: [row._asdict() | {"kept": row.template in kept[node]} for row in rows]
        for node, rows in gains.items()
    }
    present(arguments, record, (gain_report(n, rows, len(kept[n])) for n, rows in gains.items()))
    if arguments.output:
        if not all(kept.values()):
            raise NerxError("no template gains that much. Lower --min-gain.")
        nodes = {node: {"templates": templates} for node, templates in kept.items()}
        graph = {"extends": base, "model": "", "nodes": nodes}
        with writing(arguments.output) as file:
            yaml.safe_dump(graph, file, allow_unicode=True, sort_keys=False)
        log.info("Wrote %s. Train it with `nerx train --graph`.", arguments.output)


def _base_graph(arguments: Namespace) -> str:
    """How the written graph names the one that was ranked."""
    if arguments.output.suffix not in (".yaml", ".yml"):
        raise NerxError("the selection is a graph file. Name it with .yaml.", arguments.output)
    if arguments.graph:
        if arguments.graph.resolve() == arguments.output.resolve():
            cause = "the selection extends this graph. Write it elsewhere."
            raise NerxError(cause, arguments.graph)
        return Path(os.path.relpath(arguments.graph, arguments.output.parent)).as_posix()
    if arguments.model and not arguments.profile:
        raise NerxError("a graph cannot extend a model. Name its graph with --plugin or --graph.")
    return ":".join(filter(None, (arguments.plugin, arguments.profile)))
