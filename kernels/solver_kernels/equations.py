"""Ranks candidate equations and evaluates them exactly.

A formula is a postfix program of (code, number) steps. A candidate is a row of a formula's index and the operand
that fills each of its slots, padded with -1. Problem p owns the operands from offsets[p] to offsets[p + 1].
"""

import math

import numpy as np
from numpy.typing import NDArray

from solver_kernels.jit import kernel

END, SLOT, CONSTANT, NEGATE, ADD, SUBTRACT, MULTIPLY, DIVIDE, ROUND_UP, ROUND_DOWN, REMAINDER = range(11)

Ints = NDArray[np.int64]
Floats = NDArray[np.float64]

_SAFE = 2.0**61  # two products under this can be added without overflow
_NEGLIGIBLE = 14.0  # a candidate that scores this far below the best is not worth evaluating


@kernel
def estimate(program: Ints, candidate: NDArray[np.int8], values: Floats, stack: Floats) -> float:
    """A candidate's value in floating point, or NaN where it has none."""
    top = -1
    for step in range(len(program)):
        code, number = program[step, 0], program[step, 1]
        if code == END:
            break
        if code in (SLOT, CONSTANT):
            top += 1
            stack[top] = values[candidate[1 + number]] if code == SLOT else number
        elif code == NEGATE:
            stack[top] = -stack[top]
        else:
            top -= 1
            left, right = stack[top], stack[top + 1]
            if code == ADD:
                stack[top] = left + right
            elif code == SUBTRACT:
                stack[top] = left - right
            elif code == MULTIPLY:
                stack[top] = left * right
            elif right == 0:
                return np.nan
            elif code == DIVIDE:
                stack[top] = left / right
            elif code == ROUND_UP:
                stack[top] = np.ceil(left / right)
            elif code == ROUND_DOWN:
                stack[top] = np.floor(left / right)
            else:
                stack[top] = left % right
    return stack[0]


@kernel
def rank(
    programs: Ints,
    first_slot: Ints,
    candidates: NDArray[np.int8],
    counts: Ints,
    formula_scores: NDArray[np.float32],
    slot_scores: NDArray[np.float32],
    offsets: Ints,
    values: Floats,
    penalties: Floats,
    keep: int,
    floor: float,
) -> tuple[Ints, Floats]:
    """Each problem's `keep` likeliest candidates with a probability over `floor`, padded with -1, and those odds.

    A candidate scores its formula's score plus each operand's score for its slot, less penalties[p, 0] if its value is
    negative and penalties[p, 1] if it is not whole.
    """
    problems = len(offsets) - 1
    chosen = np.full((problems, keep), -1, dtype=np.int64)
    odds = np.zeros((problems, keep))
    scores = np.empty(len(candidates))
    live = np.empty(len(candidates), dtype=np.int64)
    stack = np.empty(programs.shape[1])
    for p in range(problems):
        base = offsets[p]
        own = values[base : offsets[p + 1]]
        best, size = -np.inf, 0
        for c in range(counts[len(own)]):
            formula = candidates[c, 0]
            score = float(formula_scores[p, formula])
            for slot in range(first_slot[formula + 1] - first_slot[formula]):
                score += slot_scores[base + candidates[c, 1 + slot], first_slot[formula] + slot]
            if score < best - _NEGLIGIBLE:
                continue
            value = estimate(programs[formula], candidates[c], own, stack)
            if value < 0:
                score -= penalties[p, 0]
            if abs(value - np.rint(value)) > 1e-9:
                score -= penalties[p, 1]
            scores[size], live[size] = score, c
            size += 1
            best = max(best, score)
        total = 0.0
        for i in range(size):
            scores[i] = math.exp(scores[i] - best)
            total += scores[i]
        for k in range(keep):
            top = 0
            for i in range(size):
                if scores[i] > scores[top]:
                    top = i
            if k and scores[top] < floor * total:
                break
            chosen[p, k], odds[p, k] = live[top], scores[top] / total
            scores[top] = -1.0
    return chosen, odds


@kernel
def _apply(code: int, a: int, b: int, c: int, d: int) -> tuple[int, int]:
    """a/b with c/d, in lowest terms. The denominator is 0 on overflow or division by zero."""
    if max(abs(float(a) * d), abs(float(c) * b), float(b) * d, abs(float(a) * c) if code == MULTIPLY else 0.0) > _SAFE:
        return 0, 0
    if code == ADD:
        top, bottom = a * d + c * b, b * d
    elif code == SUBTRACT:
        top, bottom = a * d - c * b, b * d
    elif code == MULTIPLY:
        top, bottom = a * c, b * d
    elif c == 0:
        return 0, 0
    elif code == DIVIDE:
        top, bottom = (a * d, b * c) if c > 0 else (-a * d, -b * c)
    elif code == ROUND_UP:
        top, bottom = -(-(a * d) // (b * c)), 1
    elif code == ROUND_DOWN:
        top, bottom = (a * d) // (b * c), 1
    else:
        top, bottom = (a * d) % (b * c), b * d
    common = math.gcd(top, bottom)
    return top // common, bottom // common


@kernel
def evaluate(programs: Ints, candidates: NDArray[np.int8], chosen: Ints, offsets: Ints, ratios: Ints) -> Ints:
    """The exact (numerator, denominator) of each chosen candidate, from the operands' ratios.

    A denominator of 0 means no value, in an operand and in a result: the caller works that one out by other means.
    """
    results = np.zeros((chosen.shape[0], chosen.shape[1], 2), dtype=np.int64)
    tops = np.empty(programs.shape[1], dtype=np.int64)
    bottoms = np.empty(programs.shape[1], dtype=np.int64)
    for p in range(chosen.shape[0]):
        for k in range(chosen.shape[1]):
            if chosen[p, k] < 0:
                break
            candidate = candidates[chosen[p, k]]
            at = -1
            for step in range(programs.shape[1]):
                code, number = programs[candidate[0], step, 0], programs[candidate[0], step, 1]
                if code == END:
                    results[p, k, 0], results[p, k, 1] = tops[0], bottoms[0]
                    break
                if code == SLOT:
                    at += 1
                    operand = offsets[p] + candidate[1 + number]
                    tops[at], bottoms[at] = ratios[operand, 0], ratios[operand, 1]
                elif code == CONSTANT:
                    at += 1
                    tops[at], bottoms[at] = number, 1
                elif code == NEGATE:
                    tops[at] = -tops[at]
                else:
                    at -= 1
                    tops[at], bottoms[at] = _apply(code, tops[at], bottoms[at], tops[at + 1], bottoms[at + 1])
                if bottoms[at] == 0:
                    break
    return results
