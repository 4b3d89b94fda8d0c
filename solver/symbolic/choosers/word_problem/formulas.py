"""The formulas that a word problem may need, and every way to fill them with its amounts."""

import json
from functools import cache
from itertools import permutations
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from solver.symbolic.arithmetic.expressions import Node, parse, steps
from solver.weights import WORD_PROBLEMS
from solver_kernels import equations

DATA = WORD_PROBLEMS
MAX_OPERANDS = 8
MAX_SLOTS = 5
MISSING = 0  # the formula of a claim that the story's amounts do not determine

_CODES = {
    "slot": equations.SLOT,
    "constant": equations.CONSTANT,
    "+": equations.ADD,
    "-": equations.SUBTRACT,
    "*": equations.MULTIPLY,
    "/": equations.DIVIDE,
    "negate": equations.NEGATE,
    "up": equations.ROUND_UP,
    "down": equations.ROUND_DOWN,
    "rem": equations.REMAINDER,
}


class Inventory(NamedTuple):
    trees: list[Node]
    programs: NDArray[np.int64]  # per formula, (code, number) steps in postfix order
    first_slot: NDArray[np.int64]  # per formula, and one past the last: the scorers' column of its first slot
    candidates: NDArray[np.int8]  # rows of a formula and the operand in each slot, padded with -1
    counts: NDArray[np.int64]  # the first counts[n] candidates are those that n operands allow


def _fillings(slots: int, symmetries: list[list[int]]) -> NDArray[np.int8]:
    """Each choice of operands for the slots. Of choices that give the same value, the one in text order stays."""
    rows = np.array(list(permutations(range(MAX_OPERANDS), slots)), dtype=np.int8)
    places = MAX_OPERANDS ** np.arange(slots)[::-1]
    for order in symmetries:
        rows = rows[rows @ places < rows[:, order] @ places]
    return np.pad(rows, ((0, 0), (0, MAX_SLOTS - slots)), constant_values=-1)


@cache
def repeating_formula() -> int:
    """The formula whose result is just one of the story's amounts."""
    return inventory().trees.index(Node("slot"))


@cache
def inventory() -> Inventory:
    formulas = json.loads((DATA / "formulas.json").read_text(encoding="utf-8"))
    trees = [Node("constant"), *(parse(formula["text"]) for formula in formulas)]
    postfix = [steps(tree) for tree in trees]
    programs = np.full((len(trees), max(map(len, postfix)) + 1, 2), equations.END, dtype=np.int64)
    for program, nodes in zip(programs, postfix, strict=True):
        program[: len(nodes)] = [(_CODES[node.operation], node.number) for node in nodes]
    slots = [len({node.number for node in nodes if node.operation == "slot"}) for nodes in postfix]

    blocks = [np.array([[MISSING] + [-1] * MAX_SLOTS], dtype=np.int8)]
    for index, formula in enumerate(formulas, 1):
        blocks.append(np.insert(_fillings(slots[index], formula["symmetries"]), 0, index, axis=1))
    candidates = np.concatenate(blocks)
    needed = candidates[:, 1:].max(axis=1) + 1
    counts = np.bincount(needed).cumsum()
    return Inventory(trees, programs, np.cumsum([0, *slots]), candidates[np.argsort(needed, kind="stable")], counts)
