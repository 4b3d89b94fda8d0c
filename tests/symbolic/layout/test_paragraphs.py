"""Which line breaks end a block, and what each block stands under."""

import pytest

from solver.symbolic.layout import lay_out
from solver.symbolic.reading import BREAK


def blocks(text):
    layout = lay_out(text)
    assert layout.prose.count(BREAK) == len(layout.blocks) - 1
    return [(block.kind, layout.prose[block.start : block.end], block.parent) for block in layout.blocks]


def test_headings_lead_ins_and_items_nest():
    text = "# Fleet\n\nBoats:\n1. Ferries\n   - 4 large\n   - 2 small\n2. Tugs\n\nAll are diesel.\n\n# Crew\nIt has 9."
    assert blocks(text) == [
        ("heading", "Fleet", -1),
        ("line", "Boats:", 0),
        ("item", "Ferries", 1),
        ("item", "4 large", 2),
        ("item", "2 small", 2),
        ("item", "Tugs", 1),
        ("paragraph", "All are diesel.", 0),
        ("heading", "Crew", -1),
        ("paragraph", "It has 9.", 7),
    ]


@pytest.mark.parametrize(
    "text",
    [
        "The harbour board said on Monday that it had dredged about\n40,000 tonnes of silt.",
        "The harbour board said on Monday that its dredgers removed\n40,000 tonnes of silt.",
        "It dredged 40,000\ntonnes of silt.",
        "The count of berths rose to\n40. Then it fell.",
        "It has 4 cranes.\r\nIt has 2 tugs.",
    ],
)
def test_wrapped_prose_is_one_block(text):
    assert blocks(text) == [("paragraph", text, -1)]


@pytest.mark.parametrize(
    "text",
    ["Berths: 40\nMetres dredged: 12", "berths: 40\nmetres: 12", "Fever 3/60 (5%)\nRash 6/60 (10%)", "Tugs\n4 in all"],
)
def test_lines_that_stand_alone_are_blocks(text):
    assert [words for _, words, _ in blocks(text)] == text.split("\n")


def test_fences_rules_and_underlines_are_set_aside():
    assert blocks("Fleet\n=====\n```sh\nboats 4\n```\n***\n[1]: https://example.org/9") == [
        ("heading", "Fleet", -1),
        ("code", "boats 4", 0),
    ]


def test_html_blocks_on_one_line_are_apart():
    assert [words for _, words, _ in blocks("<ul><li>Berths 40</li><li>Metres 12</li></ul>")] == [
        "Berths 40",
        "Metres 12",
    ]
