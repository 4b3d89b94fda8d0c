"""Rebuilds every file in solver/weights/word_problems: python -m training.arithmetic --data FOLDER"""

import argparse
import json
from functools import partial
from pathlib import Path

import torch

from solver.neural.encoder import Speller
from solver.pair import Pair
from solver.symbolic.choosers.word_problem import genre, linear
from solver.symbolic.choosers.word_problem.formulas import DATA
from training import manifest, stages
from training.arithmetic import export, fit_encoder, fit_genre, fit_linear, mixture, schemas
from training.arithmetic.lessons import Lesson
from training.arithmetic.network import vocabulary
from training.claims.corpus import own_rows, records

SEED = 0
PROBLEMS = 220_000
_SHORT = 300  # characters


def _is_short_prose(pair: Pair) -> bool:
    """Only such evidence could be taken for a word problem."""
    return len(pair.passages) == 1 and "\n" not in pair.passages[0] and len(pair.passages[0]) < _SHORT


def _claims(data: Path) -> tuple[list[tuple[str, str]], list[tuple[str, str]]]:
    """Pairs that are no word problems: our own, and public ones."""
    own = [(" ".join(row.pair.passages), row.pair.hypothesis) for row in own_rows() if _is_short_prose(row.pair)]
    return own, [(row["premise"], row["hypothesis"]) for row in records(data / "vitaminc" / "dev.jsonl")]


def _lessons(data: Path, claims: list[tuple[str, str]]) -> list[Lesson]:
    schemas.write(DATA / "formulas.json")
    fit_linear.write_common_words()
    return mixture.lessons(data / "gsm8k" / "train.jsonl", claims, Speller(list(vocabulary())), PROBLEMS, SEED)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m training.arithmetic", description=__doc__)
    parser.add_argument("--data", type=Path, required=True, help="holds gsm8k/train.jsonl and vitaminc/dev.jsonl")
    parser.add_argument(
        "--work", type=Path, default=Path("build"), help="for each stage's result; empty it to start anew"
    )
    parser.add_argument("--problems-only", action="store_true", help="stop once WORK/problems.jsonl is written")
    args = parser.parse_args()
    args.work.mkdir(parents=True, exist_ok=True)
    stage = partial(stages.stage, args.work)

    own, public = stage("claims", lambda: _claims(args.data))
    lessons = stage("lessons", lambda: _lessons(args.data, own + public[: len(own) // 2]))
    stories = [one for one in lessons if one.is_story]
    with (args.work / "problems.jsonl").open("w", encoding="utf-8") as problems:
        problems.writelines(json.dumps([one.premise, one.claim]) + "\n" for one in stories)
    if args.problems_only:
        return

    torch.set_float32_matmul_precision("high")
    stage("genre", lambda: fit_genre.fit(stories, own, public, genre.WEIGHTS))
    chances = stage("linear", lambda: fit_linear.fit(lessons, SEED, linear.WEIGHTS))
    batches = fit_encoder.batches(fit_encoder.harder(lessons, chances, SEED), SEED)
    export.write(fit_encoder.fit(batches, SEED, args.work / "encoder.pt"), DATA)
    manifest.write()


if __name__ == "__main__":
    main()
