"""Turns a system's predictions into a result: the JSON document from which every report is drawn."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from statistics import fmean
from typing import Any, Self

from solver_eval import metrics
from solver_eval.analyses.breakdowns import Breakdowns
from solver_eval.analyses.robustness import robustness
from solver_eval.datasets import Dataset
from solver_eval.examples import Example, Selection
from solver_eval.metrics import Outcome
from solver_eval.predictions import Prediction
from solver_eval.published import paper_best, rank
from solver_eval.signature import sign

Result = dict[str, Any]
VERSION = 1  # fields may be added within a version


@dataclass(frozen=True)
class Run:
    """One system's predictions for a selection of a data set's pairs."""

    system: str
    settings: Mapping[str, object]  # for the signature
    dataset: Dataset
    selection: Selection
    examples: Sequence[Example]
    predictions: Sequence[Prediction]
    seconds: float | None = None
    warnings: Sequence[str] = ()
    unmatched: Mapping[str, Any] = field(default_factory=dict)  # of a file of predictions: the missing and the doubled

    @property
    def complete(self) -> bool:
        """Whether every labelled row was read and got an answer."""
        return not self.dataset.bad_rows and all(prediction.label for prediction in self.predictions)

    def within(self, selection: Selection) -> Self:
        """The same run, on a part of its pairs."""
        predictions = dict(zip(self.examples, self.predictions, strict=True))
        examples = selection.apply(self.examples)
        kept = [predictions[example] for example in examples]
        return replace(self, selection=selection, examples=examples, predictions=kept, seconds=None)

    def outcomes(self) -> dict[str, list[Outcome]]:
        subtasks: dict[str, list[Outcome]] = {}
        for outcome in metrics.grade(self.examples, self.predictions):
            subtasks.setdefault(outcome.example.subtask, []).append(outcome)
        return subtasks


def score(run: Run, columns: Sequence[str] = ()) -> Result:
    """Every figure of a run. `columns` are further fields of the rows to break the scores down by."""
    breakdowns = Breakdowns(run.dataset, columns)
    subtasks, graded = {}, run.outcomes()
    for name, outcomes in graded.items():
        subtasks[name] = figures = _figures(outcomes)
        if run.dataset.is_benchmark and (best := paper_best(name)):
            figures |= {"paper_best": best, "rank": rank(name, figures["accuracy"])}
        figures |= {"by": breakdowns.score(outcomes), "robustness": robustness(outcomes)}
    return {
        "version": VERSION,
        "signature": sign(run.settings, run.dataset, run.selection),
        "system": run.system,
        "benchmark": run.dataset.is_benchmark,
        "split": run.selection.split,
        "sample": run.selection.sample,
        "pairs_per_second": len(run.examples) / run.seconds if run.seconds else None,
        "grouped_by": list(columns),
        "subtasks": subtasks,
        "overall": overall(graded),
        "warnings": [*run.dataset.warnings, *run.warnings],
        **run.unmatched,
    }


def overall(subtasks: Mapping[str, Sequence[Outcome]]) -> dict[str, Any]:
    """The mean of the subtasks' accuracies, and the figures of all their pairs together."""
    pooled = [outcome for outcomes in subtasks.values() for outcome in outcomes]
    return {
        "mean_accuracy": fmean(metrics.headline(outcomes)["accuracy"] for outcomes in subtasks.values()),
        "pooled": _figures(pooled),
    }


def errors(run: Run, with_test: bool) -> Iterator[dict[str, Any]]:
    """The pairs that the run got wrong. Test data is held back unless it is asked for."""
    has_questions = any(example.question for example in run.examples)
    for outcome in metrics.grade(run.examples, run.predictions):
        example, prediction = outcome.example, outcome.prediction
        if not outcome.right and (with_test or not run.dataset.is_test(example)):
            yield {
                "subtask": example.subtask,
                "id": example.id,
                "line": example.line,
                "premise": example.premise,
                **({"question": example.question} if has_questions else {}),
                "hypothesis": example.hypothesis,
                "label": example.label,
                "predicted": prediction.label,
                "confidence": prediction.confidence,
                "route": prediction.route,
                "method": prediction.method,
                "explanation": prediction.note,
            }


def _figures(outcomes: Sequence[Outcome]) -> dict[str, Any]:
    routes, methods = _shares(outcomes, "route"), _shares(outcomes, "method")
    return {
        **metrics.headline(outcomes),
        **metrics.intervals(outcomes),
        "unanswered": sum(item.prediction.label is None for item in outcomes),
        "false_entailment": metrics.false_entailment(outcomes),
        "deferred": routes.get("neural", {}).get("share", 0.0) if routes else None,
        "reached_model": methods.get("model", {}).get("share", 0.0) if methods else None,
        "abstained": metrics.share([item.prediction.abstained for item in outcomes]),
        "answered_accuracy": metrics.share([item.right for item in outcomes if not item.prediction.abstained]),
        "calibration_error": metrics.calibration_error(outcomes),
        "coverage": metrics.coverage(outcomes),
        "confident": metrics.confident(outcomes),
        "entailment": metrics.entailment_curve(outcomes),
        "classes": metrics.per_class(outcomes),
        "confusion": metrics.confusion(outcomes),
        "routes": routes,
        "methods": methods,
    }


def _shares(outcomes: Sequence[Outcome], attribute: str) -> dict[str, dict[str, Any]]:
    groups: dict[str, list[Outcome]] = {}
    for outcome in outcomes:
        if name := getattr(outcome.prediction, attribute):
            groups.setdefault(name, []).append(outcome)
    return {
        name: {
            **metrics.headline(group),
            "share": len(group) / len(outcomes),
            "calibration_error": metrics.calibration_error(group),
        }
        for name, group in sorted(groups.items())
    }
