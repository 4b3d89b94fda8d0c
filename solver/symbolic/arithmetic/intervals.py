"""Set relations between intervals, batched through the kernels, with unlimited integers where those overflow."""

from collections.abc import Sequence

import numpy as np

from solver.symbolic.reading import Exact, Interval
from solver_kernels import intervals as kernels
from solver_kernels.intervals import CONTAINS, DISJOINT, LARGEST, OVERFLOW, WIDTH, WITHIN

Conversion = tuple[Exact, Exact]  # factor and offset
Question = tuple[Interval, Conversion, Interval]  # the first interval is converted, then compared with the second
SAME: Conversion = (1, 0)

_NO_CONVERSION = (1, 1, 0, 1)
_PLACEHOLDER = (0, 1, 0, 1, 1, 1) * 2 + _NO_CONVERSION
_COLUMNS = len(_PLACEHOLDER)


def compare(questions: Sequence[Question]) -> list[int]:
    """Answer each question with the bits WITHIN, CONTAINS and DISJOINT."""
    if not questions:
        return []
    numbers: list[int] = []
    for first, conversion, second in questions:
        numbers += _columns(first)
        numbers += _columns(second)
        numbers += _NO_CONVERSION if conversion is SAME else _ratios(conversion)
    too_large: list[int] = []
    if max(numbers) > LARGEST or min(numbers) < -LARGEST:
        too_large = list({at // _COLUMNS for at, number in enumerate(numbers) if abs(number) > LARGEST})
    for i in too_large:
        numbers[i * _COLUMNS : (i + 1) * _COLUMNS] = _PLACEHOLDER
    table = np.fromiter(numbers, np.int64, len(numbers)).reshape(-1, _COLUMNS)
    firsts, seconds, maps = table[:, :WIDTH].copy(), table[:, WIDTH : 2 * WIDTH].copy(), table[:, 2 * WIDTH :].copy()
    overflowed = kernels.convert(firsts, maps)
    answers = kernels.relate(firsts, seconds)
    answers[overflowed] = OVERFLOW
    answers[too_large] = OVERFLOW
    return [_exactly(*questions[i]) if bits == OVERFLOW else bits for i, bits in enumerate(answers.tolist())]


def _columns(interval: Interval) -> tuple[int, ...]:
    low, high, low_closed, high_closed = interval
    low_ratio = (-1, 0) if low is None else (low.numerator, low.denominator)
    high_ratio = (1, 0) if high is None else (high.numerator, high.denominator)
    return low_ratio + high_ratio + (low_closed and low is not None, high_closed and high is not None)


def _ratios(conversion: Conversion) -> tuple[int, ...]:
    factor, offset = conversion
    return factor.numerator, factor.denominator, offset.numerator, offset.denominator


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
