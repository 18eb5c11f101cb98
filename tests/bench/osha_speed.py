"""Speed of the OSHA plugin on all of Part 1926, beside spaCy's NER, and as one long document."""

from timing import data_folder, print_table, seconds, spacy_ner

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
