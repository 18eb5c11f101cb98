"""Speed of the OSHA plugin on all of Part 1926, beside spaCy's NER, and as one long document."""

import tempfile
from pathlib import Path

from timing import data_folder, print_table, process, seconds, spacy_ner, write_records

import nerx

texts = [p.read_text("utf-8") for p in sorted(data_folder(__doc__).glob("osha/text/1926.*.txt"))]
words = sum(len(text.split()) for text in texts)
nlp = spacy_ner()
peer = seconds(
    lambda: sum(1 for _ in nlp.pipe(line for text in texts for line in text.splitlines()))
)

rows = [("spaCy NER", f"{words / peer:,.0f}", 1)]
for profile in ("entities", "default"):
    tagger = nerx.load("osha", profile)
    tagger(
        "Each employee shall be protected by a net 6 feet (1.8 m) under them. " * 200
    )  # compiles
    for run in ("first run", "second run"):  # the second finds every word in the cache
        spent = seconds(lambda tagger=tagger: sum(1 for _ in tagger.pipe(texts)))
        rows.append((f"{profile}, {run}", f"{words / spent:,.0f}", f"{peer / spent:.0f}"))
print_table((f"{words:,} words", "Words a second", "Times spaCy"), rows)

# Without section headings nothing starts afresh, which is the hardest case for chains.
whole = "".join(text.partition("\n")[2] for text in texts)
rows = []
for text in (whole[: len(whole) // 10], whole, whole * 4):
    count = len(text.split())
    rows.append((f"{count:,}", f"{count / seconds(lambda text=text: tagger(text)):,.0f}"))
print_table(("One document, words", "Words a second"), rows)

with tempfile.TemporaryDirectory() as scratch:
    run = (
        "-m",
        "nerx",
        "run",
        "--plugin",
        "osha",
        write_records(Path(scratch, "a.jsonl"), texts * 15),
    )
    walls = [f"{process(*run, '--jobs', jobs)[1]:.1f}" for jobs in (1, 2)]
print_table((f"{15 * words:,} words", "`--jobs 1`", "`--jobs 2`"), [("Wall seconds", *walls)])
