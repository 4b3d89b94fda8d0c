"""Set relations between intervals, batched through the kernels, with unlimited integers where those overflow."""

from collections.abc import Sequence

import numpy as np

from solver.symbolic.reading import Exact, Interval
from solver_kernels import intervals as kernels
from solver_kernels.intervals import CONTAINS, DISJOINT, LARGEST, OVERFLOW, WIDTH, WITHIN

Conversion = tuple[Exact, Exact]  # factor and offset
Question = tuple[Interval, Conversion, Interval]  # the first interval is converted, then compared with the second
SAME: Conversion = (1, 0)

_PLACEHOLDER = (0, 1, 0, 1, 1, 1) * 2 + (1, 1, 0, 1)


def compare(questions: Sequence[Question]) -> list[int]:
    """Answer each question with the bits WITHIN, CONTAINS and DISJOINT."""
    if not questions:
        return []
    rows = [
        (*_columns(first), *_columns(second), *factor.as_integer_ratio(), *offset.as_integer_ratio())
        for first, (factor, offset), second in questions
    ]
    too_large = [i for i, row in enumerate(rows) if max(row) > LARGEST or min(row) < -LARGEST]
    for i in too_large:
        rows[i] = _PLACEHOLDER
    table = np.array(rows, np.int64)
    firsts, seconds, maps = table[:, :WIDTH].copy(), table[:, WIDTH : 2 * WIDTH].copy(), table[:, 2 * WIDTH :].copy()
    overflowed = kernels.convert(firsts, maps)
    answers = kernels.relate(firsts, seconds)
    answers[overflowed] = OVERFLOW
    answers[too_large] = OVERFLOW
    return [_exactly(*questions[i]) if bits == OVERFLOW else bits for i, bits in enumerate(answers.tolist())]


def _columns(interval: Interval) -> tuple[int, ...]:
    low, high, low_closed, high_closed = interval
    return (
        *((-1, 0) if low is None else low.as_integer_ratio()),
        *((1, 0) if high is None else high.as_integer_ratio()),
        low_closed and low is not None,
        high_closed and high is not None,
    )


def _exactly(first: Interval, conversion: Conversion, second: Interval) -> int:
    a_low, a_high = _ends(first, *conversion)
    b_low, b_high = _ends(second, *SAME)
    return (
        WITHIN * (a_low >= b_low and a_high <= b_high)
        | CONTAINS * (a_low <= b_low and a_high >= b_high)
        | DISJOINT * (a_low > b_high or b_low > a_high)
    )


def _ends(interval: Interval, factor: Exact, offset: Exact) -> tuple[tuple[int, Exact, int], tuple[int, Exact, int]]:
    """Sort keys for both ends: infinity first, then the value, then a nudge inwards for an open end."""
    low, high, low_closed, high_closed = interval
    return (
        (-1, 0, 0) if low is None else (0, low * factor + offset, 1 - low_closed),
        (1, 0, 0) if high is None else (0, high * factor + offset, high_closed - 1),
    )
