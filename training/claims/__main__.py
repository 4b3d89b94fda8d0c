"""Rebuilds the weights for real claims: `python -m training.claims --data DATA`. It resumes where it stopped."""

import argparse
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import torch

from solver.finding import ENTAILMENT
from solver.neural.marks import MARK_NAMES
from solver.symbolic.choosers.candidates import ranker, weighing
from solver.weights import CLAIMS, Fitted
from training import manifest, stages
from training.claims import (
    cases,
    corpus,
    fit_checker,
    fit_ranker,
    fit_weigher,
    general,
    generated,
    mixture,
    network,
    word_vectors,
)
from training.stages import each

SEED = 0
_WITH_YEARS = ("tatqa questions", "finqa questions", "own annual_reports", "own segments_and_kpis")


def _rows(data: Path) -> list[corpus.Row]:
    rows = corpus.all_rows(data)
    return [*rows, *generated.generated_rows((row for row in rows if row.source in _WITH_YEARS), SEED)]


def _cross_fitted(fit: Callable[[list[Any]], Fitted], examples: list[Any]) -> list[Fitted]:
    """One that has not seen each half of the statements, and then the one that ships."""
    parts = [*([one for one in examples if one.row.half != half] for half in (0, 1)), examples]
    return each(lambda at: [fit(parts[at])], (2, 1, 0), 1)[::-1]


def _rankers(rows: list[corpus.Row]) -> list[Fitted]:
    true = mixture.sample([row for row in rows if row.label == ENTAILMENT], mixture.FOR_RANKER, SEED)
    examples = each(fit_ranker.examples_of, true)
    rankers = _cross_fitted(partial(fit_ranker.fit, seed=SEED), examples)
    print("held-out figures, and the share with a right candidate: at all, first, and among the first ten")
    for source, (count, *shares) in fit_ranker.recall(rankers[-1], [e for e in examples if e.row.is_held_out]).items():
        print(f"  {source}: {count}", *(f"{share:.3f}" for share in shares), flush=True)
    return rankers


def _weighers(examples: list[cases.Example]) -> list[Fitted]:
    weighers = _cross_fitted(lambda part: fit_weigher.fitted(fit_weigher.train(part, SEED)), examples)
    held_out = [one for one in examples if one.row.is_held_out]
    print("held-out statements, and the weigher's accuracy")
    for source, (count, right) in fit_weigher.accuracy(fit_weigher.restored(weighers[-1]), held_out).items():
        print(f"  {source}: {count} {right:.3f}", flush=True)
    for half in (0, 1):
        left_out = [one for one in held_out if one.row.is_own and one.row.half == half]
        count, right = fit_weigher.accuracy(fit_weigher.restored(weighers[half]), left_out)["own"]
        print(f"  own, of kinds left out: {count} {right:.3f}", flush=True)
    return weighers


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m training.claims", description=__doc__)
    parser.add_argument("--data", type=Path, required=True, help="the folder that holds train/, real/ and cases/")
    parser.add_argument("--work", type=Path, default=Path("build/claims"), help="for checkpoints")
    parser.add_argument("--until", choices=("ranker", "weigher", "checker"), default="checker")
    args = parser.parse_args()
    args.work.mkdir(parents=True, exist_ok=True)
    stage = partial(stages.stage, args.work)
    torch.set_num_threads(1)  # the work is shared out between processes or passes instead

    stage("words", lambda: word_vectors.write(CLAIMS / "words.npz"))
    labelled = stage("general", lambda: general.labelled_rows(corpus.all_rows(args.data), SEED))
    rows = stage("rows", lambda: _rows(args.data))
    rankers = stage("rankers", lambda: _rankers(rows))
    rankers[-1].save(CLAIMS / "ranker.npz", ranker.FEATURES)
    if args.until == "ranker":
        return

    # Each network must learn how far to trust those before it on evidence, and kinds of text, that they have not seen.
    chosen = [*mixture.sample(rows, mixture.FOR_WEIGHER, SEED + 1), *labelled]
    examples = stage("cases", lambda: each(lambda row: cases.examples_of(row, rankers[row.half]), chosen))
    weighers = stage("weighers", lambda: _weighers(examples))
    weighers[-1].save(CLAIMS / "weigher.npz", weighing.FEATURES)
    if args.until == "weigher":
        return

    def show(one: cases.Example) -> list[fit_checker.Shown]:
        return [fit_checker.show(one, rankers[one.row.half], weighers[one.row.half], tokenizer)]

    tokenizer = network.tokenizer()
    few = mixture.balanced([one for one in examples if not one.row.is_held_out], mixture.FOR_CHECKER, SEED)
    shown = stage("shown", lambda: each(show, few))
    checker = fit_checker.fit(shown, list(map(fit_weigher.restored, weighers)), SEED, args.work / "checker.pt")
    Fitted(checker.arrays()).save(CLAIMS / "checker.npz", MARK_NAMES)
    manifest.write()


if __name__ == "__main__":
    main()
