"""JSON as tables: an array of like objects is a table, and other values are a record with one row for each."""

import json
import re
from collections.abc import Collection, Iterator
from functools import lru_cache
from typing import NamedTuple

from solver.symbolic.language.layout import CURRENCY_KEYS, MONEY_KEYS, TITLE_KEYS, UNIT_KEYS, VALUE_KEYS
from solver.symbolic.layout.blocks import Cell, Row, Table
from solver.symbolic.layout.contents import TEXT, TIME, holds, names_a_total
from solver.symbolic.layout.inline import GONE
from solver.symbolic.layout.json_syntax import Node, json_values
from solver.symbolic.layout.notes import is_unit_note
from solver.symbolic.layout.page import Grid, Page, words_of
from solver.symbolic.layout.tables import LONGEST_LABEL, shape

_DEEPEST_PATH = 6  # keys in a label: the innermost say what a value is
_FEWEST_WORDS_OF_PROSE = 12
_ESCAPE = re.compile(r"\\u[dD][89abAB]\w\w\\u[dD][c-fC-F][\da-fA-F]{2}|\\u[\da-fA-F]{4}|\\x[\da-fA-F]{2}|\\.")
_WORD_BREAK = re.compile(r"_+|(?<=[a-z])(?=[A-Z]|\d{4})|(?<=[A-Z])(?=[A-Z][a-z]{2})")

Path = tuple[str, ...]
Leaves = list[tuple[Path, Node]]


class Units(NamedTuple):
    """What an object's "unit" and "currency" fields say, of it and of the objects in it."""

    unit: str = ""
    currency: str = ""

    def of(self, key: str, path: Path = ()) -> str:
        """They speak of prices and values, and not of an id or a count beside those."""
        if not (self.unit or self.currency):
            return ""
        words = (key if key and not key.isdecimal() else " ".join(path[-2:])).split()
        is_money = not MONEY_KEYS.isdisjoint(words) and (words[-1] in MONEY_KEYS or words[0] != "total")
        if is_money and (self.currency or is_unit_note(self.unit)):
            return f"{self.currency} {self.unit}".strip()
        return "" if VALUE_KEYS.isdisjoint(words) else self.unit


class JsonTables:
    """The tables of all JSON in a text, the stretches that it covers, and its long strings, which are prose."""

    def __init__(self, page: Page) -> None:
        self.page = page
        self.tables: list[Table] = []
        self.extents: list[tuple[int, int]] = []
        self.strings: list[Cell] = []
        for root in self._roots():
            self.extents.append((root.start, root.end))
            self._add(root)

    def _roots(self) -> Iterator[Node]:
        """Objects with only space or a comma between them (JSON lines) are one array."""
        runs: list[list[Node]] = []
        for node in json_values(self.page.text):
            between = self.page.text[runs[-1][-1].end : node.start] if runs else "start"
            if between.strip() in ("", ",") and node.kind == runs[-1][-1].kind == "{":
                runs[-1].append(node)
            else:
                runs.append([node])
        return (run[0] if len(run) == 1 else Node("[", run[0].start, run[-1].end, "", run) for run in runs)

    def _add(self, root: Node) -> None:
        title = self._title(root)
        rows = []
        stack: list[tuple[Path, Node, Units]] = [((), root, Units())]
        while stack:
            path, node, units = stack.pop()
            if node.kind == "scalar":
                cell, key = self._cell(node), key_words(node.key)
                if cell.text.strip():
                    rows.append(Row((cell,), " ".join(path), "", names_a_total(key), (units.of(key, path),)))
            elif table := self._table(node, units):
                self.tables.append(table._replace(caption=" / ".join(filter(None, [title, " ".join(path)]))))
            else:
                units = self._units(node, units)
                stack += [(self._path(path, node, child), child, units) for child in reversed(node.children)]
        if rows:
            self.tables.append(Table("record", root.start, root.end, ("",), tuple(rows), 0, title))

    def _path(self, path: Path, parent: Node, child: Node) -> Path:
        step = key_words(child.key) if parent.kind == "{" else self._title(child)
        return (*path, step)[-_DEEPEST_PATH:] if step else path

    def _title(self, node: Node) -> str:
        return self._field(node, TITLE_KEYS)

    def _units(self, node: Node, outer: Units) -> Units:
        return Units(self._field(node, UNIT_KEYS) or outer.unit, self._field(node, CURRENCY_KEYS) or outer.currency)

    def _field(self, node: Node, keys: Collection[str]) -> str:
        """The first string of an object whose key ends in one of these words."""
        for child in node.children if node.kind == "{" else ():
            if self._is_string(child) and key_words(child.key).rpartition(" ")[2] in keys:
                written = self.page.text[child.start + 1 : child.end - 1]
                return words_of(_unescaped(written).replace(GONE, ""))[:LONGEST_LABEL]
        return ""

    def _is_string(self, node: Node) -> bool:
        return self.page.text[node.start] in "\"'"

    def _cell(self, node: Node) -> Cell:
        if not self._is_string(node):
            return Cell(self.page.text[node.start : node.end], node.start, node.end, is_literal=True)
        start, end = node.start + 1, node.end - 1
        written = _unescaped(self.page.text[start:end])
        if len(written.split(maxsplit=_FEWEST_WORDS_OF_PROSE)) >= _FEWEST_WORDS_OF_PROSE or "<table" in written:
            self.strings.append(Cell(written, start, end))
            return Cell("", start, start)
        return self.page.cell(start, end, written)

    def _table(self, node: Node, units: Units) -> Table | None:
        items = node.children
        if node.kind != "[" or len(items) < 2 or len({item.kind for item in items}) > 1:
            return None
        if items[0].kind == "[":
            return self._rows_of_values(node)
        members = [_members(item) for item in items] if items[0].kind == "{" else []
        if not members or not all(members):
            return None
        columns = list(dict.fromkeys(path for leaves in members for path, _ in leaves))
        are_alike = len(columns) * len(items) <= 2 * sum(map(len, members))
        if not are_alike or any(len(dict(leaves)) < len(leaves) for leaves in members):
            return None
        rows = []
        for item, leaves in zip(items, members, strict=True):
            cells = {path: self._cell(leaf) for path, leaf in leaves}
            rows.append([cells.get(path) or Cell("", item.start, item.start) for path in columns])
        return _of_objects(
            node, [" ".join(path) for path in columns], rows, [self._units(item, units) for item in items]
        )

    def _rows_of_values(self, node: Node) -> Table | None:
        rows = [item.children for item in node.children]
        if len({len(row) for row in rows}) > 1 or not rows[0] or any(v.kind != "scalar" for row in rows for v in row):
            return None
        return shape(Grid(node.start, node.end, [[self._cell(value) for value in row] for row in rows], 0))


