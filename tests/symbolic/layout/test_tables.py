"""Each way to write a table gives the same table."""

import pytest
from markdown_it import MarkdownIt

from solver.symbolic.layout import lay_out

FLEET = {
    "markdown": "| Boat | 2024 | 2023 |\n|:--|--:|--:|\n| Ferry | 1,200 | 950 |\n| **Tug**[1] | 40 | 35 |",
    "markdown without edges": "Boat | 2024 | 2023\n--- | --- | ---\nFerry | 1,200 | 950\nTug | 40 | 35",
    "pipes without a rule": "Boat | 2024 | 2023\nFerry | 1,200 | 950\nTug | 40 (1) | 35*",
    "header in the body": "| | | |\n|-|-|-|\n| Boat | 2024 | 2023 |\n| Ferry | 1,200 | 950 |\n| Tug | 40 | 35 |",
    "boxed": "+--+--+--+\n| Boat | 2024 | 2023 |\n+==+==+==+\n| Ferry | 1,200 | 950 |\n| Tug | 40 | 35 |\n+--+--+--+",
    "html": "<table><thead><tr><th>Boat</th><th>2024</th><th>2023</th></tr></thead>\n"
    "<tr><td>Ferry</td><td><b>1,200</b></td><td>950</td></tr>"
    "<tr><td>Tug</td><td>40<sup>a</sup></td><td>35</td></tr></table>",
    "html without end tags": "<TABLE><tr><td>Boat<td>2024<td>2023"
    "<tr><td>Ferry<td>1,200<td>950<tr><td>Tug<td>40<td>35</TABLE>",
    "tabs": "Boat\t2024\t2023\r\nFerry\t1,200\t950\r\nTug\t40\t35",
    "commas": 'Boat,2024,2023\nFerry,"1,200",950\n"Tug",40,35',
    "semicolons": "Boat;2024;2023\nFerry;1,200;950\nTug;40;35",
    "aligned": "Boat      2024   2023\n-----    -----   ----\nFerry    1,200    950\nTug         40     35",
    "leaders": "Boat         2024   2023\nFerry ..... 1,200    950\nTug .......... 40     35",
    "json rows": '[["Boat", "2024", "2023"], ["Ferry", "1,200", 950], ["Tug", 40, 35]]',
    "json objects": '[{"2024": "1,200", "Boat": "Ferry", "2023": 950}, {"Boat": "Tug", "2024": 40, "2023": 35}]',
    "json lines": '{"Boat": "Ferry", "2024": "1,200", "2023": 950}\n{"Boat": "Tug", "2024": 40, "2023": 35}',
}
NOT_TABLES = [
    "Rent was $1,200\nPower was $3,400\nWater was $1,100",
    "Ann has 5, Ben has 6\nCal has 7, Di has 8\nEd has 9, Flo has 2",
    "Dover, Kent\nMay 5, 2019\nJune 6, 2020",
    "It has four cranes.  5 are planned.\nIt also has two tugs.  3 are planned.",
    "1.\tBuy 5 ropes\n2.\tSell 6 nets",
    "\tIt has 4 cranes.\n\tIt has 2 tugs.",
    "Home | News | 24 hours\nIt has 4 cranes.",
    "Weight:   5 kg\nHeight:   3 m",
]


def only_table(text):
    (table,) = lay_out(text).tables
    return table


def texts(table):
    return [[cell.text.strip() for cell in row.cells] for row in table.rows]


@pytest.mark.parametrize("form", FLEET)
def test_every_form_gives_the_same_table(form):
    text = f"Trips by boat\n\n{FLEET[form]}\n\nThe port has 3 docks."
    layout = lay_out(text)
    (table,) = layout.tables
    assert [column.lower() for column in table.columns] == ["boat", "2024", "2023"]
    assert texts(table) == [["Ferry", "1,200", "950"], ["Tug", "40", "35"]]
    assert ([row.label for row in table.rows], table.label_columns) == (["Ferry", "Tug"], 1)
    assert table.caption == "Trips by boat"
    assert " ".join(layout.prose.split()) == "Trips by boat The port has 3 docks."
    assert all(cell.text.strip() in text[cell.start : cell.end] for row in table.rows for cell in row.cells)


