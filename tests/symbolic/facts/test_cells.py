"""A cell's figure, with the scale and unit that its table gives it."""

import json
from fractions import Fraction

import pytest

from solver.symbolic.facts.cells import cell_figures
from solver.symbolic.layout import lay_out
from solver.symbolic.reader import read
from solver.symbolic.reader.exact import show


def figures(text, decimal_comma=False):
    (table,) = lay_out(text).tables
    return [f for f in cell_figures(table, decimal_comma, 1.0) if f.column >= table.label_columns]


def values(text):
    return [
        f"{show(f.mention.value)} {f.mention.unit.name if f.mention.unit else f.mention.kind}" for f in figures(text)
    ]


def table(*rows, above="", below=""):
    lines = [f"| {row} |" for row in rows]
    return "\n".join([above, "", lines[0], "|---|---|", *lines[1:], "", below])


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (table(" | 2024", "Sales | 2,700", above="Mill (USD in millions)"), "2,700,000,000 USD"),
        (table("£'000 | 2024", "Sales | 2,700"), "2,700,000 GBP"),
        (table(" | 2024", " | €m", "Sales | 2.7"), "2,700,000 EUR"),
        (table(" | 2024", " | US$’000", "Sales | 27"), "27,000 USD"),
        (table(" | ", " | 2024 €m", "Sales | 27"), "27,000,000 EUR"),
        (table(" | 2024", "(In thousands) | ", "Rent | x", "Trade: | ", "Sales | 27"), "27,000 number"),
        (table(" | 2024", "Sales | 27", below="Expressed in US $000's."), "27,000 USD"),
        (table(" | RMB’Million", "Sales | 27"), "27,000,000 CNY"),
        (table(" | Viewers (millions)", "Pilot | 2.7"), "2,700,000 number"),
        (table(" | 2024", "Sales ($bn) | 2.7"), "2,700,000,000 USD"),
        (table(" | 2024", "Sales (000s): | ", "Nets | 27"), "27,000 number"),
        (table(" | 2024", "Sales | $27", below="Trade was brisk.\n\nAmounts are in thousands."), "27,000 USD"),
        (table(" | 2024", "Sales | $2.7 billion", above="(in millions)"), "2,700,000,000 USD"),
        (table(" | 2024", "Sales | 27", above="It is sold in millions of shops"), "27 number"),
        (table(" | 2024", "Sales | 27", above="Firms worth over $5 million"), "27 number"),
        (table(" | Height (m)", "Mast | 27"), "27 meter"),
        (table(" | 2024", "Crew member(s) | 27"), "27 number"),
        (table(" | Dose (mg/kg)", "Dogs | 2"), "2 milligram/kilogram"),
        (table(" | Share (%)", "Nets | 27"), "27 percent"),
        (table(" | 2024", "Dividend (cents per share) | 27", above="($m)"), "27 cent"),
        (table("Boat | Year built", "Gull | 1998"), "1,998 year"),
        (table("Boat | Cost per year", "Gull | 1998"), "1,998 number"),
        (table(" | 2024", "Loss | (84)"), "-84 number"),
        (table(" | 2024", "Loss | $ (0.34)"), "-0.34 USD"),
        (table(" | 2024", "Loss | (3)%"), "-3 percent"),
        (table(" | 2024", "Loss | (1,998) (2)"), "-1,998 number"),
        (table(" | 2024", "Loss | -27 ( 27 )"), "-27 number"),
        (table(" | 2024", "Sales | 27†"), "27 number"),
        (table(" | 2024", "Sales | 27²"), "27 number"),
        ("<table><tr><td><td colspan=3>2024<tr><td>Loss<td>$<td>(84<td>)</table>", "-84 USD"),
        ("Item,Unit,2024\nRope,kg,27", "27 kilogram"),
        ('{"delivery_fee_usd": 3.99}', "3.99 USD"),
        ('{"weightKg": 27}', "27 kilogram"),
        ('{"revenue_usd_millions": 27}', "27,000,000 USD"),
        ('{"growth_pct": 27}', "27 percent"),
        ('{"depth": {"value": 27, "unit": "m"}}', "27 meter"),
        ('{"founded": 1998}', "1,998 year"),
    ],
)
def test_one_figure(text, expected):
    assert values(text) == [expected]


def test_what_a_scale_leaves_alone():
    rows = ["Sales | $ 8,412", "Costs | 4,188", "Margin | 12.5%", "Growth (%) | 4", "Employees | 950"]
    rows += ["Earnings per share | 3.11", "Shares outstanding | 400", "Per share: | ", "Basic | 3.20", "Assets | 90"]
    assert values(table(" | 2024", *rows, above="(In millions, except per-share amounts)")) == [
        "8,412,000,000 USD",
        "4,188,000,000 USD",
        "12.5 percent",
        "4 percent",
        "950 number",
        "3.11 USD",
        "400,000,000 number",
        "3.2 USD",
        "90,000,000 USD",
    ]


