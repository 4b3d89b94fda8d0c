"""The kernels against sympy and pint, number words against num2words, and the reader against noise."""

import random
import re
from fractions import Fraction

import numpy as np
import pint
import pytest
import sympy
from num2words import num2words

from solver import quantities
from solver.symbolic.arithmetic.intervals import compare
from solver.symbolic.arithmetic.relations import conversion
from solver.symbolic.language.numbers import MONTHS, NUMBER_WORDS
from solver.symbolic.language.quantifiers import AFTER, BEFORE, IDIOM_WORDS
from solver.symbolic.reader import read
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


# Each unit that our table defines by hand, by its published size in the base unit (kilogram, meter, second, bit).
PUBLISHED = {
    "quintal": 100,
    "metric_cup": "0.00025",
    "furlong": "201.168",
    "fathom": "1.8288",
    "acre": "4046.8564224",
    "acre_foot": "1233.48183754752",
    "parsec": "3.0856775814913673e16",
    "rpm": "1/60",
    "decade": 315_576_000,
    "newton_meter": 1,
    "parts_per_million": "1e-6",
    "parts_per_billion": "1e-9",
    "degree": 1,
    "decibel": 1,
    "bit": 1,
    "byte": 8,
    **{f"{prefix}bibyte": 8 * 1024**power for power, prefix in enumerate(("ki", "me", "gi", "te"), 1)},
}
POWERS = {"femto": -15, "pico": -12, "nano": -9, "micro": -6, "milli": -3, "centi": -2, "deci": -1, "deca": 1}
POWERS |= {"hecto": 2, "kilo": 3, "mega": 6, "giga": 9, "tera": 12, "peta": 15, "exa": 18}


def test_units_defined_by_hand_have_their_published_sizes():
    expected = {name: Fraction(size) for name, size in PUBLISHED.items()}
    for prefix, power in POWERS.items():
        expected |= {prefix + name: expected[name] * Fraction(10) ** power for name in ("bit", "byte")}
    by_hand = [name for name, (definition, _) in INDEX.rows.items() if definition != name]
    assert {name: named(name).factor for name in by_hand} == expected


def random_digits(rng, most):
    return "".join(rng.choice("0000123456789") for _ in range(rng.randint(1, most)))


def test_spelled_cardinals_agree_with_num2words():
    rng = random.Random(0)
    for _ in range(1500):
        number = int(random_digits(rng, 24))
        text = num2words(number).replace(" and ", rng.choice([" ", " and "])).replace("-", rng.choice(" -"))
        # "One thousand, and five" and "one million, twelve" may be lists, so commas are tried only before hundreds.
        text = re.sub(r",(?! \w+ hundred)" if rng.random() < 0.5 else ",", "", text)
        assert [q.value for q in quantities(f"We counted {text} birds.")] == [number], text


def test_spelled_ordinals_decimals_and_years_agree_with_num2words():
    rng = random.Random(0)
    for _ in range(300):
        rank, year = rng.randint(1, 9999), rng.randint(1910, 1999)
        decimal = f"{rng.randint(0, 999)}.{random_digits(rng, 3)}{rng.randint(1, 9)}"
        spelled = num2words(rank, to="ordinal").replace(",", ""), num2words(decimal), num2words(year, to="year")
        text = "She was the {}, with {} points in {}.".format(*spelled)
        expected = [("ordinal", rank), ("count", Fraction(decimal)), ("year", year)]
        assert [(m.kind, m.value) for m in read(text).mentions] == expected, text


words = str.split
PIECES = [
    *NUMBER_WORDS,
    *MONTHS,
    *IDIOM_WORDS,
    *(" ".join(phrase) for phrase in (*BEFORE, *AFTER)),
    *words("0 1 2 5 12 007 250 1999 1,000 3.5 3,5 1e5 2nd 80s ½ ² ⁻ ٣ İ \ud800 \u200b \x00") * 6,
    *words("- - . , / : ^ ( ) ' \" $ % ° ± × a a an and and to of in or not between per point out top no") * 5,
    *words("FY19 Q3 Q24 $US $X RM MEUR pc → -> + − 10 109 11:0 pm k month s&p 500 from Fr") * 2,
    *words("km m ft in hours minutes dollars cents pounds degrees C square times cats below ton") * 3,
]


def test_noise_is_read_without_a_crash(check_reading):
    rng, pieces = random.Random(0), sorted(PIECES)
    for _ in range(8000):
        check_reading("".join(rng.choice(pieces) + rng.choice(["", " ", " ", " "]) for _ in range(rng.randint(1, 9))))
