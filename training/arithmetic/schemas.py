"""Solves each equation schema for each unknown with sympy, which gives the formulas that the scorers choose from."""

import json
from collections.abc import Iterator
from itertools import permutations
from pathlib import Path
from typing import Any

import sympy

LETTERS = sympy.symbols("a b c d e")

# Any one term of these may be the unknown.
SCHEMAS = (
    "a = b",
    "a = b + c",
    "a = b * c",
    "a = b + c + d",
    "a + b = c + d",
    "a = (b + c) * d",
    "a = (b - c) * d",
    "a = b * c + d",
    "a + b = c * d",
    "a = b * c * d",
    "a * b = c * d",
    "a = b + c + d + e",
    "a + b = c + d + e",
    "a = b + b + c",  # the total of two amounts, one of them c more than the other
    "a = b + b - c",
    "a = b + b * c",  # ... or c times the other; a rise by a share
    "a = b * c - b",
    "a = b - b * c",
    "a = (b + c) / 2",
)
# Two unknowns, x and y, tied by two relations.
SYSTEMS = (("x + y = a", "x - y = b"), ("x + y = a", "x = b * y"), ("x - y = a", "x = b * y"))
# Of these, only the left-hand side is asked for in practice.
RESULTS = (
    "-a",
    "-a - b",
    "a + a / b",
    "a - a / b",
    "(a - b) / a",
    "(a - b) / b",
    "a / (a + b)",
    "2 * (a + b)",
    "(a + b + c) / 3",
    "a + b + c + d + e",
    "a + b - c - d",
    "a * b + c * d",
    "a * b - c * d",
    "a * b + c + d",
    "a * b + c - d",
    "a * b - c - d",
    "a - b - c * d",
    "(a + b + c) * d",
    "(a + b + c) / d",
    "(a + b - c) * d",
    "(a + b - c) / d",
    "(a - b - c) / d",
    "(a * b + c) / d",
    "(a * b - c) / d",
    "(a - b * c) / d",
    "(a + b) * c - d",
    "a - (b + c) * d",
)
# Words supply these numbers: a pair, the sides of a square, the days of a week, the person beside "her 3 friends".
IMPLIED = (
    *(f"a * {number}" for number in (2, 3, 4, 5, 7, 12, 24, 52, 60)),
    *(f"a / {number}" for number in (2, 3, 4, 7, 12)),
    *(f"a * b * {number}" for number in (2, 7, 12)),
    "(a + b) * 7",
    "a + b * 7",
    "a - b * 7",
    "a + b * 12",
    "a * 2 + b * 4",
    "a * a",
    "a + 1",
)
SHARES = ("1 - a", "1 - a - b", "a * (1 - b - c)", "a * b * (1 - c)", "a * b * (1 + c)", "a - a * b - c")
# sympy's way of writing these solutions would read oddly in an explanation.
SPELLINGS = (
    "a + a + b",
    "a + a - b",
    "a + a * b",
    "a - a * b",
    "a * b - a",
    "a / (1 - b)",
    "(a + b) / 2",
    "(a - b) / 2",
)
ROUNDED = ("a / b", "(a + b) / c", "(a - b) / c")


def _solutions() -> Iterator[Any]:
    def equation(text: str) -> Any:
        return sympy.Eq(*map(sympy.sympify, text.split("=")))

    for schema in map(equation, SCHEMAS):
        for unknown in sorted(schema.free_symbols, key=str):
            (solution,) = sympy.solve(schema, unknown)
            yield min((sympy.factor(solution), sympy.expand(solution), solution), key=sympy.count_ops)
    for system in SYSTEMS:
        for solution in sympy.solve(list(map(equation, system)), sympy.symbols("x y")).values():
            yield sympy.factor(solution)


def _renamings(formula: Any) -> list[Any]:
    letters = sorted(formula.free_symbols, key=str)
    return [formula.xreplace(dict(zip(letters, order, strict=True))) for order in permutations(LETTERS[: len(letters)])]


def _symmetries(formula: Any) -> list[tuple[int, ...]]:
    orders = list(permutations(range(len(formula.free_symbols))))
    same = [sympy.expand(renamed - formula) == 0 for renamed in _renamings(formula)]
    return [order for order, equal in zip(orders, same, strict=True) if equal][1:]


def _plainness(formula: Any) -> tuple[bool, bool, str]:
    text = str(formula)
    return text.startswith("-"), "(-" in text, text


def derive() -> list[dict[str, Any]]:
    """Every distinct formula, with the reorderings of its operands that leave it unchanged."""
    written = [(str(min(_renamings(solution), key=_plainness)), solution) for solution in _solutions()]
    seen: set[Any] = set()
    formulas = []
    for text, formula in [(text, sympy.sympify(text)) for text in RESULTS + SPELLINGS + IMPLIED + SHARES] + written:
        forms = {sympy.cancel(renamed) for renamed in _renamings(formula)}
        if not forms & seen:
            seen |= forms
            formulas.append({"text": text.replace(" ", ""), "symmetries": _symmetries(sympy.sympify(text))})
    for text in ROUNDED:
        for rounding in ("up", "down", "rem"):
            symmetries = _symmetries(sympy.sympify(text))
            formulas.append({"text": f"{rounding}({text.replace(' ', '')})", "symmetries": symmetries})
    return sorted(formulas, key=lambda formula: (len(formula["text"]), formula["text"]))


def write(path: Path) -> None:
    rows = ",\n".join(json.dumps(formula, separators=(",", ":")) for formula in derive())
    path.write_text(f"[\n{rows}\n]\n", encoding="utf-8")
