"""Scale notes in prose."""

import pytest

from solver.symbolic.facts.scales import scaled_mentions
from solver.symbolic.layout import lay_out
from solver.symbolic.reader import read

SCALED = {
    "Revenue (in millions): $4,500": {"$4,500": 4_500_000_000},
    "Revenue (in millions): $4,500\nRent: $900": {"$4,500": 4_500_000_000},
    "Revenue was $4,500 (in thousands), and rent $900.": {"$4,500": 4_500_000},
    "Population (thousands): 450": {"450": 450_000},
    "Amounts are in thousands of dollars. Net income was $36,603.": {"$36,603": 36_603_000},
    "Rent was $90 in 2023, up 5%. All figures are in millions.": {"$90": 90_000_000},
    "(In millions, except per share)\nSales: 70\nLoss: (8)\nEmployees: 40\nEPS: $1.20": {
        "70": 70_000_000,
        "(8)": -8_000_000,
    },
    "Amounts in thousands. It paid $40, or $2 per share, to 9 owners.": {"$40": 40_000},
    "Amounts in thousands. Rent was $4. Amounts in millions. Sales were $5.": {"$4": 4_000, "$5": 5_000_000},
    "Amounts are in thousands. It raised $5 million and paid a fee of $900.": {},
    "It is sold in millions of shops for $5.": {},
    "Losses ran in the thousands. A net costs $5.": {},
    "It grew (by 5 million) and a net costs $5.": {},
    "Costs (in thousands):\n\n| Item | 2024 |\n|---|---|\n| Fuel | 5 |\n\nA net costs $5.": {},
}


@pytest.mark.parametrize("text", SCALED)
def test_what_a_note_scales(text):
    scaled = scaled_mentions(read(lay_out(text).prose))
    assert {mention.text: mention.value for mention, _, _ in scaled.values()} == SCALED[text]


def test_the_reading_is_left_as_it_was():
    reading = read("In 2023, sales (in £m) were 45.")
    ((index, (mention, scale, words)),) = scaled_mentions(reading).items()
    assert (index, mention.unit.name, mention.step, scale, words) == (1, "GBP", 10**6, 10**6, "£m")
    assert reading.mentions[1].value == 45


def test_a_key_gives_its_unit():
    ((mention, scale, _),) = scaled_mentions(read("Weight (kg): 5")).values()
    assert (mention.kind, mention.unit.name, scale) == ("measure", "kilogram", 1)
