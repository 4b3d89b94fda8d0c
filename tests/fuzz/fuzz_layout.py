"""Fuzzing of the layout and of cells' figures: `python tests/fuzz/fuzz_layout.py [CPU_SECONDS] [SEED]`.

Random bytes would seldom make a table, so well-formed texts are cut, spliced and sprinkled with markup.
"""

import random
import sys
import time
from contextlib import suppress

from solver.errors import LimitError
from solver.symbolic.facts.cells import cell_figures
from solver.symbolic.facts.scales import scaled_mentions
from solver.symbolic.layout import lay_out
from solver.symbolic.layout.assembly import assemble
from solver.symbolic.reader import read
from solver.symbolic.reading import BREAK

SEEDS = [
    "Mill (USD in millions, except per share)\n\n| | Year | |\n|---|--:|--:|\n| | 2024 | 2023 |\n| Costs: | | |\n"
    "| Fuel (1) | $ 1,200 | (84) |\n| | percent | |\n| EPS | 3.11 | — |\n| Total | **5**% | n/a |\n\nNote: in £'000.",
    "<table><caption>Fleet</caption><thead><tr><th rowspan=2>Boat<th colspan='2'>Trips<tr><th>A<th>B</thead>\n"
    "<tr><td>Tug<sup>1</sup></td><td>$</td><td>(40</td><td>)</td></tr></table><!-- 5 --><p>It has 5&nbsp;km.</p>",
    'Boat,Unit,2024\n"Gull, ""old""",kg,"1,200"\nTern,"a\nb",3.5',
    "Boat;2024;2023\nGull;1,5;2\nTern;3;4",
    "\t2024\t2023\nGull\t5\t6\nCosts\nTern\t7\t(8)",
    "              Sea\nBoat      2024   2023\n-----   ------   ----\n"
    "Gull ..... $  1,200    950\nTern               35",
    '{"name": "A \\"b\\" \\u00e9\\ud83d\\ude00", "unit": "kg", "rows": [{"id": "x", "value": 1e3},'
    ' {"id": "y", "value": -2.5}],'
    ' "text": "It has 5 rooms and 6 beds,\\n\\n| a | b |\\n|-|-|\\n| c | 7 |",'
    ' "grid": [["a", "b"], ["c", 2]]}',
    "{'price_usd': 3.99, 'open': True, 'tags': [None, 'it\\'s']}\n{'price_usd': 4, 'open': False, 'tags': []}",
    "# Port\n\nResults:\n1. **Sales:** $**5**m [1][2].\n   - six[4] or _7_ (Ames et al., 2019)\n> `8`\n```\nx = 9\n```",
    "According to passage 2, it is 5 km long ([a](https://example.org/1)), #1e90ff, 3f2a9c1.",
    "Amounts are in thousands of dollars. Rent (in millions): $4,500\nLoss: (8)\nWeight (kg): 5",
    "The pier is 5 km long, and cost $40 in 1990.",
]
PIECES = [
    *"|\n\r\t,;:\"'\\*_`~<>[](){}#&-–—$%. 0159aeK\u200b\u00ad\u2029\u2028\x00\x0c\x85\ud800²½٣İß",
    *[
        "\n\n",
        "    ",
        "**",
        "~~",
        "|---|",
        "<td>",
        "</td>",
        "<tr>",
        "<table>",
        "</table>",
        "<td colspan=99 rowspan=99>",
    ],
    *["<![", "<!--", "<br>", "<sup>", "&#10;", "&#x2029;", "&#0;", "\\n", "\\u2029", "\\x", '{"a":', "[[", "](", "[1]"],
    *["000", "1e999", "9" * 120, "2024", "(in millions)", "Total", "passage 2", "per share", "http://", "- ", "1. "],
]


def mutated(rng):
    text = "\n".join(rng.choices(SEEDS, k=rng.choice([1, 1, 1, 2, 3])))
    for _ in range(rng.choice([1, 2, 4, 8, 16])):
        start = rng.randrange(len(text) + 1)
        end = start + rng.choice([0, 0, 0, 1, 1, 3, 10, 40, 1000])
        other = rng.choice(SEEDS)
        first = rng.randrange(len(other))
        piece = rng.choice(["", rng.choice(PIECES), rng.choice(PIECES), other[first : first + 30], text[start:end] * 2])
        text = text[:start] + piece + text[end:]
    return text


def check_layout(text):
    """Any text keeps its length, and every block, cell and figure lies where its offsets say."""
    layout = lay_out(text)
    assert len(layout.prose) == len(text)
    if layout.prose is text:
        assert assemble(text).prose.split() == text.split(), "the fast path missed some markup"
    is_verbatim = not any(sign in text for sign in ("&", "\\", "<sup", "<SUP"))  # those stand for other characters
    if is_verbatim:
        _check_characters(layout, text, layout.prose, 0)
    done = 0
    for i, block in enumerate(layout.blocks):
        assert done <= block.start <= block.end <= len(text) and -1 <= block.parent < i
        assert not layout.prose[done : block.start].strip() and BREAK not in layout.prose[block.start : block.end]
        assert i == 0 or BREAK in layout.prose[done : block.start]
        done = block.end
    assert not layout.prose[done:].strip()
    with suppress(LimitError):
        for table in layout.tables:
            _check_table(layout, text, table, is_verbatim)
        for mention, _, _ in scaled_mentions(read(layout.prose)).values():
            assert mention.text == layout.prose[mention.start : mention.end]


def _check_characters(layout, text, shown, offset):
    for i, character in enumerate(shown, offset):
        assert character.isspace() or text[slice(*layout.as_sent(i, i + 1))] == character


def _check_table(layout, text, table, is_verbatim):
    assert table.rows and 0 <= table.start < table.end <= len(text) and table.label_columns < len(table.columns)
    for row in table.rows:
        assert len(row.cells) == len(table.columns) and len(row.units) in (0, len(row.cells))
        for cell in row.cells:
            assert table.start <= cell.start <= cell.end <= table.end and len(cell.text) == cell.end - cell.start
            assert not layout.prose[cell.start : cell.end].strip(), "a figure would be read twice"
            if is_verbatim:
                _check_characters(layout, text, cell.text, cell.start)
    for row, column, mention, _, _ in cell_figures(table, len(text) % 5 == 0, 1.0):
        assert mention.text == table.rows[row].cells[column].text[mention.start : mention.end] != ""
        assert None in mention.interval[:2] or mention.interval.low <= mention.interval.high


def check(text):
    try:
        check_layout(text)
    except Exception as error:
        error.add_note(f"on {text!a}")
        raise


if __name__ == "__main__":
    seconds, seed = [*map(int, sys.argv[1:]), *(180, 0)[len(sys.argv) - 1 :]]
    generator, count = random.Random(seed), 0
    while time.process_time() < seconds:
        check(mutated(generator))
        count += 1
    print(f"{count:,} inputs, no failure")
