"""Unit conversion and set relations over exact ratios of 64-bit integers.

A ratio is a numerator and a denominator that is not negative. An unbounded end is -1/0 or 1/0. Whatever would not fit
in 64 bits is flagged and never rounded.
"""

from math import gcd

import numpy as np
from numpy.typing import NDArray

from solver_kernels.jit import kernel

Integers = NDArray[np.int64]

# The columns of an interval: low numerator and denominator, high numerator and denominator, and which ends are closed.
WIDTH = 6
# The bits of a relation between two intervals.
WITHIN, CONTAINS, DISJOINT, OVERFLOW = 1, 2, 4, 8
LARGEST = 2**61  # the sum of two such products still fits


@kernel
def _fits(a: int, b: int) -> bool:
    return b == 0 or abs(a) <= LARGEST // abs(b)


@kernel
def convert(intervals: Integers, maps: Integers) -> NDArray[np.bool_]:
    """Replace each end x by x * factor + offset, in place, and return which rows overflowed.

    A row of `maps` is the factor's ratio, which is positive, and then the offset's.
    """
    overflowed = np.zeros(len(intervals), np.bool_)
    for row in range(len(intervals)):
        times, over, plus, under = maps[row, 0], maps[row, 1], maps[row, 2], maps[row, 3]
        for end in (0, 2):
            top, bottom = intervals[row, end], intervals[row, end + 1]
            if bottom == 0:
                continue
            left, right = gcd(top, over), gcd(times, bottom)
            top, bottom, up, down = top // left, bottom // right, times // right, over // left
            if not (_fits(top, up) and _fits(bottom, down)):
                overflowed[row] = True
                continue
            top, bottom = top * up, bottom * down
            if not (_fits(top, under) and _fits(plus, bottom) and _fits(bottom, under)):
                overflowed[row] = True
                continue
            intervals[row, end], intervals[row, end + 1] = top * under + plus * bottom, bottom * under
    return overflowed


@kernel
def _order(a: Integers, i: int, b: Integers, j: int) -> int:
    """-1, 0 or 1 as the ratio at a[i] is below, at or above that at b[j]; 2 on overflow."""
    if a[i + 1] == 0 or b[j + 1] == 0:
        left, right = (a[i] if a[i + 1] == 0 else 0), (b[j] if b[j + 1] == 0 else 0)
    elif _fits(a[i], b[j + 1]) and _fits(b[j], a[i + 1]):
        left, right = a[i] * b[j + 1], b[j] * a[i + 1]
    else:
        return 2
    return -1 if left < right else int(left > right)


@kernel
def relate(first: Integers, second: Integers) -> Integers:
    """For each row, whether the first interval is WITHIN the second, CONTAINS it or is DISJOINT from it."""
    relations = np.zeros(len(first), np.int64)
    for row in range(len(first)):
        a, b = first[row], second[row]
        lows, highs, gap_above, gap_below = (
            _order(a, 0, b, 0),
            _order(a, 2, b, 2),
            _order(b, 0, a, 2),
            _order(a, 0, b, 2),
        )
        if max(lows, highs, gap_above, gap_below) == 2:
            relations[row] = OVERFLOW
            continue
        # Where two ends meet, the closed one reaches further.
        lows, highs = lows or b[4] - a[4], highs or a[5] - b[5]
        if lows >= 0 and highs <= 0:
            relations[row] |= WITHIN
        if lows <= 0 and highs >= 0:
            relations[row] |= CONTAINS
        if gap_above >= (a[5] & b[4]) or gap_below >= (a[4] & b[5]):
            relations[row] |= DISJOINT
    return relations
