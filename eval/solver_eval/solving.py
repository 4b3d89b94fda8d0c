"""Runs the solver on labelled pairs. It is shown their texts and nothing else."""

import hashlib
import time
from collections.abc import Callable
from pathlib import Path

from solver import Solver, Verdict
from solver.api import PairLike
from solver.settings import Settings
from solver_eval.datasets import Dataset, listing
from solver_eval.examples import Example, Selection
from solver_eval.predictions import Prediction
from solver_eval.results import Run
from solver_eval.signature import weights_digest


def run_solver(
    solver: Solver, dataset: Dataset, selection: Selection, progress: Callable[[int], object] = lambda count: None
) -> Run:
    examples = selection.apply(dataset.examples)
    predictions = []
    started = time.perf_counter()
    for verdict in solver.stream(map(_texts, examples), on_error="record"):
        predictions.append(_prediction(verdict))
        progress(1)
    seconds = time.perf_counter() - started
    failed = [
        f"{example.file} line {example.line} ({prediction.note})"
        for example, prediction in zip(examples, predictions, strict=True)
        if prediction.label is None
    ]
    warnings = [f"pairs that could not be judged, and count as wrong: {listing(failed)}"] if failed else []
    settings = _signature(solver.settings, any(prediction.method == "model" for prediction in predictions))
    if any(questions := [example.question or "" for example in dataset.examples]):  # the data's hash leaves them out
        settings["questions"] = _digest("\0".join(questions).encode())
    return Run(f"solver {solver.settings.mode}", settings, dataset, selection, examples, predictions, seconds, warnings)


def _texts(example: Example) -> PairLike:
    if example.question is None:
        return example.premise, example.hypothesis
    return {"contexts": example.premise, "answer": example.hypothesis, "question": example.question}


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:8]


def _prediction(verdict: Verdict) -> Prediction:
    if verdict.label is None:
        return Prediction(None, note=verdict.error or "")
    return Prediction(
        verdict.label,
        verdict.confidence,
        verdict.probabilities["entailment"],
        verdict.route,
        verdict.method,
        verdict.abstained,
        verdict.explanation,
    )


def _signature(settings: Settings, ran_model: bool) -> dict[str, object]:
    return {
        "mode": settings.mode,
        "weights": weights_digest(),
        "model": "none" if settings.mode == "symbolic" else settings.model,
        "precision": _precision(settings) if ran_model else "none",
        "min-confidence": f"{settings.min_confidence:g}",
        "tolerance": f"{settings.tolerance:g}",
        "unit-slip": "yes" if settings.unit_slip else "no",
        "decimal-comma": "yes" if settings.decimal_comma else "no",
        **({"calibration": _digest(Path(settings.calibration).read_bytes())} if settings.calibration else {}),
    }


def _precision(settings: Settings) -> str:
    """What "auto" came to on this machine."""
    from solver.neural.checker_store import locate_checker, shipped_adapters
    from solver.neural.model import locate_model

    if settings.precision != "auto":
        return settings.precision
    if settings.mode == "neural":
        return locate_model(settings)[1].precision
    return locate_checker(settings, shipped_adapters()).manifest.precision
