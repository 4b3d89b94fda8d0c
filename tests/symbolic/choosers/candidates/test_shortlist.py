"""What is proposed for a claimed figure, and what it comes to."""

import pytest

from solver.symbolic.choosers.candidates.checks import LOOSE, OPEN, REFUTES, SUPPORTS, work_out
from solver.symbolic.choosers.candidates.proposals import Proposer

ORCHARD = "The orchard has 30 apple trees, 12 pear trees and 18 plum trees."
MILLS = """Lode Mills (in millions of dollars)

| | 2024 | 2023 | 2022 |
|---|---|---|---|
| Yarn | 1,320 | 1,200 | 900 |
| Cloth | 440 | 500 | 260 |
| Freight | (84) | (70) | (65) |
| Total revenue | 1,760 | 1,700 | 1,160 |"""
LEAGUE = "| Club | Ground | Wins |\n|---|---|---|\n| Avel | Grass | 9 |\n| Brod | Clay | 4 |\n| Cusk | Grass | 7 |"
RECORD = "| Field | Value |\n|---|---|\n| Trades | Potter; glazier; cook |\n| Homes | Ayr (since May, 2001), Ely |"
OPERATIONS = [
    (MILLS, "Yarn brought in $1.32 billion in 2024.", "stated", "1,320"),
    (MILLS, "Yarn rose by $120 million in 2024.", "difference", "$120 million"),
    (MILLS, "Freight rose by $14 million in 2024.", "difference", "$14 million"),
    (MILLS, "Yarn grew 10% in 2024.", "percent above", "10%"),
    (MILLS, "Cloth fell 12% in 2024.", "percent below", "12%"),
    (MILLS, "Yarn made up 75% of total revenue in 2024.", "share", "75%"),
    (MILLS, "Yarn was three times as large as cloth in 2024.", "ratio", "3 times"),
    (MILLS, "Cloth totalled $1.2 billion from 2022 to 2024.", "sum", "$1.2 billion"),
    (MILLS, "Cloth averaged $400 million from 2022 to 2024.", "average", "$400 million"),
    (LEAGUE, "Two clubs play on grass.", "count of rows", "2"),
    (LEAGUE, "Cusk came second in wins.", "rank from the top", "2"),
    (LEAGUE, "Avel has the most wins.", "highest or lowest", "1"),
    (ORCHARD, "The orchard has 60 trees in total.", "sum", "60"),
    (
        ["Sales were $2.1 billion in 2023.", "Sales were $2.52 billion in 2024."],
        "Sales grew 20%.",
        "percent above",
        "20%",
    ),
    ("Turnout fell from 80% to 60%.", "Turnout fell 20 percentage points.", "difference", "20 percentage points"),
    ("Of 2,400 staff, 35% cycle.", "840 staff cycle.", "part", "840"),
    ("Of the staff, 35% cycle.", "65% of the staff do not cycle.", "rest", "65%"),
    ("Profit rose 25% to $15 million.", "Profit had been $12 million.", "before the rise", "$12 million"),
    ("A $12,000 prize was shared by four poets.", "Each poet got $3,000.", "each", "$3,000"),
    ("The dose is 8 mg/kg, and she weighs 75 kg.", "She needs 600 mg.", "product", "600 milligrams"),
    ("The grant is $24,000 over 2 years.", "The grant pays $1,000 a month.", "each", "$1,000"),
    ("The rent is $2,000 a month for 2 years.", "The rent comes to $48,000.", "product", "$48,000"),
    ("The hazard ratio for death was 0.80.", "The hazard of death fell 20%.", "reduction", "20%"),
    ("The dig began at 6:45 am and ended at 1:15 pm.", "The dig took 6.5 hours.", "duration", "6.5 hours"),
    (
        "The dose is 15 mg/kg.",
        "She gets 300 mg, since she weighs 20 kg.",
        "product with a given amount",
        "300 milligrams",
    ),
    ("A room costs $120 a night.", "You pay $360 for three nights.", "product with a given amount", "$360"),
    ("Tea costs $5 per kg.", "You pay $15 for 3 kg.", "product with a given amount", "$15"),
    ("The service charge is 15%.", "Add $12 to a bill of $80.", "part of a given amount", "$12"),
    (RECORD, "She has had three trades.", "count of a cell's items", "3"),
    (RECORD, "She has two homes.", "count of a cell's items", "2"),
]


def proposed(case, target):
    return Proposer(case.claim, target, case.overlap, case.overlap.covers(target)).candidates()


@pytest.mark.parametrize(("evidence", "claim", "operation", "value"), OPERATIONS)
def test_each_operation_is_proposed_and_exact(examined, evidence, claim, operation, value):
    case = examined(evidence, claim)
    target = next(target for target in case.claim.targets if not target.is_time)
    results = [
        work_out(c, target, case.claim, case.index) for c in proposed(case, target) if c.operation.name == operation
    ]
    assert value in [result.figure.text for result in results if result]


