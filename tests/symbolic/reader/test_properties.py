"""The kernels against sympy and pint, number words against a round trip, and the reader against noise."""

import random
from fractions import Fraction

import numpy as np
import pint
import pytest
import sympy

from solver import quantities
from solver.symbolic.arithmetic.intervals import compare
from solver.symbolic.arithmetic.relations import conversion
from solver.symbolic.language import numbers as lexicon
from solver.symbolic.language import quantifiers as wording
from solver.symbolic.reader.units import INDEX, named
from solver.symbolic.reading import Interval
from solver_kernels.intervals import CONTAINS, DISJOINT, OVERFLOW, WITHIN, convert, relate


def random_interval(rng, scale):
    low, high = sorted(Fraction(rng.randint(-3, 3) * scale, rng.randint(1, 2)) for _ in range(2))
    closed = [low == high or rng.random() < 0.5 for _ in range(2)]
    return Interval(low if rng.random() < 0.8 else None, high if rng.random() < 0.8 else None, *closed)


def as_set(interval, factor=1, offset=0):
    low = -sympy.oo if interval.low is None else sympy.Rational(interval.low * factor + offset)
    high = sympy.oo if interval.high is None else sympy.Rational(interval.high * factor + offset)
    return sympy.Interval(low, high, not interval.low_closed, not interval.high_closed)


@pytest.mark.parametrize("scale", [1, 2**59 + 1, 10**30], ids=["small", "overflowing", "huge"])
def test_relations_agree_with_sympy(scale):
    rng = random.Random(scale)
    maps = [(1, 0), (Fraction(1, 2), 0), (Fraction(9, 5), Fraction(scale, 2))]
    questions = [(random_interval(rng, scale), rng.choice(maps), random_interval(rng, scale)) for _ in range(250)]
    for (first, terms, second), bits in zip(questions, compare(questions), strict=True):
        a, b = as_set(first, *terms), as_set(second)
        both = a & b
        assert bits == WITHIN * (both == a) | CONTAINS * (both == b) | DISJOINT * (both == sympy.EmptySet)


def test_overflow_is_flagged():
    big = np.array([[2**60, 3, 2**60, 3, 1, 1]])
    assert relate(big, np.array([[1, 7, 1, 7, 1, 1]])).tolist() == [OVERFLOW]
    assert convert(big, np.array([[1000, 1, 0, 1]])).tolist() == [True]


def test_conversions_agree_with_pint():
    registry, rng = pint.UnitRegistry(), random.Random(0)
    units = [named(name) for name, (definition, _) in INDEX.rows.items() if definition == name]
    for source in units:
        target = rng.choice([unit for unit in units if unit.dimension == source.dimension])
        value = rng.randint(1, 999)
        expected = Fraction(registry.Quantity(value, source.name).to(target.name).magnitude)
        margin = abs(expected) / 10**9
        question = Interval(value, value), conversion(source, target), Interval(expected - margin, expected + margin)
        assert compare([question]) == [WITHIN], (source, target)


def test_conversion_kernel_is_exact():
    rng = random.Random(0)
    rows = [[rng.randint(1, 9999) for _ in range(6)] for _ in range(500)]
    ends = np.array([[a, b, 1, 0, 1, 0] for a, b, *_ in rows])
    assert not convert(ends, np.array([row[2:] for row in rows])).any()
    for (a, b, c, d, e, f), (top, bottom, *rest) in zip(rows, ends.tolist(), strict=True):
        assert (Fraction(top, bottom), rest) == (Fraction(a, b) * Fraction(c, d) + Fraction(e, f), [1, 0, 1, 0])


def test_every_unit_has_a_size():
    assert all(named(name).factor > 0 and named(name).dimension for name in INDEX.rows)


SCALES = ("sextillion", "quintillion", "quadrillion", "trillion", "billion", "million", "thousand", "hundred")


def spell(number, link, hyphen):
    names = {value: word for word, value in reversed(lexicon.SMALL.items())}
    if number in names:
        return names[number]
    if number < 100:
        return names[number // 10 * 10] + hyphen + names[number % 10]
    word = next(w for w in SCALES if lexicon.MULTIPLIERS[w] <= number)
    lead, rest = divmod(number, lexicon.MULTIPLIERS[word])
    tail = (link if rest < 100 else " ") + spell(rest, link, hyphen) if rest else ""
    return f"{spell(lead, link, hyphen)} {word}{tail}"


def test_number_words_round_trip():
    rng = random.Random(0)
    for _ in range(3000):
        number = int("".join(rng.choice("0000123456789") for _ in range(rng.randint(1, 24))))
        text = spell(number, rng.choice([" ", " and "]), rng.choice(" -"))
        assert [q.value for q in quantities(f"We counted {text} birds.")] == [number], text


words = str.split
PIECES = [
    *lexicon.NUMBER_WORDS,
    *lexicon.MONTHS,
    *wording.IDIOM_WORDS,
    *(" ".join(phrase) for phrase in (*wording.BEFORE, *wording.AFTER)),
    *words("0 1 2 5 12 007 250 1999 1,000 3.5 3,5 1e5 2nd 80s ½ ² ⁻ ٣ İ \ud800 \u200b \x00") * 6,
    *words("- - . , / : ^ ( ) ' \" $ % ° ± × a a an and and to of in or not between per point out top no") * 5,
    *words("km m ft in hours minutes dollars cents pounds degrees C square times cats below ton") * 3,
]


def test_noise_is_read_without_a_crash(check_reading):
    rng, pieces = random.Random(0), sorted(PIECES)
    for _ in range(8000):
        check_reading("".join(rng.choice(pieces) + rng.choice(["", " ", " ", " "]) for _ in range(rng.randint(1, 9))))
