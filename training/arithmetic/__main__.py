"""Rebuilds every file in solver/symbolic/stories/data: python -m training.arithmetic --data FOLDER"""

import argparse
import json
from pathlib import Path

from solver.symbolic.stories import genre, linear
from solver.symbolic.stories.formulas import DATA
from training.arithmetic import fit_encoder, fit_genre, fit_linear, mixture, schemas
from training.claims.corpus import OWN, read_own

SEED = 0
PROBLEMS = 150_000
PARTS = ("formulas", "genre", "linear", "encoder")


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m training.arithmetic", description=__doc__)
    parser.add_argument("--data", type=Path, required=True, help="holds gsm8k/train.jsonl and vitaminc/dev.jsonl")
    parser.add_argument("--only", nargs="+", choices=PARTS, default=PARTS)
    parser.add_argument("--work", type=Path, default=Path("build"), help="for the problems as text, and the checkpoint")
    args = parser.parse_args()

    if "formulas" in args.only:
        schemas.write(DATA / "formulas.json")
    examples = mixture.training_problems(args.data / "gsm8k" / "train.jsonl", PROBLEMS, SEED)
    args.work.mkdir(parents=True, exist_ok=True)
    with (args.work / "problems.jsonl").open("w", encoding="utf-8") as problems:
        problems.writelines(json.dumps([example.premise, example.claim]) + "\n" for example in examples)

    if "genre" in args.only:
        claims = [(row.premise, row.hypothesis) for path in sorted(OWN.glob("*.txt")) for row in read_own(path.stem)]
        fit_genre.fit(examples, claims, args.data / "vitaminc" / "dev.jsonl", genre.WEIGHTS)
    if "linear" in args.only:
        fit_linear.fit(examples, SEED, linear.WEIGHTS)
    if "encoder" in args.only:
        fit_encoder.export(fit_encoder.fit(examples, SEED, args.work / "encoder.pt"), DATA)


if __name__ == "__main__":
    main()
