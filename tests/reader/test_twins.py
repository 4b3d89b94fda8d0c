"""The conventions of docs/labels.md, through the rule that applies them most directly."""

import pytest

from solver.finding import LABELS
from solver.settings import Settings
from solver.symbolic.reader import read
from solver.symbolic.reading import ReadPair
from solver.symbolic.relations import relate
from solver.symbolic.twins import judge

CONVENTIONS = {
    "entailment": """
        40 km > forty kilometres; 40 km > 40,000 m; 40 km > less than 41 km; over 9 km > at least 9 km;
        more than 5 cats > at least 6 cats; $4.52 billion > $4.5 billion; 26.2 miles > 42 km; 100 °C > 212 °F;
        -40 °C > -40 °F; 47 kg > about 50 kg; 25% > a quarter; 33% > a third; one in five > 20%; 45 cents > $0.45;
        12 km > not 13 km; not 5 km > not 5,000 m; 365 days > 1 year; 4 L/min > 240 litres per hour; 8 cm3 > 8 ml;
        1e30 km > 1e33 m; 20–30 kg > under 31 kg; 5 cats > some cats; 17 years > a teenager; 1 kWh > 3.6 MJ;
        24% > nearly a quarter; about one in three > about 33%; half a percentage point > 50 basis points
    """,
    "neutral": """
        over 9 km > 10 km; at least 9 km > over 9 km; $4.5 billion > $4.52 billion; 42 km > 26.2 miles;
        about 50 kg > 50 kg; 20–30 kg > 25 kg; not 5 km > 6 km; some cats > 5 cats; 5 tons > 5 tonnes;
        1 GB > 1,024 MB
    """,
    "contradiction": """
        3 hours > 2 hours; 62 cm > 60 cm; over 9 km > 9 km; $4.52 billion > $4.6 billion; 70 kg > about 50 kg;
        101 kg > nearly 100 kg; up to 9 m > up to 12 m; over 5 km > over 5 m; 25 °C > 25 °F; 5 km > not 5 km;
        2,940 m > 3 km; $4.52 billion > exactly $4.5 billion; 6 weeks > 1 month; 1e30 km > 2e33 m
    """,
}


def verdict(premise, claim, **options):
    settings = Settings(**options)
    given, claimed = (read(text, False, settings.tolerance) for text in (premise, claim))
    return judge([ReadPair((given,), claimed)], settings)[0]


def label(premise, claim, **options):
    finding = verdict(premise, claim, **options)
    return finding and LABELS[finding.probabilities.index(max(finding.probabilities))]


@pytest.mark.parametrize(
    ("expected", "row"), [(name, row.strip()) for name, rows in CONVENTIONS.items() for row in rows.split(";")]
)
def test_conventions(expected, row):
    assert label(*(f"It was {side}." for side in row.split(" > "))) == expected


@pytest.mark.parametrize(
    ("premise", "claim", "expected"),
    [
        ("Kim walked 3 km.", "Kim did not walk more than 5 km.", "entailment"),
        ("Kim didn't walk more than 5 km.", "Kim walked 8 km.", "contradiction"),
        ("The club has a total of 40 members.", "The club has over 90 members.", "contradiction"),
        ("It isn't over 4 km.", "It is under 5 km.", "entailment"),
        ("Turnout exceeded 900.", "Turnout was exactly 900.", "contradiction"),
        ("It rained. The pier is 2 km long.", "the pier is 2,000 m long", "entailment"),
        ("The pier is 2 km long.", "The bridge is 2,000 m long.", None),
        ("The pier is 2 km long.", "The pier is 2 kg long.", None),
        ("Mr Williams has 5 plums.", "Mr William has 5 plums.", None),
        ("Kim had 5 plums.", "Kim has 5 plums.", None),
        ("Kim has 5 plums. She buys 3 more.", "Kim has 8 plums.", None),
        ("Films with over 5 reviews are listed.", "Films with over 2 reviews are listed.", None),
        ("Children under 5 travel free.", "Children under 12 travel free.", None),
        ("Nobody scored more than 50.", "Nobody scored more than 20.", None),
        ("If you buy over 5 kg, delivery is free.", "If you buy over 2 kg, delivery is free.", None),
        ("5 pens cost $10.", "10 pens cost $20.", None),
        ("It had 5 shops in 2019.", "It had 5 shops in 2020.", None),
        ("She flew a Boeing 747.", "She flew a Boeing 737.", None),
    ],
)
def test_contexts(premise, claim, expected):
    assert label(premise, claim) == expected


def test_settings():
    assert label("It is over 5 km.", "It is over 5 m.", unit_slip=False) == "entailment"
    assert label("It is 115 kg.", "It is about 100 kg.") == "contradiction"
    assert label("It is 115 kg.", "It is about 100 kg.", tolerance=2) == "entailment"


def test_explanation_and_evidence():
    finding = verdict("The pier is 2 km long.", "The pier is under 900 m long.")
    assert '"2 km" (2,000 meters) rules out "under 900 m"' in finding.explanation
    assert [(span.source, span.start, span.text) for span in finding.evidence] == [
        ("premise", 12, "2 km"),
        ("hypothesis", 12, "under 900 m"),
    ]


@pytest.mark.parametrize(
    ("given", "claimed", "expected"),
    [
        ("4 July 1984", "in 1984", "entailment"),
        ("1984-07-04", "the 1980s", "entailment"),
        ("July 4, 1984", "4 July", "entailment"),
        ("July 1984", "before 1984", "contradiction"),
        ("in 1984", "July 1984", "neutral"),
        ("9:15 pm", "after 21:00", "entailment"),
    ],
)
def test_times(given, claimed, expected):
    (relation,) = relate([(read(given).mentions[0], read(claimed).mentions[0])], Settings())
    assert LABELS[relation.label] == expected
