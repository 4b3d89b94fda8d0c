"""Joins what the rules found with what the model thinks."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from solver.errors import InputError, LimitError
from solver.finding import ENTAILMENT, LABELS, Finding
from solver.fusion.alone import CONFLICT, ask, most_decisive, window_spans
from solver.fusion.focus import focus
from solver.fusion.probes import Note, Probe, annotated, probes
from solver.fusion.windows import Model, Piece, room_beside
from solver.symbolic.claims import Analysis, conclude
from solver.symbolic.claims.checks import Case
from solver.symbolic.claims.features import Features
from solver.symbolic.claims.scorer import Scorer, softmax

WEIGHTS = Path(__file__).parent / "weights"
FITTED_MODELS = ("base", "large")
_LOG_SCALE = 4
_FLOOR = 1e-3
_OPEN = np.array([0.03, 0.94, 0.03])
_REFUTED = np.array([0.03, 0.03, 0.94])


class Plan(NamedTuple):
    """What the model is asked about one case: the claim against each window, then each probe against the first."""

    windows: list[list[Piece]]
    pieces: int
    probes: list[Probe]
    questions: list[tuple[str, str]]


@cache
def combiner_for(model_name: str) -> Scorer:
    return Scorer.load(WEIGHTS / f"{model_name if model_name in FITTED_MODELS else 'default'}.json")


def plan(model: Model, case: Case) -> Plan:
    claim, passages = case.claim.reading.text, [passage.reading.text for passage in case.passages]
    its_probes = probes(case)
    try:
        extended = [probe.claim + "".join(note.text for note in probe.notes) for probe in its_probes]
        room = room_beside(model, [claim, *extended])
    except LimitError:  # the claim may still fit without its probes
        its_probes, room = [], room_beside(model, [claim])
    windows, pieces = focus(model, case, room)

    def shown(window: Sequence[Piece], notes: Sequence[Note] = ()) -> str:
        return " ".join(annotated(passages, at, start, end, notes) for at, start, end, _ in window)

    questions = [(shown(window), claim) for window in windows]
    questions += [(shown(windows[0], probe.notes), probe.claim) for probe in its_probes]
    return Plan(windows, pieces, its_probes, questions)


def opinions(its_plan: Plan, answers: np.ndarray) -> Features:
    """The model's answers as features. With no probe, the claim as written stands in for one."""
    direct = answers[most_decisive(answers[: len(its_plan.windows)])[0]]
    probed = answers[len(its_plan.windows) :]
    features: Features = {"has rival": len(probed) > 1}
    for name, row in (("model", direct), ("probe", probed[0] if len(probed) else direct)):
        for label, chance, logarithm in zip(LABELS, row, np.log(row + _FLOOR) / _LOG_SCALE, strict=True):
            features[f"{name} {label}"] = chance
            features[f"{name} log {label}"] = logarithm
    for name, probe, row in zip(("probe", "rival"), its_plan.probes, probed, strict=False):
        features[f"{name} backs {LABELS[probe.label]}"] = row[0]
    return features


def combine(combiner: Scorer, rows: Sequence[Features]) -> np.ndarray:
    """A claim with no figure keeps the model's label, and only has its confidence calibrated."""
    result = combiner.probabilities(rows)
    for at, row in enumerate(rows):
        if not row["has figures"]:
            result[at] = softmax(np.log([row[f"model {label}"] + 1e-12 for label in LABELS]) / combiner.temperature)
        elif _only_overlaps(row) or _fits_in_figures_only(row) or _fits_another_owner(row):
            result[at] = (result[at] + _OPEN * 2) / 3
        elif row.get("an item fails") and result[at].argmax() == ENTAILMENT:  # models are content with one that fits
            result[at] = (result[at] + _REFUTED * 2) / 3
    return result


def _only_overlaps(row: Features) -> bool:
    """Models take "over 55" to settle "over 65". Where the two bounds are surely on one thing, logic wins."""
    return bool(row.get("open") and row.get("states a bound") and row.get("claims a bound") and row["share"] > 0.8)


def _fits_in_figures_only(row: Features) -> bool:
    """Models overlook the "if" or "allegedly" that a matching figure stands under, and the "was" of "was paid"."""
    return bool(row.get("entailed") and (row.get("only supposed") or row.get("handover turned")))


def _fits_another_owner(row: Features) -> bool:
    """A figure that the evidence ties to someone else is no reason to overrule a model that sees no support."""
    is_elsewhere = row.get("owner_missed") and row.get("other_owner") and row.get("name_elsewhere", 0) > 0.5
    return bool(row.get("entailed") and is_elsewhere and row["model entailment"] < 0.5)


def fuse(model: Model, analyses: Sequence[Analysis]) -> list[Finding | InputError]:
    """Judge the pairs that `analyse` left open. A claim that is too long for the model gets an error in its place."""
    results: dict[int, Finding | InputError] = {}
    plans: dict[int, Plan] = {}
    for at, analysis in enumerate(analyses):
        try:
            plans[at] = plan(model, analysis.case)
        except LimitError as error:
            results[at] = error
    answers = dict(zip(plans, ask(model, [its_plan.questions for its_plan in plans.values()]), strict=True))
    rows = [analyses[at].features | opinions(plans[at], answers[at]) for at in plans]
    for at, scores in zip(plans, combine(combiner_for(model.name), rows).tolist(), strict=True):
        results[at] = _finding(model, analyses[at], plans[at], answers[at], scores)
    return [results[at] for at in range(len(analyses))]


def _finding(model: Model, analysis: Analysis, its_plan: Plan, answers: np.ndarray, scores: list[float]) -> Finding:
    case = analysis.case
    best, divided = most_decisive(answers[: len(its_plan.windows)])
    finding = conclude(case, scores, analysis.finding.warnings or ((CONFLICT,) if divided else ()))
    reading = f"the {model.name} model alone reads this as {LABELS[answers[best].argmax()]}"
    read = sum(map(len, its_plan.windows))
    if read < its_plan.pieces:
        reading += f", from the {read} most relevant of {its_plan.pieces:,} sentences"
    evidence = finding.evidence
    if len(its_plan.windows) > 1 or (read < its_plan.pieces and not evidence):
        evidence = window_spans(its_plan.windows[best], [passage.reading.text for passage in case.passages]) + evidence
    return finding._replace(explanation=f"{finding.explanation} ({reading})", evidence=evidence)
