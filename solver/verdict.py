"""The record that users see, as a dictionary and as an object."""

from copy import deepcopy
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from solver.finding import LABELS, Figure, Probabilities, Span

if TYPE_CHECKING:
    from solver.router import Decision

Record = dict[str, Any]

_ROUTES = {"rule": "symbolic", "scorer": "symbolic", "encoder": "neural", "model": "neural"}
_STEPS = 10_000  # probabilities have four decimals


@dataclass(frozen=True, slots=True, kw_only=True)
class Verdict:
    """The judgement of one pair. For a pair that could not be judged, `label` is None and `error` says why."""

    id: Any = None
    label: str | None = None
    confidence: float = 0.0
    probabilities: dict[str, float] = field(default_factory=dict)
    route: str | None = None
    method: str | None = None
    abstained: bool = False
    explanation: str = ""
    evidence: list[dict[str, Any]] = field(default_factory=list)
    warnings: list[dict[str, str]] = field(default_factory=list)
    claims: list[dict[str, Any]] | None = None  # None without `breakdown`
    line: int | None = None
    error: str | None = None

    def to_dict(self) -> Record:
        """Return the record that `solver predict` writes for this pair."""
        if self.error is not None:
            return error_record(self.id, self.line, self.error)
        record = {
            "id": self.id,
            "label": self.label,
            "confidence": self.confidence,
            "probabilities": dict(self.probabilities),
            "route": self.route,
            "method": self.method,
            "abstained": self.abstained,
            "explanation": self.explanation,
            "evidence": [dict(span) for span in self.evidence],
            "warnings": [dict(warning) for warning in self.warnings],
        }
        return record if self.claims is None else record | {"claims": deepcopy(self.claims)}


def error_record(id: object, line: int | None, error: str) -> Record:
    return {"id": id, "line": line, "label": None, "error": error}


def judgement(decision: "Decision", min_confidence: float) -> Record:
    """Return the fields of a record that depend on its texts alone: all but `id`."""
    finding = decision.finding
    best, steps = _rounded(finding.probabilities)
    confidence = steps[best] / _STEPS
    return {
        "label": LABELS[best],
        "confidence": confidence,
        "probabilities": {
            "entailment": steps[0] / _STEPS,
            "neutral": steps[1] / _STEPS,
            "contradiction": steps[2] / _STEPS,
        },
        "route": _ROUTES[decision.method],
        "method": decision.method,
        "abstained": confidence < min_confidence or not finding.settled,
        "explanation": finding.explanation,
        "evidence": [
            {"in": source, "passage": int(passage), "start": int(start), "end": int(end), "text": text}
            for source, passage, start, end, text in finding.evidence
        ],
        "warnings": [{"code": code, "message": message} for code, message in finding.warnings],
    }


def claim_record(statement: Span, decision: "Decision") -> Record:
    """Return one entry of a record's `claims`."""
    finding = decision.finding
    best, steps = _rounded(finding.probabilities)
    return _place(statement) | {
        "label": LABELS[best],
        "confidence": steps[best] / _STEPS,
        "explanation": finding.explanation,
        "figures": [_figure_record(figure) for figure in finding.figures],
    }


def _figure_record(figure: Figure) -> Record:
    return _place(figure.claimed) | {
        "status": figure.status,
        "expected": figure.expected,
        "calculation": figure.calculation,
        "evidence": [{"passage": int(span.passage)} | _place(span) for span in figure.evidence],
    }


def _place(span: Span) -> Record:
    return {"start": int(span.start), "end": int(span.end), "text": span.text}


def _rounded(probabilities: Probabilities) -> tuple[int, list[int]]:
    """The likeliest label, and each label's probability in whole steps."""
    entailment, neutral, contradiction = probabilities
    best = probabilities.index(max(probabilities))
    # Round down, bar floating-point noise, and give the remainder to the winner: the sum is 1 and the winner stays.
    steps = [int(entailment * _STEPS + 0.01), int(neutral * _STEPS + 0.01), int(contradiction * _STEPS + 0.01)]
    steps[best] += _STEPS - sum(steps)
    return best, steps