@pytest.mark.parametrize(
    ("note", "expected"),
    [
        ("(in millions, except share and per share data)", ["5,000,000 USD", "400 number"]),
        ("(dollars in millions)", ["5,000,000 USD", "400 number"]),
        ("(dollars in millions, shares in thousands)", ["5,000,000 USD", "400,000 number"]),
        ("(shares in thousands)", ["5 USD", "400,000 number"]),
    ],
)
def test_shares_have_their_own_scale(note, expected):
    assert values(table(" | 2024", "Sales | $5", "Shares outstanding | 400", above=note)) == expected


def test_a_row_of_units_holds_until_the_next():
    text = table(" | Men | Women", " | percent | ", "Crew | 60 | 40", " | thousands | ", "Crew | 3 | 2")
    assert values(text) == ["60 percent", "40 percent", "3,000 number", "2,000 number"]


def test_a_sign_does_not_carry_down_a_list_of_features():
    assert values(table(" | Basic", "Price | $19", "Seats | 3")) == ["19 USD", "3 number"]


def test_a_currency_field_speaks_only_of_money():
    assert values(json.dumps({"currency": "EUR", "price": 8, "boxes": 3})) == ["8 EUR", "3 number"]


def test_a_dash_is_zero_only_among_amounts():
    assert values(table(" | Trips | Skipper", "Gull | — | —", "Tern | 5 | Ann", "Auk | n/a | Bo")) == [
        "0 number",
        "5 number",
    ]


def test_a_scaled_figure_is_rounded_to_its_last_place():
    whole, decimal = figures(table(" | 2024", "Sales | 2,700", "Costs | 2.75", above="(in millions)"))
    assert (whole.mention.step, whole.mention.text, whole.scale, whole.scale_words) == (
        10**6,
        "2,700",
        10**6,
        "in millions",
    )
    assert decimal.mention.step == 10**4


@pytest.mark.parametrize("written", ["0", "7", "-12", "1,200", "1234567", "0.50", "-3.125", "12,345.60"])
def test_bare_numbers_are_what_the_reader_would_find(written):
    ((_, _, fast, _, _),), (slow,) = figures(table(" | A", f"Nets | {written}")), read(written).mentions
    fields = ("kind", "value", "interval", "step", "start", "end", "text")
    assert [getattr(fast, field) for field in fields] == [getattr(slow, field) for field in fields]


def test_decimal_comma_holds_in_cells_but_not_for_json_numbers():
    assert figures(table(" | A", "Nets | 1,200"), decimal_comma=True)[0].mention.value == Fraction(6, 5)
    assert figures('{"nets": 1.200}', decimal_comma=True)[0].mention.value == Fraction(6, 5)


def labelled(text):
    (found,) = lay_out(text).tables
    return [(found.rows[f.row].label, found.columns[f.column].split(" / ")[-1], f.mention.value) for f in figures(text)]


@pytest.mark.parametrize(
    "saved",
    [
        "farm,sheep,change\nAsk,15200,4.25\n\nBru,3400,-3.5",
        "farm\tsheep\tchange\nAsk\t15200\t4.25\n  \n\nBru\t3400\t-3.5",
        "Autumn count,,\n,,\nfarm,sheep,change\nAsk,15200,4.25\nBru,3400,-3.5",
        ",Flock,\nfarm,sheep,change\nAsk,15200,4.25\nBru,3400,-3.5",
        'farm\tsheep\tchange\n"Ask\n"\t15200\t4.25\nBru\t3400\t-3.5',
        "farm,sheep,change\nAsk,15200,4.25\nBru,3400,3.5-",
        "farm;sheep;change\nAsk;15.200;4,25\nBru;3.400;-3,5",
        "farm;sheep;change\nAsk;15.200;4,25\nBru;3.400,0;3,5-",
        "farm\tsheep\tchange\nAsk\t１５，２００\t４．２５\nBru\t3400\t-3.5",
        "\x1b[1;32m| farm | sheep | change |\x1b[0m\n|---|---|---|\n| Ask | 15200 | 4.25 |\n| Bru | 3400 | -3.5 |",
        "farm,sheep,change\nAsk,15200,4.25\nBru,3400,-\x1b[31m3.5\x1b[0m",
    ],
)
def test_a_table_as_people_save_it_gives_the_clean_ones_figures(saved):
    assert labelled(saved) == [
        ("Ask", "sheep", 15200),
        ("Ask", "change", 4.25),
        ("Bru", "sheep", 3400),
        ("Bru", "change", -3.5),
    ]


def test_a_header_after_a_blank_line_starts_another_table():
    tables = lay_out("farm,sheep\nAsk,15\nBru,34\n\nmill,sacks\nOre,7\nPye,9").tables
    assert [found.columns for found in tables] == [("farm", "sheep"), ("mill", "sacks")]


@pytest.mark.parametrize("other", ["15,200", "4.25"])
def test_lists_of_small_numbers_do_not_make_decimal_commas(other):
    text = table("act | weeks | score", "Ask | 1,2 | 1.250", f"Bru | 3,4 | {other}")
    assert labelled(text)[1] == ("Ask", "score", 1.25)


def test_an_open_period_is_not_negative():
    assert labelled(table("chair | term", "Ask | 12", "Bru | 2019-"))[1] == ("Bru", "term", 2019)
