"""Generates claims about tables whose columns are years, from the wordings in data/templates.toml."""

import random
import re
import tomllib
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from solver.symbolic.facts.document import read_document
from solver.symbolic.facts.fact import Fact
from solver.symbolic.facts.index import index_of
from training.claims.corpus import OWN, Row, variants

SOURCE = "generated"
_CLAIMS_A_TABLE = 6
_SLOT = re.compile(r"<(\w+)>")
_ASIDE = re.compile(r"\([^)]*\)|[^A-Za-z ,&'/-]")
_SIGNS = {"USD": "$", "GBP": "£", "EUR": "€"}
_HEDGES = ("", "", "", "about ", "roughly ", "around ", "approximately ")

Cells = dict[str, float]  # by row letter and year letter, such as "ay"
# For each kind of claim: the cells that it needs, its value, and the usual mistakes.
_KINDS: dict[str, tuple[str, Callable[[Cells], float], list[Callable[[Cells], float]]]] = {
    "lookup": ("ay ax", lambda c: c["ay"], [lambda c: c["ax"], lambda c: c["ay"] * 1000, lambda c: c["ay"] / 1000]),
    "change": ("ay ax", lambda c: abs(c["ay"] - c["ax"]), [lambda c: c["ay"], lambda c: abs(c["by"] - c["bx"])]),
    "percent_change": (
        "ay ax",
        lambda c: 100 * abs(c["ay"] / c["ax"] - 1),
        [lambda c: 100 * abs(c["ax"] / c["ay"] - 1), lambda c: 100 * abs(c["by"] / c["bx"] - 1)],
    ),
    "share": (
        "ay ty",
        lambda c: 100 * c["ay"] / c["ty"],
        [lambda c: 100 * c["ax"] / c["tx"], lambda c: 100 * c["by"] / c["ty"]],
    ),
    "ratio": ("ay ty", lambda c: c["ty"] / c["ay"], [lambda c: c["tx"] / c["ax"]]),
    "gap": ("ay ty", lambda c: c["ty"] - c["ay"], [lambda c: c["ty"] + c["ay"], lambda c: c["tx"] - c["ax"]]),
    "sum_of_rows": ("ay by", lambda c: c["ay"] + c["by"], [lambda c: c["ax"] + c["bx"], lambda c: c["ay"]]),
    "sum_of_three_rows": ("ay by cy", lambda c: c["ay"] + c["by"] + c["cy"], [lambda c: c["ay"] + c["by"]]),
    "sum_of_years": (
        "ay ax",
        lambda c: c["ay"] + c["ax"],
        [lambda c: (c["ay"] + c["ax"]) / 2, lambda c: c["by"] + c["bx"]],
    ),
    "sum_of_three_years": ("ay ax aw", lambda c: c["ay"] + c["ax"] + c["aw"], [lambda c: c["ay"] + c["ax"]]),
    "average": (
        "ay ax",
        lambda c: (c["ay"] + c["ax"]) / 2,
        [lambda c: c["ay"] + c["ax"], lambda c: (c["by"] + c["bx"]) / 2],
    ),
    "average_of_three": ("ay ax aw", lambda c: (c["ay"] + c["ax"] + c["aw"]) / 3, [lambda c: (c["ay"] + c["ax"]) / 2]),
    "comparison": ("ay ax", lambda _: 1, []),
}


class Line(NamedTuple):
    """A table's row: its name, and its amount in each year."""

    name: str
    cells: dict[int, Fact]


def generated_rows(rows: Iterable[Row], seed: int) -> Iterator[Row]:
    """Claims about each distinct table among the evidence of these rows, in the group of that evidence."""
    templates = tomllib.loads((OWN / "templates.toml").read_text(encoding="utf-8"))
    kinds = [kind for kind in _KINDS for _ in templates[kind]]
    chance = random.Random(seed)
    for passages, group in {row.pair.passages: row.group for row in rows}.items():
        lines = _lines(passages)
        for kind in chance.sample(kinds, _CLAIMS_A_TABLE) if len(lines) > 1 else ():
            if made := _claim(kind, lines, templates, chance):
                found = list(variants(SOURCE, group, passages, f"e {made[0]}"))
                if len(found) > 1 and found[0].truth is None:
                    yield from (found[0]._replace(cells=made[1]), chance.choice(found[1:]))


