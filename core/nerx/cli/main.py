"""Choosing the command, and turning errors into messages and exit codes."""

import argparse
import gc
import importlib
import io
import logging
import os
import sys
from collections.abc import Sequence

from nerx import __version__
from nerx.base.errors import NerxError, log

# Each command's module is imported only when it runs.
COMMANDS = {
    "run": ("run", "tag texts"),
    "train": ("train", "train a graph on a corpus"),
    "eval": ("evaluate", "score a model, or cross-validate a graph"),
    "hits": ("hits", "show what gazetteers and rules hit, and why"),
    "check": ("check", "find faults in gazetteers, rules, graphs and corpora"),
    "plugins": ("plugins", "list the plugins and what each contributes"),
    "graph": ("graph", "show a graph's nodes in running order"),
    "new": ("new", "write a new plugin package"),
    "agree": ("agree", "compare two sets of labels for the same text"),
    "curve": ("curve", "draw a learning curve"),
    "ablate": ("ablate", "measure what each group of features adds"),
    "weights": ("weights", "show a model's heaviest weights"),
    "rank": ("rank", "rank features by information gain"),
    "download": ("download", "fetch a language's published Stanza models"),
}
SKIPPED_RECORDS, MISTAKE, INTERRUPTED = 1, 2, 130


class _Messages(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        from nerx.reports.terminal import printable

        for line in printable(record.getMessage()).split("\n"):
            print(f"nerx: {line}", file=sys.stderr)


def console_script() -> int:
    # Python's collector would walk the word lists again and again, and once more at exit.
    gc.set_threshold(100_000, 10, 100)
    status = main()
    gc.freeze()
    return status


def main(argv: Sequence[str] | None = None) -> int:
    argv = list(sys.argv[1:] if argv is None else argv)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="replace", newline="")
    handler = _Messages()
    log.addHandler(handler)
    log.setLevel(logging.INFO)
    try:
        arguments = parse(argv)
        status = arguments.main(arguments) or 0
        sys.stdout.flush()
        return status
    except NerxError as error:
        log.error("%s", error)
        return MISTAKE
    except KeyboardInterrupt:
        return INTERRUPTED
    except OSError as error:
        if not isinstance(error, BrokenPipeError):
            log.error("%s: %s.", error.filename or "the output", error.strerror)
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # else exit flushes it again
        return 0 if isinstance(error, BrokenPipeError) else MISTAKE
    finally:
        log.removeHandler(handler)


def parse(argv: list[str]) -> argparse.Namespace:
    listing = "\n".join(f"  {name:10}{summary}" for name, (_, summary) in COMMANDS.items())
    parser = argparse.ArgumentParser(
        "nerx",
        description="Named entities, by rules and learning.",
        epilog=f"commands:\n{listing}",
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("command", choices=COMMANDS, metavar="COMMAND", help="each has a --help")
    parser.add_argument("--version", action="version", version=f"nerx {__version__}")
    name = parser.parse_args(argv[:1] or ["--help"]).command
    module_name, summary = COMMANDS[name]
    module = importlib.import_module(f"nerx.cli.{module_name}")
    command = argparse.ArgumentParser(
        f"nerx {name}", description=f"{summary[0].upper()}{summary[1:]}."
    )
    module.add_arguments(command)
    command.set_defaults(main=module.main)
    return command.parse_intermixed_args(argv[1:])
