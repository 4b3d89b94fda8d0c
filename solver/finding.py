"""What one stage concludes about a pair."""

from typing import NamedTuple

LABELS = ("entailment", "neutral", "contradiction")
ENTAILMENT, NEUTRAL, CONTRADICTION = range(3)

Probabilities = tuple[float, float, float]  # in the order of LABELS


class Span(NamedTuple):
    source: str  # "premise" or "hypothesis"
    passage: int  # 0 in a hypothesis
    start: int
    end: int
    text: str


class Notice(NamedTuple):
    code: str
    message: str


class Figure(NamedTuple):
    """What became of one claimed figure."""

    claimed: Span
    status: str  # "stated", "derived", "contradicted" or "unsupported"
    expected: str | None = None  # what the evidence gives for that thing
    calculation: str | None = None
    evidence: tuple[Span, ...] = ()


class Finding(NamedTuple):
    probabilities: Probabilities
    explanation: str
    evidence: tuple[Span, ...] = ()
    warnings: tuple[Notice, ...] = ()
    settled: bool = True  # False is a best guess, which hybrid mode passes on to a network
    figures: tuple[Figure, ...] = ()  # filled only for a breakdown


def leaning(label: int, confidence: float) -> Probabilities:
    """Give one label `confidence`, and share the rest between the other two."""
    rest = (1 - confidence) / 2
    return (
        confidence if label == ENTAILMENT else rest,
        confidence if label == NEUTRAL else rest,
        confidence if label == CONTRADICTION else rest,
    )
