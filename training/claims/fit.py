"""Rebuilds the shipped weights: python -m training.claims.fit DATA --answers FOLDER

DATA holds vitaminc/dev.jsonl and cases/claims.jsonl. The figures printed are cross-validated by group.
"""

import argparse
import json
import zlib
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch

from solver.errors import LimitError
from solver.finding import LABELS, NEUTRAL
from solver.fusion import combiner
from solver.fusion.alone import ask
from solver.settings import Settings
from solver.symbolic import claims
from solver.symbolic.claims.checks import Case, examine
from solver.symbolic.claims.features import Features, deciding_check, describe, outcome
from solver.symbolic.claims.scorer import FORMAT_VERSION, Scorer
from solver.symbolic.claims.settling import is_settled
from solver.symbolic.reader import read
from solver.symbolic.reading import ReadPair
from training.claims.answers import RememberingModel
from training.claims.corpus import OWN, Row, read_jsonl, read_own
from training.claims.learning import PRIOR, fit_alignment, fit_scorer, fit_temperature

SEED = 0
FOLDS = 5
VITAMINC_ROWS = {"base": 5_000, "large": 900}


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
    return list(filter(is_readable, [*vitaminc, *own, *read_jsonl(data / "cases" / "claims.jsonl", "claims")]))


def is_readable(row: Row) -> bool:
    try:
        read(row.premise), read(row.hypothesis)
    except LimitError as error:
        print(f"Left out a row of {row.source}: {error}")
        return False
    return True


def is_loosely_labelled(row: Row, case: Case) -> bool:
    """VitaminC often takes "over 55" as exactly 55. Logic wins, so such rows teach nothing."""
    check = deciding_check(case)
    if row.source != "vitaminc" or row.label == "neutral" or check is None or not check.matches:
        return False
    best = check.matches[0]
    return best.label == NEUTRAL and best.fact.mention.bound is not None and check.target.mention.bound is not None


def importance(examples: Sequence[Example]) -> list[float]:
    """VitaminC counts for as much as all the rest together, so that the alignment does not learn its habits."""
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


def model_answers(examples: Sequence[Example]) -> np.ndarray:
    return np.array([[example.features[f"model {label}"] for label in LABELS] for example in examples])


def fit(examples: Sequence[Example]) -> Scorer:
    """The rules' own scorer, or a combiner if the examples hold a model's answers."""
    fused = "model neutral" in examples[0].features
    weights = [float(not is_loosely_labelled(example.row, example.case)) for example in examples]
    scorer = fit_scorer([e.features for e in examples], [e.label for e in examples], weights, fused, SEED)
    if not fused:
        return scorer
    plain = [example for example in examples if not example.features["has figures"]]
    return scorer._replace(temperature=fit_temperature(model_answers(plain), [example.label for example in plain]))


def cross_validate(examples: Sequence[Example]) -> np.ndarray:
    """Each example's probabilities from a scorer that has not seen its group."""
    folds = np.array([zlib.crc32(example.row.group.encode()) % FOLDS for example in examples])
    result = np.zeros((len(examples), len(LABELS)))
    for fold in range(FOLDS):
        scorer = fit([example for example, its in zip(examples, folds, strict=True) if its != fold])
        rows = [examples[at].features for at in np.flatnonzero(folds == fold).tolist()]
        result[folds == fold] = combiner.combine(scorer, rows) if scorer.forest else scorer.probabilities(rows)
    return result


def report(name: str, examples: Sequence[Example], probabilities: np.ndarray) -> None:
    for source in dict.fromkeys(example.row.source for example in examples):
        chosen = [at for at, example in enumerate(examples) if example.row.source == source]
        its, scores = [examples[at] for at in chosen], probabilities[chosen]
        labels = np.array([example.label for example in its])
        right, sure = scores.argmax(axis=1) == labels, scores.max(axis=1) >= 0.9
        line = f"{name:8}{source:14}{len(its):5} rows, {right.mean():.3f} right"
        if "model neutral" in its[0].features:
            alone = model_answers(its)
            line += f" (alone {np.mean(alone.argmax(axis=1) == labels):.3f}); confident on {sure.sum()}"
        else:
            sure = np.array(
                [is_settled(e.case, e.features, p.argmax(), p.max()) for e, p in zip(its, scores, strict=True)]
            )
            line += f"; settled {sure.sum()}"
        print(f"{line}, of which {right[sure].sum()} right")


def cause(example: Example) -> str:
    """Where a wrong verdict came from."""
    features, label = example.features, outcome(example.case)
    if is_loosely_labelled(example.row, example.case):
        return "loose label on bounds"
    if label is None:
        return "no figure aligned"
    if features.get("other_period") or features.get("a setting fails"):
        return "another date"
    return "figures overruled" if label == example.label else "figures give another label"


def arguments(description: str | None) -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=description, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("--answers", type=Path, required=True, help="a folder that keeps the models' logits")
    return parser.parse_args()


def main() -> None:
    args = arguments(__doc__)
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
        probabilities = cross_validate(fused)
        report(name, fused, probabilities)
        wrong = [e for e, p in zip(fused, probabilities, strict=True) if p.argmax() != e.label]
        print(f"{name:8}VitaminC errors:", dict(Counter(cause(e) for e in wrong if e.row.source == "vitaminc")))
        fit(fused).save(combiner.WEIGHTS / f"{name}.json")
        pooled += fused
    fit(pooled).save(combiner.WEIGHTS / "default.json")


if __name__ == "__main__":
    main()