@pytest.mark.parametrize("text", NOT_TABLES)
def test_prose_is_no_table(text):
    assert lay_out(text).tables == ()


def test_cells_are_those_of_a_markdown_parser():
    text = "| Part | Size |\n|---|---|\n| nut \\| bolt | 5 |\n| washer | 6 |\n| | 2 |\n| - | - |\nrivet | 7"
    cells = [token.content for token in MarkdownIt().enable("table").parse(text) if token.type == "inline"]
    assert [" ".join(cell.split()) for row in texts(only_table(text)) for cell in row] == cells[2:]


@pytest.mark.parametrize(
    "text",
    [
        "| | Sea | | Air | |\n|-|-|-|-|-|\n| | 2024 | 2023 | 2024 | 2023 |\n| Post | 1 | 2 | 3 | 4 |",
        "| | | Sea | | Air |\n|-|-|-|-|-|\n| | 2024 | 2023 | 2024 | 2023 |\n| Post | 1 | 2 | 3 | 4 |",
        "<table><tr><th rowspan=2><th colspan=2>Sea<th colspan='2'>Air<tr><th>2024<th>2023<th>2024<th>2023"
        "<tr><td>Post<td>1<td>2<td>3<td>4</table>",
        "              Sea            Air\n        2024   2023    2024   2023\nPost       1      2       3      4",
    ],
)
def test_headers_span_their_columns(text):
    table = only_table(text)
    assert table.columns == ("", "Sea / 2024", "Sea / 2023", "Air / 2024", "Air / 2023")
    assert texts(table) == [["Post", "1", "2", "3", "4"]]


def test_amounts_that_look_like_years_are_no_header():
    table = only_table("| | Tonnes | |\n|-|-|-|\n| Coal | 2000 | 1850 |\n| Ore | 70 | 60 |")
    assert [row.label for row in table.rows] == ["Coal", "Ore"]


def test_sections_and_totals():
    table = only_table(
        "| | 2024 |\n|-|-|\n| Costs: | |\n| Fuel | 5 |\n| Crew | 7 |\n| Total costs | 12 |\n| Tax | 1 |\n"
        "| Assets | |\n| Boats | 20 |\n| Sheds | 30 |\n| | 50 |"
    )
    assert [(row.section, row.label, row.is_total) for row in table.rows] == [
        ("Costs:", "Fuel", False),
        ("Costs:", "Crew", False),
        ("Costs:", "Total costs", True),
        ("", "Tax", False),
        ("Assets", "Boats", False),
        ("Assets", "Sheds", False),
        ("Assets", "", True),
    ]


def test_blank_leading_cells_are_filled_down():
    table = only_table("| Port | Year | Calls |\n|-|-|-|\n| Hull | 2023 | 5 |\n| | 2024 | 6 |\n| Rye | 2024 | 7 |")
    assert [row.label for row in table.rows] == ["Hull, 2023", "Hull, 2024", "Rye, 2024"]


def test_a_first_column_of_measures_names_no_row():
    assert only_table("Depth,Speed\n5,12\n9,14").label_columns == 0


def test_a_quoted_field_may_run_over_lines():
    table = only_table('Boat,Note,Trips\nFerry,"old,\nslow",5\nTug,new,6')
    assert texts(table) == [["Ferry", "old,\nslow", "5"], ["Tug", "new", "6"]]


def test_an_amount_that_spans_columns_stands_once():
    assert texts(only_table("<table><tr><th>Boat<th>A<th>B<tr><td>Tug<td colspan=2>40</table>")) == [["Tug", "", "40"]]


def test_each_table_has_its_own_note():
    table = "| | 2024 |\n|-|-|\n| Fuel | 5 |"
    text = f"Costs (in millions)\n\n{table}\n\nCrew\n\n{table}\n\n"
    text += f"# Next\n\nAll amounts are in thousands.\n\nRent\n\n{table}"
    assert [(table.caption, table.notes) for table in lay_out(text).tables] == [
        ("Costs (in millions)", "(in millions)"),
        ("Crew", ""),
        ("Rent", "amounts are in thousands"),
    ]


def test_a_note_with_its_own_figure_is_not_the_tables():
    assert only_table("Sales (in millions): $45\n\n| | 2024 |\n|-|-|\n| Boats | 5 |\n\nEnd.").notes == ""
