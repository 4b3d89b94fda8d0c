"""The ranker's network, on features that are kept in parts.

A candidate's features are those of its first operand, those of its last if it has several, its operation as one of
many, its `joint` ones, and those that all share. The operands of candidate c lie from `bounds[c]` to the next.
"""

import numpy as np

from solver_kernels.bags import Floats, Ints
from solver_kernels.jit import kernel


@kernel
def rows(
    chosen: Ints,
    bounds: Ints,
    operands: Ints,
    of_facts: Floats,
    operations: Ints,
    joint: Floats,
    shared: Floats,
    width: int,
) -> Floats:
    """The features of the chosen candidates in full."""
    out, size = np.zeros((len(chosen), width), np.float32), of_facts.shape[1]
    for at in range(len(chosen)):
        row, start, end = out[at], bounds[chosen[at]], bounds[chosen[at] + 1]
        for side in range(min(2, end - start)):
            _copy(row[side * size :], of_facts[operands[end - 1 if side else start]])
        row[2 * size + operations[chosen[at]]] = 1
        _copy(row[width - len(shared) - joint.shape[1] :], joint[chosen[at]])
        _copy(row[width - len(shared) :], shared)
    return out


@kernel
def _copy(out: Floats, values: Floats) -> None:
    for at in range(len(values)):
        out[at] = values[at]


@kernel
def _add_product(out: Floats, values: Floats, weights: Floats) -> None:
    """Add `values @ weights[: len(values)]`. Most features are 0, and so are most units after a ReLU."""
    for at in range(len(values)):
        value, row = values[at], weights[at]
        if value:
            for unit in range(len(out)):
                out[unit] += value * row[unit]


@kernel
def scores(
    bounds: Ints,
    operands: Ints,
    of_facts: Floats,
    operations: Ints,
    joint: Floats,
    shared: Floats,
    first: Floats,
    first_bias: Floats,
    second: Floats,
    second_bias: Floats,
    last: Floats,
) -> Floats:
    """Two ReLU layers, each (inputs, units), and a sum weighed by `last`. Candidates share most of the first layer."""
    size, width = of_facts.shape[1], len(first_bias)
    out, place_of = np.zeros(len(operations), np.float32), np.zeros((len(of_facts), 2), np.int64)
    by_operand = np.zeros((2 * min(len(of_facts), len(operations)) + 1, width), np.float32)  # as they are needed
    common, hidden, top = np.zeros(width, np.float32), np.zeros(width, np.float32), np.zeros(len(last), np.float32)
    _copy(common, first_bias)
    _add_product(common, shared, first[len(first) - len(shared) :])
    known = 0
    for candidate in range(len(operations)):
        start, end = bounds[candidate], bounds[candidate + 1]
        for unit in range(width):
            hidden[unit] = common[unit] + first[2 * size + operations[candidate], unit]
        for side in range(min(2, end - start)):
            fact = operands[end - 1 if side else start]
            if not place_of[fact, side]:
                known += 1
                place_of[fact, side] = known
                _add_product(by_operand[known], of_facts[fact], first[side * size :])
            of_operand = by_operand[place_of[fact, side]]
            for unit in range(width):
                hidden[unit] += of_operand[unit]
        _add_product(hidden, joint[candidate], first[len(first) - len(shared) - joint.shape[1] :])
        for unit in range(width):
            hidden[unit] = max(hidden[unit], np.float32(0))
        _copy(top, second_bias)
        _add_product(top, hidden, second)
        for unit in range(len(top)):
            out[candidate] += max(top[unit], np.float32(0)) * last[unit]
    return out