def _members(item: Node) -> Leaves:
    """An object's values with their paths, or none if it holds arrays or is deep, and so is no row of a table."""
    leaves: Leaves = []
    stack: Leaves = [((), item)]
    while stack:
        path, node = stack.pop()
        if node.kind == "scalar":
            leaves.append((path, node))
        elif (node.kind == "[" and node.children) or len(path) > 2:
            return []
        else:
            stack += [((*path, key_words(child.key)), child) for child in reversed(node.children)]
    return leaves


def _of_objects(node: Node, columns: list[str], rows: list[list[Cell]], units: list[Units]) -> Table:
    """Keys have no order, so the columns that name a row are brought to the front."""
    naming = [c for c, header in enumerate(columns) if _names_rows(header, [row[c] for row in rows])]
    naming.sort(key=lambda c: columns[c].rpartition(" ")[2] not in TITLE_KEYS)
    naming = naming[: min(2, len(columns) - 1)]
    order = naming + [c for c in range(len(columns)) if c not in naming]
    body = []
    for row, said in zip(rows, units, strict=True):
        label = ", ".join(filter(None, (words_of(row[c].text) for c in naming)))
        in_order = tuple(said.of(columns[c]) for c in order) if any(said) else ()
        body.append(Row(tuple(row[c] for c in order), label, "", names_a_total(label), in_order))
    return Table("table", node.start, node.end, tuple(columns[c] for c in order), tuple(body), len(naming))


def _names_rows(header: str, cells: list[Cell]) -> bool:
    if header in UNIT_KEYS or header in CURRENCY_KEYS:
        return False
    texts = [cell.text for cell in cells if cell.text.lower() not in ("true", "false")]
    is_dated = "year" in header.split() or not all(text.isdecimal() for text in texts)
    kinds = (TEXT, TIME) if is_dated else (TEXT,)
    return sum(holds(text) in kinds for text in texts) * 2 > len(cells)


@lru_cache(maxsize=4096)
def key_words(key: str) -> str:
    """A key in plain words: "deliveryFee" and "delivery_fee" are "delivery fee"."""
    written = _unescaped(key.strip("\"'")[:LONGEST_LABEL]).replace(GONE, "")
    return words_of(_WORD_BREAK.sub(" ", written)).lower()


def _unescaped(written: str) -> str:
    """A string's characters, at the length that they are written with."""
    return _ESCAPE.sub(_character, written) if "\\" in written else written


def _character(escape: re.Match[str]) -> str:
    try:
        character = json.loads('"' + escape[0].replace("\\x", "\\u00") + '"')
    except ValueError:  # Python's \', or no escape at all
        character = escape[0][1:]
    if character.isspace():  # the padding goes first, so that it indents no line
        return str(character).rjust(len(escape[0]))
    return str(character).ljust(len(escape[0]), GONE)
