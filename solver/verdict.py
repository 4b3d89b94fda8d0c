"""The record that users see, as a dictionary and as an object."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from solver.finding import LABELS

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
    line: int | None = None
    error: str | None = None

    def to_dict(self) -> Record:
        """Return the record that `solver predict` writes for this pair."""
        if self.error is not None:
            return error_record(self.id, self.line, self.error)
        return {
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


def error_record(id: object, line: int | None, error: str) -> Record:
    return {"id": id, "line": line, "label": None, "error": error}


def judgement(decision: "Decision", min_confidence: float) -> Record:
    """Return the fields of a record that depend on the two texts alone: all but `id`."""
    finding = decision.finding
    entailment, neutral, contradiction = probabilities = finding.probabilities
    best = probabilities.index(max(probabilities))
    # Round down, bar floating-point noise, and give the remainder to the winner: the sum is 1 and the winner stays.
    steps = [int(entailment * _STEPS + 0.01), int(neutral * _STEPS + 0.01), int(contradiction * _STEPS + 0.01)]
    steps[best] += _STEPS - sum(steps)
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
