import argparse
from pathlib import Path

from nerx_osha.training import model, tags, words

STEPS = {"words": words.build, "tags": tags.build, "model": model.build}

parser = argparse.ArgumentParser(
    "python -m nerx_osha.training", description="Rebuild the OSHA plugin's models."
)
parser.add_argument("data", type=Path, help="the folder with osha/ and english/")
parser.add_argument(
    "--start", choices=STEPS, default="words", help="skip the steps before this one"
)
arguments = parser.parse_args()
for name in list(STEPS)[list(STEPS).index(arguments.start) :]:
    print(f"Building the {name}.", flush=True)
    STEPS[name](arguments.data)
