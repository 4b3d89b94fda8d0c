"""Rebuilds every file in solver/weights/word_problems: python -m training.arithmetic --data FOLDER"""

import argparse
import json
from pathlib import Path

from solver.pair import Pair
from solver.symbolic.choosers.word_problem import genre, linear
from solver.symbolic.choosers.word_problem.formulas import DATA
from training.arithmetic import fit_encoder, fit_genre, fit_linear, mixture, schemas
from training.claims.corpus import own_rows, records

SEED = 0
PROBLEMS = 170_000
_SHORT = 300  # characters
PARTS = ("formulas", "genre", "linear", "encoder")


def _is_short_prose(pair: Pair) -> bool:
    """Only such evidence could be taken for a word problem."""
    return len(pair.passages) == 1 and "\n" not in pair.passages[0] and len(pair.passages[0]) < _SHORT


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m training.arithmetic", description=__doc__)
    parser.add_argument("--data", type=Path, required=True, help="holds gsm8k/train.jsonl and vitaminc/dev.jsonl")
    parser.add_argument("--only", nargs="+", choices=PARTS, default=PARTS)
    parser.add_argument("--work", type=Path, default=Path("build"), help="for the problems as text, and the checkpoint")
    args = parser.parse_args()

    if "formulas" in args.only:
        schemas.write(DATA / "formulas.json")
    own = [(" ".join(row.pair.passages), row.pair.hypothesis) for row in own_rows() if _is_short_prose(row.pair)]
    public = [(row["premise"], row["hypothesis"]) for row in records(args.data / "vitaminc" / "dev.jsonl")]
    claims = own * 2 + public[: len(own)]
    examples = mixture.training_problems(args.data / "gsm8k" / "train.jsonl", claims, PROBLEMS, SEED)
    stories = [example for example in examples if example.is_story]
    args.work.mkdir(parents=True, exist_ok=True)
    with (args.work / "problems.jsonl").open("w", encoding="utf-8") as problems:
        problems.writelines(json.dumps([example.premise, example.claim]) + "\n" for example in stories)

    if "genre" in args.only:
        fit_genre.fit(stories, own, public, genre.WEIGHTS)
    if "linear" in args.only:
        fit_linear.fit([example for example in examples if example.right], SEED, linear.WEIGHTS)
    if "encoder" in args.only:
        fit_encoder.export(fit_encoder.fit(examples, SEED, args.work / "encoder.pt"), DATA)


if __name__ == "__main__":
    main()
