"""The equation kernels against sympy, and the formulas against their schemas."""

import json
from fractions import Fraction
from random import Random

import numpy as np
import pytest
import sympy

from solver.symbolic.arithmetic import bounds
from solver.symbolic.arithmetic.expressions import layout, negate, parse
from solver.symbolic.choosers.ledger import two_unknowns
from solver.symbolic.choosers.word_problem.formulas import DATA, MAX_OPERANDS, inventory
from solver.symbolic.reading import Interval
from solver_kernels import equations
from training.arithmetic import schemas

FORMULAS = json.loads((DATA / "formulas.json").read_text())


def by_sympy(text, values):
    letters = dict(zip("abcde", map(sympy.Rational, values), strict=False))
    if text.startswith("rem("):
        return sympy.Mod(*(sympy.sympify(side, letters) for side in text[4:-1].split("/")))
    return sympy.sympify(text, letters | {"up": sympy.ceiling, "down": sympy.floor})


def by_kernel(candidate, values):
    _, programs, _, candidates, _ = inventory()
    ratios = np.array([(value.numerator, value.denominator) for value in values])
    return equations.evaluate(programs, candidates, np.array([[candidate]]), np.array([0, len(values)]), ratios)[0, 0]


def test_the_shipped_formulas_are_the_schemas_solutions():
    assert json.loads(json.dumps(schemas.derive())) == FORMULAS


@pytest.mark.parametrize("largest", [9, 10**4, 10**17])
def test_the_kernel_is_exact_or_declines(largest):
    random, candidates, answered = Random(largest), inventory().candidates, 0
    for formula in list(range(1, len(FORMULAS) + 1)) * 3:
        values = [Fraction(random.randint(-largest, largest), random.choice([1, 1, 3])) for _ in range(MAX_OPERANDS)]
        candidate = random.choice(np.flatnonzero(candidates[:, 0] == formula))
        expected = by_sympy_or_none(FORMULAS[formula - 1]["text"], [values[i] for i in candidates[candidate, 1:]])
        top, bottom = map(int, by_kernel(candidate, values))
        if bottom:
            answered += 1
            assert (top, bottom) == (expected.p, expected.q)
        else:
            assert expected is None or largest > 10**4
    assert answered > 40


def by_sympy_or_none(text, values):
    try:
        result = by_sympy(text, values)
    except ZeroDivisionError:
        return None
    return result if result.is_Rational else None


def test_no_two_candidates_of_a_formula_are_the_same_calculation():
    _, programs, _, candidates, counts = inventory()
    values, stack = np.random.default_rng(0).uniform(1, 9, 5), np.empty(programs.shape[1])
    rows = [row for row in candidates[: counts[5]] if row[0] and FORMULAS[row[0] - 1]["text"][:2] not in "up do re"]
    results = {(row[0], round(equations.estimate(programs[row[0]], row, values, stack), 9)) for row in rows}
    assert len(results) == len(rows)


@pytest.mark.parametrize(
    ("formula", "shown", "negated"),
    [
        ("a-b", "a - b", "b - a"),
        ("a-(b+c)", "a - (b + c)", "b + c - a"),
        ("-a-b", "-a - b", "a + b"),
        ("a/(b*c)", "a / (b x c)", "-a / (b x c)"),
        ("up((a+b)/c)", "(a + b) / c, rounded up", "-(a + b) / c, rounded up"),
    ],
)
def test_formulas_are_shown_with_the_brackets_that_they_need(formula, shown, negated):
    assert layout(parse(formula)).format(*"abc") == shown
    assert layout(negate(parse(formula))).format(*"abc") == negated


@pytest.mark.parametrize(("kind", "relation"), [("more", "x-y-b"), ("less", "y-x-b"), ("times", "x-b*y")])
def test_the_solutions_for_two_unknowns_are_sympys(kind, relation):
    (solved,) = sympy.solve([sympy.sympify("x+y-a"), sympy.sympify(relation)], sympy.symbols("x y"), dict=True)
    for unknown, tree in zip(sympy.symbols("x y"), two_unknowns.SOLUTIONS[kind], strict=True):
        assert sympy.simplify(solved[unknown] - sympy.sympify(layout(tree).format(*"ab").replace(" x ", "*"))) == 0


def holds(interval, value):
    low, high, low_closed, high_closed = interval
    above = low is None or value > low or (low_closed and value == low)
    return above and (high is None or value < high or (high_closed and value == high))


@pytest.mark.parametrize("operation", ["+", "-", "*", "/", "up", "down", "rem"])
def test_interval_arithmetic_holds_every_result(operation):
    random, checked = Random(0), 0
    points = [Fraction(n, 2) for n in range(-8, 9)]
    formula = {"up": lambda a, b: -(-a // b), "down": lambda a, b: a // b, "rem": lambda a, b: a % b}
    formula |= {"+": Fraction.__add__, "-": Fraction.__sub__, "*": Fraction.__mul__, "/": Fraction.__truediv__}
    for _ in range(150):
        ends = [sorted(random.choices(range(-3, 4), k=2)) for _ in range(2)]
        one, other = (
            Interval(*(None if random.random() < 0.2 else end for end in pair), *random.choices([True, False], k=2))
            for pair in ends
        )
        for a in (point for point in points if holds(one, point)):
            for b in (point for point in points if point and holds(other, point)):
                checked += 1
                assert holds(bounds.apply(operation, one, other), formula[operation](a, b))
    assert checked > 1000


def test_interval_arithmetic_keeps_open_ends_open():
    assert bounds.apply("+", Interval(3, None, False, False), bounds.point(4)) == Interval(7, None, False, False)
    assert bounds.apply("/", bounds.point(12), Interval(4, None, True, False)) == Interval(0, 3, False, True)
