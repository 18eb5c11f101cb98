"""The Stanza node and the profile paper beside Stanza's own pipeline, and their memory."""

import tempfile
from pathlib import Path

from timing import data_folder, print_table, process, seconds

import nerx
from nerx.syntax.parser import PROCESSORS, Parser, trained_files
from nerx_persian.paper import SHIPPED_PARSER

SENTENCES = 1000
RUN = ("-m", "nerx", "run", "--plugin", "persian", "--profile", "paper")


def main(raw):
    import stanza

    lines = raw.read_text("utf-8").splitlines()[:SENTENCES]
    parser, tagger = Parser("fa", SHIPPED_PARSER), nerx.load("persian", "paper")
    sentences = [list(map(parser.spelling.of, line.split())) for line in lines]
    pipeline = stanza.Pipeline(
        "fa",
        str(SHIPPED_PARSER),
        processors=PROCESSORS,
        download_method=None,
        verbose=False,
        tokenize_pretokenized=True,
        **trained_files(SHIPPED_PARSER),
    )
    work = {
        "Stanza's pipeline, with the same models": lambda: pipeline(sentences),
        "The same through nerx": lambda: parser.parse(sentences),
        "Profile paper, from raw text": lambda: list(tagger.pipe(lines)),
    }
    tokens = sum(map(len, sentences))
    rows = [[name, f"{tokens / seconds(run, 2):,.0f}"] for name, run in work.items()]
    print_table(["", "Tokens a second"], rows)

    words = [word for line in lines for word in line.split() if word.isalpha()]
    with tempfile.TemporaryDirectory() as folder:
        path, rows = Path(folder, "sentence.txt"), []
        for count in (20, 2000):
            path.write_text(" ".join(words[:count]), "utf-8")
            cpu, _, megabytes = process(*RUN, path)
            rows.append([f"One sentence of {count:,} tokens", f"{cpu:.1f}", f"{megabytes:.0f}"])
    print_table(["nerx run --profile paper", "CPU seconds", "Peak MB"], rows)


if __name__ == "__main__":
    main(data_folder(__doc__) / "persian/raw/perdt_train.txt")
