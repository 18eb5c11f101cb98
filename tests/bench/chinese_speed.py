"""Characters a second of the Chinese construction plugin, beside spaCy's NER."""

from timing import data_folder, print_table, seconds, spacy_ner

import nerx
from nerx_chinese_construction.training.corpora import PLUGIN, reports


def main():
    data = data_folder(__doc__)
    clauses = (data / "chinese/raw/building_code_clauses.txt").read_text("utf-8").splitlines()
    inputs = {"site reports": [doc.text for doc in reports(data)], "building codes": clauses}
    nlp, rows = spacy_ner("zh_core_web_sm"), []
    for name, texts in inputs.items():
        peer = _speed(nlp.pipe, texts[:800], 2)
        rows.append([name, "spaCy zh_core_web_sm", f"{peer:,.0f}", 1])
        for profile in ("default", "site"):
            speed = _speed(nerx.load(PLUGIN, profile).pipe, texts, 5)
            rows.append([name, f"nerx {profile}", f"{speed:,.0f}", f"{speed / peer:.0f}"])
    print_table(["Text", "Tagger", "Characters a second", "Times spaCy"], rows)


def _speed(pipe, texts, repeats):
    return sum(map(len, texts)) / seconds(lambda: sum(1 for _ in pipe(texts)), repeats)


if __name__ == "__main__":
    main()
