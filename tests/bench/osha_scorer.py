"""Checks B-cubed against the cases of the CoNLL reference scorer."""

import json
import re
from collections import defaultdict

from timing import data_folder

from nerx.evaluation.chains import BCubed


def read_chains(path):
    chains, opened = {}, defaultdict(list)
    rows = [
        line.split() for line in path.read_text().splitlines() if line.strip() and line[0] != "#"
    ]
    for token, row in enumerate(rows):
        for opens, chain, closes in re.findall(r"(\(?)(\d+)(\)?)", row[-1]):
            chains.setdefault(chain, [])
            if opens:
                opened[chain].append(token)
            if closes:
                chains[chain].append((opened[chain].pop(), token))
    return chains.values()


folder = data_folder(__doc__) / "english" / "scorer-cases"
cases = [c for c in json.loads((folder / "expected.json").read_text()) if "bcub" in c["expected"]]
for case in cases:
    score = BCubed()
    score.add(read_chains(folder / case["key"]), read_chains(folder / case["response"]))
    for measure, expected in case["expected"]["bcub"].items():
        assert abs(getattr(score, measure) / 100 - expected) < 1e-4, (case["id"], measure)
print(f"B-cubed agrees on all {len(cases)} cases that state it.")
