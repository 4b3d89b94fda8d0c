"""Rebuilds the shipped weights: python -m training.claims.fit DATA --answers FOLDER

DATA holds vitaminc/dev.jsonl and cases/claims.jsonl. The figures printed are cross-validated by group.
"""

import argparse
import json
import zlib
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch

from solver.finding import LABELS, NEUTRAL
from solver.fusion import combiner
from solver.fusion.alone import ask
from solver.settings import Settings
from solver.symbolic import claims
from solver.symbolic.claims.checks import Case, examine
from solver.symbolic.claims.features import Features, deciding_check, describe
from solver.symbolic.claims.scorer import FORMAT_VERSION, Scorer
from solver.symbolic.claims.settling import is_settled
from solver.symbolic.reader import read
from solver.symbolic.reading import ReadPair
from training.claims.answers import RememberingModel
from training.claims.corpus import OWN, Row, read_jsonl, read_own
from training.claims.learning import PRIOR, fit_alignment, fit_scorer

SEED = 0
FOLDS = 5
VITAMINC_ROWS = {"base": 2_500, "large": 1_200}
# The combiner starts from the model's own opinion, and moves from it only as far as the data asks.
TRUST_THE_MODEL = {(f"model log {label}", at): 2.0 for at, label in enumerate(LABELS)}
DECAY = 1.0
DEFAULT_DECAY = 3.0


class Example(NamedTuple):
    row: Row
    case: Case
    features: Features

    @property
    def label(self) -> int:
        return LABELS.index(self.row.label)


def load_rows(data: Path) -> list[Row]:
    vitaminc = read_jsonl(data / "vitaminc" / "dev.jsonl", "vitaminc")
    own = [row for path in sorted(OWN.glob("*.txt")) for row in read_own(path.stem)]
    return [*vitaminc, *own, *read_jsonl(data / "cases" / "claims.jsonl", "claims")]


def is_loosely_labelled(row: Row, case: Case) -> bool:
    """VitaminC often takes "over 55" as exactly 55. Logic wins, so such rows teach nothing."""
    check = deciding_check(case)
    if row.source != "vitaminc" or row.label == "neutral" or check is None or not check.matches:
        return False
    best = check.matches[0]
    return best.label == NEUTRAL and best.fact.mention.bound is not None and check.target.mention.bound is not None


def importance(examples: Sequence[Example]) -> list[float]:
    """VitaminC counts for as much as all the rest together, so that its habits are not learnt as the rule."""
    public = [example.row.source == "vitaminc" for example in examples]
    weight = min(1.0, (len(public) - sum(public)) / sum(public))
    return [
        0.0 if is_loosely_labelled(example.row, example.case) else weight if is_public else 1.0
        for example, is_public in zip(examples, public, strict=True)
    ]


def analysed(rows: Sequence[Row], alignment: Sequence[float]) -> list[Example]:
    cases = examine([ReadPair((read(row.premise),), read(row.hypothesis)) for row in rows], Settings(), alignment)
    return [Example(row, case, describe(case)) for row, case in zip(rows, cases, strict=True)]


def with_opinions(examples: Sequence[Example], model: RememberingModel, vitaminc_rows: int) -> list[Example]:
    """Add the model's answers. VitaminC's rows come first, and only so many of them are used."""
    kept = [e for at, e in enumerate(examples) if at < vitaminc_rows or e.row.source != "vitaminc"]
    plans = [combiner.plan(model, example.case) for example in kept]
    answers = ask(model, [plan.questions for plan in plans])
    return [
        example._replace(features=example.features | combiner.opinions(plan, rows))
        for example, plan, rows in zip(kept, plans, answers, strict=True)
    ]


def fit(examples: Sequence[Example], decay: float = DECAY) -> Scorer:
    rows = [example.features for example in examples]
    start = TRUST_THE_MODEL if "model neutral" in rows[0] else {}
    return fit_scorer(rows, [example.label for example in examples], importance(examples), start, decay, SEED)


def cross_validate(examples: Sequence[Example], learn: Callable[[list[Example]], Scorer] = fit) -> np.ndarray:
    """Each example's probabilities from a scorer that has not seen its group."""
    folds = np.array([zlib.crc32(example.row.group.encode()) % FOLDS for example in examples])
    result = np.zeros((len(examples), len(LABELS)))
    for fold in range(FOLDS):
        scorer = learn([example for example, its in zip(examples, folds, strict=True) if its != fold])
        result[folds == fold] = scorer.probabilities([examples[at].features for at in np.flatnonzero(folds == fold)])
    return result


def report(name: str, examples: Sequence[Example], probabilities: np.ndarray) -> None:
    for source in dict.fromkeys(example.row.source for example in examples):
        chosen = [at for at, example in enumerate(examples) if example.row.source == source]
        its, scores = [examples[at] for at in chosen], probabilities[chosen]
        labels = np.array([example.label for example in its])
        right, sure = scores.argmax(axis=1) == labels, scores.max(axis=1) >= 0.9
        line = f"{name:8}{source:14}{len(its):5} rows, {right.mean():.3f} right"
        if "model neutral" in its[0].features:
            alone = np.array([[example.features[f"model {label}"] for label in LABELS] for example in its])
            line += f" (alone {np.mean(alone.argmax(axis=1) == labels):.3f}); confident on {sure.sum()}"
        else:
            sure = np.array([is_settled(e.case, e.features, p.argmax(), p.max()) for e, p in zip(its, scores, strict=True)])
            line += f"; settled {sure.sum()}"
        print(f"{line}, of which {right[sure].sum()} right")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("--answers", type=Path, required=True, help="a folder that keeps the models' logits")
    args = parser.parse_args()
    torch.set_num_threads(1)
    rows = load_rows(args.data)

    # The alignment never sees cases/claims.jsonl, so that the figures for that file are held out in full.
    seen = analysed([row for row in rows if row.source != "claims"], PRIOR)
    alignment = fit_alignment([e.case for e in seen], [e.label for e in seen], importance(seen))
    record = {"version": FORMAT_VERSION, "weights": alignment._asdict()}
    (claims.WEIGHTS / "alignment.json").write_text(json.dumps(record, indent=1) + "\n", encoding="utf-8")

    examples = analysed(rows, alignment)
    report("rules", examples, cross_validate(examples))
    fit(examples).save(claims.WEIGHTS / "rules.json")
    pooled: list[Example] = []
    for name, count in VITAMINC_ROWS.items():
        fused = with_opinions(examples, RememberingModel(name, args.answers), count)
        report(name, fused, cross_validate(fused))
        fit(fused).save(combiner.WEIGHTS / f"{name}.json")
        pooled += fused
    fit(pooled, DEFAULT_DECAY).save(combiner.WEIGHTS / "default.json")


if __name__ == "__main__":
    main()
