"""The conventions of docs/labels.md, through the rule that applies them most directly."""

import pytest

from solver.finding import LABELS
from solver.settings import Settings
from solver.symbolic.arithmetic.relations import relate
from solver.symbolic.choosers.restatement import judge
from solver.symbolic.reader import read
from solver.symbolic.reading import ReadPair

CONVENTIONS = {
    "entailment": """
        40 km > forty kilometres; 40 km > 40,000 m; 40 km > less than 41 km; over 9 km > at least 9 km;
        more than 5 cats > at least 6 cats; $4.52 billion > $4.5 billion; 26.2 miles > 42 km; 100 °C > 212 °F;
        -40 °C > -40 °F; 47 kg > about 50 kg; 25% > a quarter; 33% > a third; one in five > 20%; 45 cents > $0.45;
        12 km > not 13 km; not 5 km > not 5,000 m; 365 days > 1 year; 4 L/min > 240 litres per hour; 8 cm3 > 8 ml;
        1e30 km > 1e33 m; 20–30 kg > under 31 kg; 5 cats > some cats; 17 years > a teenager; 1 kWh > 3.6 MJ;
        24% > nearly a quarter; about one in three > about 33%; half a percentage point > 50 basis points;
        1 cup > 16 tbsp; 1 barrel > 42 gallons; 8 Mbps > 1 MBps
    """,
    "neutral": """
        over 9 km > 10 km; at least 9 km > over 9 km; $4.5 billion > $4.52 billion; 42 km > 26.2 miles;
        about 50 kg > 50 kg; 20–30 kg > 25 kg; not 5 km > 6 km; some cats > 5 cats; 5 tons > 5 tonnes;
        1 GB > 1,024 MB; 20 degrees > 68 °F
    """,
    "contradiction": """
        3 hours > 2 hours; 62 cm > 60 cm; over 9 km > 9 km; $4.52 billion > $4.6 billion; 70 kg > about 50 kg;
        101 kg > nearly 100 kg; up to 9 m > up to 12 m; over 5 km > over 5 m; 25 °C > 25 °F; 5 km > not 5 km;
        2,940 m > 3 km; $4.52 billion > exactly $4.5 billion; 6 weeks > 1 month; 1e30 km > 2e33 m;
        3 cups > 1 pint; 8 MBps > 8 Mbps; 100 > nowhere near 100
    """,
}


def verdict(premise, claim, **options):
    settings = Settings(**options)
    given, claimed = (read(text, False, settings.tolerance) for text in (premise, claim))
    return judge([ReadPair(given, claimed)], settings)[0]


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
        ("The men ate 5 pies.", "The man ate 5 pies.", None),
        ("The pier is 2 km long. That is false.", "The pier is 2,000 m long.", None),
        ("It warmed by about 10 °C.", "It warmed by about 50 °F.", "contradiction"),
        ("It is 5 °C warmer.", "It is 9 °F warmer.", "entailment"),
        ("It fell to 10 °C.", "It fell to 50 °F.", "entailment"),
        ("Nobody ran over 2 km.", "Nobody ran over 2,000 m.", "entailment"),
        ("Net income was ($5).", "Net income was $5.", "contradiction"),
        ("One out of five adults smoke.", "Two out of ten adults smoke.", "entailment"),
        ("They won 3 out of 4 games.", "They won three out of four games.", "entailment"),
        ("All but 5 of them left.", "5 of them left.", "neutral"),
        ("All but 5 of them left.", "All except five of them left.", "entailment"),
        ("5 pens cost $10.", "10 pens cost $20.", None),
        ("It had 5 shops in 2019.", "It had 5 shops in 2020.", None),
        ("She flew a Boeing 747.", "She flew a Boeing 737.", None),
    ],
)
def test_contexts(premise, claim, expected):
    assert label(premise, claim) == expected


NOT_STATED = """
    Films with {} reviews are listed.|Nobody scored {}.|If you buy {} kg, delivery is free.|Did she buy {} plums?
    When the river rises {} cm, the town floods.|As long as it weighs {} kg, it stays.|Had he run {} km, he would win.
    Should sales be {}, we hire.|Spend {} euros and get a gift.|Orders {} euros ship free.|Anyone {} rides free.
    Children {} pay.|A firm with {} staff must report.|A score {} earns a prize.|The tax applies to incomes {} euros.
    Driving {} mph is risky.|She rarely runs {} km.|It is false that {} came.|He refused to pay {} euros.
    It is too small to hold {} books.|Only Tom scored {}.|20% of pupils scored {}.|He has not eaten for {} days.
    {} kg costs extra.|{} absences result in a fail.|{} is too old.|{} hours of work is harmful.|{}% is needed to pass.
"""
STATED = """
    Prices rose {} percent.|Tickets cost {} euros each.|The ban lasted {} years.|When he died, he owned {} horses.
    The storm caused losses of {} euros.|Standing {} m high, it is a landmark.|Every box holds {} eggs.
    If Kim has {} plums, how many are ripe?|Only {} plums were ripe.|{} people live here.|{} kg was lost.
    {}% of voters agree.|{} euros is missing.|{} tonnes of fish are caught each year.|{} families need help.
"""


def frames(text):
    return [frame for line in text.strip().splitlines() for frame in line.strip().split("|")]


@pytest.mark.parametrize("frame", frames(NOT_STATED))
def test_a_bound_that_is_not_stated_is_left_open(frame):
    pair = frame.format("over 50"), frame.format("over 20")
    assert not verdict(*pair).settled
    assert label(*pair) != "entailment"


@pytest.mark.parametrize("frame", frames(STATED))
def test_a_stated_bound_is_compared(frame):
    assert label(frame.format("over 50"), frame.format("over 20")) == "entailment"


@pytest.mark.parametrize(
    ("premise", "claim"),
    [
        ("It may cost $5.", "It may cost $6."),
        ("Some boxes hold 5 pens.", "Some boxes hold 6 pens."),
        ("Kim can lift 50 kg.", "Kim cannot lift 40 kg."),
    ],
)
def test_two_figures_that_can_both_hold_are_left_open(premise, claim):
    assert not verdict(premise, claim).settled


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("They won 3 out of 4 games.", "They won 6 out of 8 games."),
        ("He has little money.", "He has a little money."),
        ("Few people came.", "A few people came."),
    ],
)
def test_near_synonyms_are_left_open(first, second):
    for pair in ((first, second), (second, first)):
        assert (label(*pair), verdict(*pair).settled) == ("neutral", False)


@pytest.mark.parametrize("frame", ["All but {} of them left.", "Everyone except {} pupils passed."])
def test_an_exception_is_compared_only_with_an_exception(frame):
    given, same, plain = (read(text).mentions[0] for text in (frame.format(5), frame.format("five"), "5 left."))
    relations = relate([(given, same), (given, plain), (plain, given)], Settings())
    assert [LABELS[relation.label] for relation in relations] == ["entailment", "neutral", "neutral"]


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
