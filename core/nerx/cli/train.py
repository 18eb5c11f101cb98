"""nerx train"""

from argparse import ArgumentParser, Namespace
from itertools import chain
from pathlib import Path

from nerx.base.errors import NerxError, log
from nerx.cli import options
from nerx.evaluation.scores import evaluate
from nerx.formats.texts import TextReader
from nerx.graph.distillation import agree_on_labels, load_teacher, teach
from nerx.graph.loading import Recipe
from nerx.graph.storage import check_destination, describe_corpus, save_model
from nerx.reports.scores import evaluation_report
from nerx.reports.terminal import progress_bars, show
from nerx.text.document import Doc


def add_arguments(parser: ArgumentParser) -> None:
    options.add_corpus_options(parser, optional=True)
    options.add_graph_options(parser)
    parser.add_argument(
        "-o", "--output", metavar="DIR", type=Path, required=True, help="the model folder to write"
    )
    taught = parser.add_argument_group("learning from a teacher")
    taught.add_argument(
        "--teacher", metavar="MODEL", help="a model folder, a graph file, PLUGIN or PLUGIN:PROFILE"
    )
    taught.add_argument(
        "--unlabelled",
        metavar="FILE",
        type=Path,
        nargs="+",
        action="extend",
        default=[],
        help="files or folders for the teacher to label",
    )
    taught.add_argument(
        "--column", metavar="NAME", default="text", help="their field or column with the text"
    )
    for group, option, metavar, meaning in [
        (parser, "--dev", "CORPUS", "to score the model on"),
        (
            parser,
            "--source",
            "CORPUS",
            "chains of another domain, for coreference to transfer from",
        ),
        (parser, "--reuse", "DIR/NODE", "keep a node's weights from a model folder"),
        (taught, "--held-out", "CORPUS", "test data, to be taken out of the unlabelled text"),
    ]:
        group.add_argument(
            option, metavar=metavar, type=Path, action="append", default=[], help=meaning
        )


def main(arguments: Namespace) -> None:
    if bool(arguments.teacher) != bool(arguments.unlabelled):
        raise NerxError("--teacher labels the files after --unlabelled. Give both, or neither.")
    if not arguments.corpora and not arguments.teacher:
        raise NerxError("name a corpus to learn from, or a --teacher and --unlabelled files.")
    chosen = options.chosen_recipe(arguments)
    check_destination(arguments.output)
    corpora = [
        ({"file": path.name}, options.chosen_corpus(arguments, chosen, [path]))
        for path in arguments.corpora
    ]
    docs = [doc for _, corpus in corpora for doc in corpus]
    dev = options.chosen_corpus(arguments, chosen, arguments.dev)
    if arguments.teacher:
        lessons = _lessons(arguments, chosen, docs, dev)
        names = ", ".join(path.name for path in arguments.unlabelled)
        corpora.append(({"file": names, "teacher": Path(arguments.teacher).name}, lessons))
        docs += lessons
    options.check_labels(arguments.labels, (span.label for doc in docs for span in doc.spans))
    sources = [options.chosen_corpus(arguments, chosen, [path]) for path in arguments.source]
    corpora += zip(({"source": path.name} for path in arguments.source), sources, strict=True)
    with progress_bars() as progress:
        tagger = chosen.train(docs, dev, progress, arguments.reuse, list(chain(*sources)))

    data = [describe_corpus(corpus, **names) for names, corpus in corpora]
    scores = evaluate(dev, tagger.pipe(dev), arguments.labels) if dev else None
    save_model(tagger, arguments.output, data, {"dev": scores.record()} if scores else {})
    if scores:
        show(evaluation_report(scores))
    log.info("Wrote %s, with the labels %s.", arguments.output, ", ".join(tagger.labels))


def _lessons(arguments: Namespace, chosen: Recipe, docs: list[Doc], dev: list[Doc]) -> list[Doc]:
    """The unlabelled files, as the teacher labels them."""
    chosen.assemble()  # a fault in the graph should not wait for hours of labelling
    held_out = [*docs, *dev, *options.chosen_corpus(arguments, chosen, arguments.held_out)]
    readers = chosen.host.plugin(chosen.spec.plugin).readers
    reader = TextReader(chosen.spec, readers, arguments.encoding, arguments.column)
    texts = list(reader.read(arguments.unlabelled))
    teacher = load_teacher(arguments.teacher)
    rename = agree_on_labels(teacher.labels, docs, dict(arguments.map), arguments.labels)
    with progress_bars() as progress:
        lessons = teach(teacher, texts, held_out, progress, rename)
    if not (spans := sum(len(doc.spans) for doc in lessons)):
        raise NerxError(
            "the teacher found no span in the unlabelled text, apart from sentences that the "
            "corpora have too. Name other text, or another teacher."
        )
    log.info("The teacher found %d spans to learn from.", spans)
    return lessons