def _lines(passages: tuple[str, ...]) -> list[Line]:
    """The rows that have one plain amount for each of several years, and a name that no other row has."""
    index, lines = index_of(read_document(passages)), []
    for piece, places in index.in_piece.items():
        table, facts = index.pieces[piece].table, [index.facts[at] for at in places]
        facts = [f for f in facts if len(f.period) == 1 and f.mention.kind in ("money", "number") and f.role == "level"]
        cells = {min(fact.period): fact for fact in facts}
        if table and len(cells) == len(facts) > 1 and all(fact.mention.value for fact in facts):
            name = " ".join(_ASIDE.sub(" ", table.rows[index.pieces[piece].row].label).split()).strip(" ,-").lower()
            if 0 < len(name.split()) <= 9 and len({(fact.mention.value or 0) > 0 for fact in facts}) == 1:
                lines.append(Line(name, cells))
    names = [line.name for line in lines]
    return [line for line in lines if names.count(line.name) == 1]


def _claim(kind: str, lines: list[Line], templates: dict, chance: random.Random) -> tuple[str, frozenset[str]] | None:
    """A line in the format of our own files, and the cells that it uses."""
    chosen = dict(zip("abc", chance.sample(lines, min(3, len(lines))), strict=False))
    years = sorted(chosen["a"].cells, reverse=True)
    years = years[1:] if len(years) > 2 and "three" not in kind and chance.random() < 0.3 else years
    size = lambda line: float(line.cells[years[0]].mention.value or 0) if years[0] in line.cells else 0  # noqa: E731
    if larger := [line for line in lines if size(line) > size(chosen["a"]) > 0]:
        chosen["t"] = chance.choice([line for line in larger if "total" in line.name] or [max(larger, key=size)])
    facts = {
        r + y: line.cells[year]
        for r, line in chosen.items()
        for y, year in zip("yxw", years, strict=False)
        if year in line.cells
    }
    needed, formula, mistakes = _KINDS[kind]
    if not facts.keys() >= set(needed.split()) or years[0] - years[1] != 1:
        return None
    used = [facts[name] for name in needed.split()]
    if len({(fact.mention.value or 0) > 0 for fact in used}) > 1 or used[0].mention.value == used[1].mention.value:
        return None
    cells = {name: abs(float(fact.mention.value or 0)) for name, fact in facts.items()}
    unit = facts["ay"].mention.unit
    style = {"percent_change": "%", "share": "%", "ratio": " times"}.get(kind) or _SIGNS.get(
        unit.name if unit else "", ""
    )
    value, hedge = formula(cells), chance.choice(_HEDGES)
    wrong = [found for mistake in mistakes if (found := _tried(mistake, cells))] + [
        value * chance.choice((0.85, 0.92, 1.1, 1.2))
    ]
    wrong = [found for found in wrong if abs(found / value - 1) > (0.14 if hedge else 0.03)]
    write = _writer(style, hedge, chance)
    slots = {letter: _shortened(line.name, lines, chance) for letter, line in chosen.items()}
    slots |= {letter: str(year) for letter, year in zip("yxw", years, strict=False)}
    slots["v"] = "{" + "|".join(dict.fromkeys(map(write, [value, *wrong, *wrong[:1]]))) + "}" if wrong else write(value)
    plain = _writer(_SIGNS.get(unit.name if unit else "", ""), "", chance)
    slots |= {"p": plain(cells.get("ax", 0)), "l": plain(cells["ay"])}
    for slot, pairs in templates["directions"].items():
        slots[slot] = "{" + "|".join(chance.choice(pairs)[:: 1 if cells["ay"] > cells.get("ax", 0) else -1]) + "}"
    template = chance.choice(templates[kind])
    if "<x>" not in template and "<w>" not in template and chance.random() < 0.25:
        slots["y"] = f"{{{years[0]}|?{max(chosen['a'].cells) + chance.choice((1, 2))}}}"
    text = _SLOT.sub(lambda found: slots[found[1]], template)
    return text[0].upper() + text[1:], frozenset(str(float((fact.mention.value or 0) / fact.scale)) for fact in used)


def _tried(formula: Callable[[Cells], float], cells: Cells) -> float | None:
    try:
        return formula(cells)
    except KeyError:
        return None


def _writer(style: str, hedge: str, chance: random.Random) -> Callable[[float], str]:
    decimals, is_rescaled = chance.choice((1, 1, 2)), chance.random() < 0.85

    def write(value: float) -> str:
        if style in ("%", " times"):
            return f"{hedge}{value:.{0 if hedge and value > 15 else 1}f}{style}"
        for scale, word in ((1e9, "billion"), (1e6, "million")) if is_rescaled else ():
            if value >= scale:
                return f"{hedge}{style}{value / scale:,.{decimals if value < 100 * scale else 0}f} {word}"
        return f"{hedge}{style}{value:,.2f}".removesuffix(".00")

    return write


def _shortened(name: str, lines: list[Line], chance: random.Random) -> str:
    """People seldom quote a long label whole. Leave a word out, if the rest still names one row."""
    words = name.split()
    if len(words) > 2 and chance.random() < 0.5:
        del words[chance.randrange(len(words))]
    return " ".join(words) if sum(set(words) <= set(line.name.split()) for line in lines) == 1 else name
