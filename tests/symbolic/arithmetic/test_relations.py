"""What one figure says about another across periods, doses, ratios and counted units."""

import pytest

from solver.finding import CONTRADICTION, ENTAILMENT, NEUTRAL
from solver.settings import Settings
from solver.symbolic.arithmetic.relations import relate
from solver.symbolic.reader import read


def relation(given, claimed, **options):
    return relate([(read(given).mentions[0], read(claimed).mentions[0])], Settings(**options))[0]


@pytest.mark.parametrize(
    ("given", "claimed", "label"),
    [
        ("$2,000 per month", "$24,000 a year", ENTAILMENT),
        ("$2,000/mo", "over $20,000 annually", ENTAILMENT),
        ("$50,000 a year", "$4,167 a month", ENTAILMENT),
        ("60 chairs a week", "3,120 chairs a year", ENTAILMENT),
        ("$2,000 per month", "$25,000 a year", CONTRADICTION),
        ("$2,000 per month", "$2,000 per week", CONTRADICTION),
        ("$20 an hour", "$160 a day", NEUTRAL),
        ("$2,000 per month", "$2,000", ENTAILMENT),
        ("$2,000 a year ago", "$24,000 a month", CONTRADICTION),
        ("5 mg/kg", "5 mg", CONTRADICTION),
        ("5 mg", "5 mg/kg/day", CONTRADICTION),
        ("75 mg/m2", "75 mg/kg", CONTRADICTION),
        ("5 mg/kg", "350 mg", None),
        ("5 mg/day", "5 mg", None),
        ("5 mg/kg/day", "35 mg/kg/week", ENTAILMENT),
        ("0.08371", "8.37%", ENTAILMENT),
        ("8.37%", "0.084", ENTAILMENT),
        ("0.08371", "0.08%", CONTRADICTION),
        ("0.5", "0.5%", None),
        ("0.7", "under 1%", None),
        ("2 cups", "1 pint", ENTAILMENT),
        ("1 pint", "3 cups", CONTRADICTION),
        ("2 cups", "1 km", None),
    ],
)
def test_labels(given, claimed, label):
    found = relation(given, claimed)
    assert (found and found.label) == label


def test_a_converted_rate_is_shown():
    assert "(24,000 USD per year)" in relation("$2,000 a month", "$24,000 a year").reason


def test_slips_can_be_left_to_the_intervals():
    assert relation("5 mg/kg", "5 mg", unit_slip=False) is None
    assert relation("over $5 a week", "over $5 a month", unit_slip=False).label == ENTAILMENT
    assert relation("over $5 a week", "over $5 a month").label == CONTRADICTION
