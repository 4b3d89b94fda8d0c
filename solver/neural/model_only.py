"""The model with no rules beside it. Long evidence is read whole, a window at a time."""

from collections.abc import Sequence
from itertools import accumulate, pairwise

import numpy as np

from solver.errors import InputError, LimitError
from solver.finding import CONTRADICTION, ENTAILMENT, LABELS, NEUTRAL, Finding, Notice, Span
from solver.neural.windows import Model, Piece, pack, room_beside, split, text_of
from solver.pair import Pair

CONFLICT = Notice("conflicting_evidence", "One part of the evidence supports the claim, and another contradicts it")
_SURE = 0.9


def ask(model: Model, questions: Sequence[Sequence[tuple[str, str]]]) -> list[np.ndarray]:
    """The model's probabilities for each group of pairs, from one batch in which no pair is run twice."""
    flat = [pair for group in questions for pair in group]
    distinct = {pair: at for at, pair in enumerate(dict.fromkeys(flat))}
    logits = model.logits(list(distinct)).astype(np.float64) if distinct else np.zeros((0, 3))
    weights = np.exp(logits - logits.max(axis=1, keepdims=True))
    rows = (weights / weights.sum(axis=1, keepdims=True))[[distinct[pair] for pair in flat]]
    return [rows[first:last] for first, last in pairwise(accumulate(map(len, questions), initial=0))]


def most_decisive(rows: np.ndarray) -> tuple[int, bool]:
    """The window to go by, and whether windows disagree. Those that are silent on the claim give way."""
    divided = rows[:, ENTAILMENT].max() > _SURE and rows[:, CONTRADICTION].max() > _SURE
    # Models call unrelated text a contradiction far more often than they call it support.
    supported = rows[:, ENTAILMENT].max() > 0.5
    return int(rows[:, ENTAILMENT].argmax() if supported else rows[:, NEUTRAL].argmin()), bool(divided)


def model_alone(model: Model, pairs: Sequence[Pair]) -> list[Finding | InputError]:
    """Judge by the model's own probabilities."""
    plans: list[list[list[Piece]] | LimitError] = []
    questions: list[list[tuple[str, str]]] = []
    for pair in pairs:
        try:
            windows = _windows(model, pair)
        except LimitError as error:
            plans.append(error)
            questions.append([])
        else:
            plans.append(windows)
            texts = [text_of(window, pair.passages) for window in windows] or [" ".join(pair.passages)]
            questions.append([(text, pair.hypothesis) for text in texts])
    return [
        plan if isinstance(plan, LimitError) else _finding(model, pair, plan, rows)
        for pair, plan, rows in zip(pairs, plans, ask(model, questions), strict=True)
    ]


def _windows(model: Model, pair: Pair) -> list[list[Piece]]:
    """No windows at all where the evidence fits whole."""
    room = room_beside(model, [pair.hypothesis])
    if model.count_tokens([" ".join(pair.passages)])[0] <= room:
        return []
    return pack(split(model, pair.passages, room), room, overlap=True)


def _finding(model: Model, pair: Pair, windows: list[list[Piece]], rows: np.ndarray) -> Finding:
    best, divided = most_decisive(rows)
    entailed, open_, refuted = rows[best].tolist()
    explanation = f"The {model.name} model reads this as {LABELS[rows[best].argmax()]}"
    if not windows:
        return Finding((entailed, open_, refuted), explanation)
    explanation += f", going by window {best + 1} of {len(windows)}"
    spans = window_spans(windows[best], pair.passages)
    return Finding((entailed, open_, refuted), explanation, spans, (CONFLICT,) if divided else ())


def window_spans(window: Sequence[Piece], passages: Sequence[str]) -> tuple[Span, ...]:
    """One span for each unbroken stretch of the window."""
    stretches: list[Piece] = []
    for piece in window:
        last = stretches[-1] if stretches else None
        if last and last.passage == piece.passage and not passages[piece.passage][last.end : piece.start].strip():
            stretches[-1] = last._replace(end=piece.end)
        else:
            stretches.append(piece)
    return tuple(Span("premise", at, start, end, passages[at][start:end]) for at, start, end, _ in stretches)