@pytest.mark.parametrize(
    ("evidence", "claim"),
    [(ORCHARD, "The orchard has {} trees in total."), (MILLS, "Cloth fell by ${} million in 2024.")],
)
def test_calculations_are_ranked_without_the_claimed_value(examined, evidence, claim):
    def calculations(value):
        options = examined(evidence, claim.format(value)).checks[0].options
        return [option.candidate for option in options if len(option.candidate.operands) > 1]

    assert calculations(60)
    assert all(calculations(value) == calculations(60) for value in (42, 48, 360, 120))


@pytest.mark.parametrize(
    ("evidence", "claim", "bearing"),
    [
        (MILLS, "Freight cost $84 million in 2024.", SUPPORTS),
        (MILLS, "Yarn brought in $1,320 in 2024.", REFUTES),
        ("| | 2024 |\n|---|---|\n| Yarn | 1,320 |\n| Cloth | 440 |", "Yarn brought in $1.32 billion.", LOOSE),
        ("The conversion rate was 0.08371.", "Conversion stood at 8.37%.", SUPPORTS),
        ("The dose is 2 mg/kg.", "Patients get a dose of 2 mg.", REFUTES),
        ("The hall held 1900 people.", "Fewer than 1900 people were in the hall.", REFUTES),
        ("Rents rose 5%.", "Rents were up 5 percentage points.", LOOSE),
        ("Sales are 3.1 times what they were.", "Sales more than doubled.", SUPPORTS),
        ("The low was -5 °C.", "The low that night was 5 °C.", REFUTES),
    ],
)
def test_sign_scale_and_unit_take_part(examined, evidence, claim, bearing):
    options = examined(evidence, claim).checks[0].options
    assert next(option.bearing for option in options if option.candidate.operation.name == "stated") == bearing


def test_no_calculation_refutes_what_a_sentence_states(examined):
    claim = "The total number of kites is 9."
    [check] = examined(f"Avel has 4 kites and Brod has 3 kites. {claim}", claim).checks
    assert {option.candidate.operation.name for option in check.options} == {"stated"}


def test_a_borrowed_figure_is_not_claimed(examined):
    case = examined(MILLS, "In 2024, yarn was $1.32 billion.", ((0, 8),))
    assert [check.target.mention.text for check in case.checks] == ["$1.32 billion"]


def test_a_numbered_thing_is_told_from_its_neighbours(examined):
    evidence = " ".join(f"Depot {n} shipped {n * 7 + 3} crates." for n in range(200))
    check = examined(evidence, "Depot 120 shipped 850 crates.").checks[-1]
    assert check.options[0].result.figure.value == 843


@pytest.mark.parametrize(
    ("evidence", "claim", "failing"),
    [
        ("The sacks weigh 9, 8, 9, 7, 9, 8 and 2 kg.", "All the sacks weigh more than 6 kg.", [2]),
        ("The walls are 12 m and 15 m long.", "Both walls are over 11 m long.", []),
        ("Avel has 90 kites, Brod has 30 and Cusk has 45.", "Both Avel and Brod have over 40 kites.", [30]),
        ("Avel has 90 kites, Brod has 30 and Cusk has 45.", "Both Avel and Cusk have over 40 kites.", []),
    ],
)
def test_one_item_out_of_bounds_refutes_a_claim_about_each(examined, evidence, claim, failing):
    options = examined(evidence, claim).checks[-1].options
    assert [option.result.figure.value for option in options if option.bearing == REFUTES] == failing
    assert len(options) == (1 if failing else 2)


def test_a_bound_does_not_refute_the_round_figure_that_it_may_be(examined):
    def bearing(claim):
        return examined("The letter has at least 3,100 signatures.", claim).checks[0].options[0].bearing

    assert (bearing("3K workers signed the letter."), bearing("2K workers signed the letter.")) == (OPEN, REFUTES)


@pytest.mark.parametrize(
    ("cell", "counts"), [("Ann Lee, Bo Chan and Cy Dunn", [3]), ("Ann, Bo, and Cy", [3]), ("Marr and Sons", [])]
)
def test_and_ends_a_list_of_items(examined, cell, counts):
    case = examined(f"| Field | Value |\n|---|---|\n| Founders | {cell} |", "It has two founders.")
    assert [c.rows.size for c in proposed(case, case.claim.targets[0]) if c.rows and c.rows.items] == counts


@pytest.mark.parametrize(
    ("evidence", "claim"),
    [
        ("A room costs $120 a night.", "You pay $240 for two weeks."),
        ("A room costs $120.", "You pay $240 for two weeks."),
        ("Tea costs $5 per box.", "You pay $15 for 3 kg."),
    ],
)
def test_a_given_amount_meets_only_a_rate_whose_units_cancel(examined, evidence, claim):
    case = examined(evidence, claim)
    assert all(candidate.given is None for candidate in proposed(case, case.claim.targets[0]))
