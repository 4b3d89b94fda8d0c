"""JSON and Python literals as records and tables."""

import json

import pytest

from solver.symbolic.layout import lay_out

INN = {"name": "The Anchor", "roomCount": 12, "open": True, "pool": None, "rates": {"high_season": [90, 120.5]}}
ROWS = [
    ("name", "The Anchor"),
    ("room count", "12"),
    ("rates high season", "90"),
    ("rates high season", "120.5"),
]


def rows(table):
    return [(row.label, " ".join(row.cells[-1].text.split())) for row in table.rows]


@pytest.mark.parametrize(
    "text",
    [
        json.dumps(INN, separators=(",", ":")),
        json.dumps(INN, indent=2),
        repr(INN),
        f"```json\n{json.dumps(INN)}\n```",
        f"The tool gave {json.dumps(INN)} and stopped.",
    ],
)
def test_a_record_has_a_row_for_each_value(text):
    layout = lay_out(text)
    (record,) = layout.tables
    assert record.kind == "record"
    assert record.caption.endswith("The Anchor")
    assert [row for row in rows(record) if row[0] not in ("open", "pool")] == ROWS
    assert not any(map(str.isdigit, layout.prose))
    assert all(text[cell.start : cell.end] == cell.text for row in record.rows for cell in row.cells)


def test_an_array_inside_a_record_is_a_table():
    text = json.dumps({"title": "Fleet", "docks": 3, "boats": [{"seats": 40, "name": "Gull"}, {"name": "Tern"}]})
    table, record = sorted(lay_out(text).tables, key=lambda table: table.kind, reverse=True)
    assert (table.caption, table.columns) == ("Fleet / boats", ("name", "seats"))
    assert rows(table) == [("Gull", "40"), ("Tern", "")]
    assert rows(record) == [("title", "Fleet"), ("docks", "3")]


def test_a_long_string_is_prose():
    review = 'We waited 40 minutes for a table.\n\nThe "set menu" cost £25 and was worth it.'
    layout = lay_out(json.dumps({"stars": 4, "review": review}))
    assert layout.prose.split() == review.split()
    assert len(layout.blocks) == 2
    assert rows(layout.tables[0]) == [("stars", "4")]


def test_a_table_inside_a_string_is_a_table():
    text = json.dumps({"content": "| Boat | Seats |\n|---|---|\n| Gull | 40 |\n| Tern | 25 |"})
    assert [rows(table) for table in lay_out(text).tables] == [[("Gull", "40"), ("Tern", "25")]]


def test_json_that_is_cut_off_keeps_its_whole_values():
    (record,) = lay_out('{"docks": 3, "cranes": {"large": 2, "small": 1').tables
    assert rows(record) == [("docks", "3"), ("cranes large", "2")]


def test_depth_is_no_danger():
    (record,) = lay_out('{"a":' * 5000 + "7" + "}" * 5000).tables
    assert rows(record) == [("a a a a a a", "7")]


@pytest.mark.parametrize("text", ["The set {1, 2} has 2 members.", "Fill in {name}.", 'He wrote {"so" on it.'])
def test_braces_are_not_always_json(text):
    assert lay_out(text).prose is text
