"""Units as written after a number, and their sizes."""

from difflib import get_close_matches
from fractions import Fraction
from functools import cache, lru_cache
from typing import TYPE_CHECKING

from solver.symbolic.language.cues import AFTER_A_LAPSE, AFTER_INCHES, ALSO_WORDS, BEFORE_INCHES, ENDS_A_UNIT
from solver.symbolic.language.numbers import ABBREVIATIONS, ARTICLES, SMALL
from solver.symbolic.language.unit_sizes import SIZES
from solver.symbolic.language.units import (
    CALENDAR,
    CLOCK,
    CURRENCIES,
    HUNDREDTHS,
    IMPERIAL,
    METRIC,
    OTHER,
    PLURALS,
    PREFIX_MISSPELLINGS,
    PREFIXED,
    PREFIXES,
    RATES,
    Row,
)
from solver.symbolic.language.wordlists import phrases, wordset
from solver.symbolic.reader.exact import ratio, tidy
from solver.symbolic.reading import Unit

if TYPE_CHECKING:
    from solver.symbolic.reader.cursor import Cursor

_POWERS_BEFORE = {"square": 2, "sq": 2, "cubic": 3, "cu": 3}
POWERS_AFTER = {"squared": 2, "cubed": 3, "sq": 2, "2": 2, "3": 3, "²": 2, "³": 3}
_SCALE_LETTERS = {"c": "degree_Celsius", "f": "degree_Fahrenheit", "k": "kelvin"}
TEMPERATURES = frozenset(_SCALE_LETTERS.values())
# Words that start so may be units that are not in the table: "sqkm", "kilomters".
_OPENINGS = ("sq", "kilo", "cent", "mil", "micro", "mega", "giga", "fahr", "hect")


class _Index:
    """Every spelling of every unit, built from the table."""

    def __init__(self) -> None:
        self.rows: dict[str, tuple[str, str]] = {}  # name -> definition, system
        self.spellings: dict[tuple[str, ...], str] = {}
        self.symbols: dict[str, str] = {}
        for row, prefixes in PREFIXED:
            self._add(row, "metric")
            for prefix, symbol in PREFIXES.items():
                self._add(_prefixed(row, prefix, symbol if symbol in prefixes.split() else None), "metric")
        systems = {"metric": METRIC, "imperial": IMPERIAL, "clock": CLOCK, "calendar": CALENDAR}
        for system, rows in systems.items():
            for row in rows:
                self._add(row, system)
        for row in OTHER:
            self._add(row, row.name)
        for code, (_, names) in CURRENCIES.items():
            self._spell(code, names)
            self.symbols |= {code: code, code.lower(): code} if code != "TRY" else {code: code}
        for name, (_, names) in HUNDREDTHS.items():
            self._spell(name, names)
        self.symbols |= {"$": "USD", "€": "EUR", "£": "GBP", "¥": "JPY"}
        self.any_case = self._unambiguous_symbols()
        self.openers = frozenset(spelling[0] for spelling in self.spellings if len(spelling) > 1)

    def _add(self, row: Row, system: str) -> None:
        self.rows[row.name] = (row.definition or row.name, system)
        self._spell(row.name, row.spellings)
        self.symbols |= dict.fromkeys(row.symbols.split(), row.name)

    def _spell(self, name: str, spellings: str) -> None:
        for words in phrases(spellings):
            self.spellings[words] = name
            if len(words[-1]) > 1:
                self.spellings[(*words[:-1], words[-1] + "s")] = name

    def _unambiguous_symbols(self) -> dict[str, str]:
        """The symbols that read in any case: "KM" and "kwh", but not "mw", which may be milli or mega."""
        meanings: dict[str, set[str]] = {}
        for symbol, name in self.symbols.items():
            meanings.setdefault(symbol.lower(), set()).add(name)
        words = wordset("in ins pm ah pa ma bar try ha um ac cal stone st bit mt au")
        return {s: names.pop() for s, names in meanings.items() if len(names) == 1 and len(s) > 1 and s not in words}


def _prefixed(row: Row, prefix: str, symbol: str | None) -> Row:
    written = (prefix, prefix + " ", PREFIX_MISSPELLINGS.get(prefix, prefix))
    spellings = [
        start + name.strip() for start in written for name in row.spellings.split(",") if len(name.strip()) > 2
    ]
    symbols = [symbol + base for base in row.symbols.split()] if symbol else []
    return Row(prefix + row.name, ",".join(spellings), " ".join(symbols), prefix + (row.definition or row.name))


INDEX = _Index()
# Most words after a number are no unit, and this set says so at once.
_FIRST_WORDS = frozenset(
    {spelling[0] for spelling in INDEX.spellings}
    | {symbol.lower() for symbol in INDEX.symbols}
    | {*_POWERS_BEFORE, *RATES, "c", "f"}
)


@cache
def named(name: str) -> Unit:
    """The unit or currency with a name from the table."""
    if name in CURRENCIES:
        return Unit(name, name)
    if name in HUNDREDTHS:
        return Unit(name, HUNDREDTHS[name][0], Fraction(1, 100))
    dimension, factor, offset = SIZES[name]
    return Unit(name, dimension, tidy(Fraction(factor)), tidy(Fraction(offset)), INDEX.rows[name][1])


def dimension_of(powers: dict[str, int]) -> str:
    return " ".join(base if power == 1 else f"{base}^{power}" for base, power in sorted(powers.items()) if power)


def _powers(unit: Unit) -> dict[str, int]:
    terms = (term.partition("^") for term in unit.dimension.split())
    return {base: int(power or 1) for base, _, power in terms}


@lru_cache(maxsize=1024)
def _raised(unit: Unit, exponent: int) -> Unit:
    dimension = dimension_of({base: power * exponent for base, power in _powers(unit).items()})
    return Unit(f"{unit.name}^{exponent}", dimension, unit.factor**exponent, 0, unit.system)


@lru_cache(maxsize=1024)
def rate(top: Unit, per: Unit) -> Unit:
    above, below = _powers(top), _powers(per)
    # Milligrams per kilogram must not become comparable with every other pure ratio.
    dimension = dimension_of({base: above.get(base, 0) - below.get(base, 0) for base in above | below})
    system = top.system if per.system in (top.system, "clock") else f"{top.system}/{per.system}"
    factor = ratio(top.factor, per.factor)
    return Unit(f"{top.name}/{per.name}", dimension or f"{top.dimension}_ratio", factor, 0, system, top, per)


def spelled(unit: Unit, plural: bool = True) -> str:
    """A unit's name for a person: "square feet", "degrees Celsius", "miles per hour"."""
    if unit.top and unit.per:
        return f"{spelled(unit.top, plural)} per {spelled(unit.per, False)}"
    name, _, power = unit.name.partition("^")
    words = name.split("_")
    head = 0 if words[0] == "degree" else -1
    if plural and name not in CURRENCIES and not name.startswith("parts") and name[-1] not in "szx":
        words[head] = PLURALS.get(words[head], words[head] + "s")
    return {"2": "square ", "3": "cubic "}.get(power, "") + " ".join(words)


def is_money(unit: Unit) -> bool:
    return unit.dimension in CURRENCIES


def may_be_unit(word: str) -> bool:
    return word in _FIRST_WORDS or word[-1:] in POWERS_AFTER or word.startswith(_OPENINGS)


def unit_at(c: "Cursor", i: int) -> tuple[Unit, int] | None:
    """Read the unit at token `i`, with its powers and denominators. Return it and the token after it."""
    found = _term(c, i) if may_be_unit(c.words[i].lower) else None
    if found is None:
        return None
    unit, j = found
    if unit.dimension == "time" or is_money(unit):
        return found
    for _ in range(2):
        if c.words[j].lower in ENDS_A_UNIT:
            break
        k = c.past(j, "-")
        link = c.words[k].lower
        if inverse := _inverse(c, c.past(j, "·")):
            unit, j = rate(unit, inverse[0]), inverse[1]
            continue
        if link in ("/", "per") and c.words[k + 1].lower == "100" and (below := _term(c, k + 2)):  # "l/100 km"
            hundred = below[0]._replace(name=f"100 {below[0].name}", factor=100 * below[0].factor)
            return rate(unit, hundred), below[1]
        if link not in ("/", "per") and link not in ARTICLES:
            break
        below = _term(c, c.past(k + 1, "-"))
        if below is None or is_money(below[0]) or (link in ARTICLES and c.words[below[1]].lower in AFTER_A_LAPSE):
            break
        unit, j = rate(unit, below[0]), below[1]
    return unit, j


def _inverse(c: "Cursor", i: int) -> tuple[Unit, int] | None:
    """Read the "s-1" or "s⁻²" of scientific writing."""
    base, _, power = c.words[i].text.partition("-")
    last = i + 1
    if not power and c.words[last].lower in ("-", "−", "⁻") and c.glued(last):
        power, last = c.words[last + 1].lower, last + 2
    exponent = 1 if power in ("1", "¹") else POWERS_AFTER.get(power)
    if exponent is None or base not in INDEX.symbols or is_money(unit := named(INDEX.symbols[base])):
        return None
    return (unit if exponent == 1 else _raised(unit, exponent)), last


def _term(c: "Cursor", i: int) -> tuple[Unit, int] | None:
    """Read one unit, with its power: "square feet", "sq. km", "sqkm", "m²", "cm3", "s^2"."""
    word = c.words[i]
    if word.lower in RATES:
        top, per = RATES.get(word.text) or RATES[word.lower]
        return rate(named(top), named(per)), i + 1
    if word.lower in _POWERS_BEFORE:
        found = _simple(c, c.past(c.past(i + 1, "."), "-"))
        return (
            (_raised(found[0], _POWERS_BEFORE[word.lower]), found[1])
            if found and found[0].dimension == "length"
            else None
        )
    found = _simple(c, i)
    if found is None:
        squared = word.lower[:2] == "sq"
        exponent = 2 if squared else POWERS_AFTER.get(word.lower[-1:])
        base = word.lower[2:] if squared else word.lower[:-1]
        name = INDEX.spellings.get((base,)) or INDEX.symbols.get(base)
        if exponent and name and (name == "second" or named(name).dimension == "length"):
            return _raised(named(name), exponent), i + 1
        return None
    unit, j = found
    k = c.past(j, "^")
    power = c.words[k].lower
    if power in POWERS_AFTER and (k > j or not power.isdecimal()) and unit.dimension in ("length", "time"):
        return _raised(unit, POWERS_AFTER[power]), k + 1
    return found


def _simple(c: "Cursor", i: int) -> tuple[Unit, int] | None:
    word = c.words[i]
    name, j = _longest_spelling(c, i) if word.lower in INDEX.openers else (None, i + 1)
    name = name or INDEX.symbols.get(word.text.replace("μ", "µ")) or INDEX.spellings.get((word.lower,))
    name = name or INDEX.any_case.get(word.lower) or _misspelled(word.lower)
    if name is None and word.text in ("C", "F") and (c.words[i + 1].is_punct or c.words[i + 1].is_stop):
        name = _SCALE_LETTERS[word.lower]
    if name is None or (j == i + 1 and not _reads_as_unit(c, i)):
        return None
    if name == "degree":
        k = c.past(j, ".") if word.lower == "deg" else j
        scale = _SCALE_LETTERS.get(c.words[k].lower) or INDEX.spellings.get((c.words[k].lower,))
        if scale in TEMPERATURES:
            name, j = scale, k + 1
    if word.lower in ABBREVIATIONS and c.words[j].lower == "." and c.words[j + 1].text[:1].islower():
        j += 1
    return named(name), j


@lru_cache(maxsize=1024)
def _misspelled(word: str) -> str | None:
    """The one unit that a long word misses by about a letter."""
    if len(word) < 9 or not word.startswith(_OPENINGS) or word.startswith("millennial"):
        return None
    close = get_close_matches(word, [spelling[0] for spelling in INDEX.spellings if len(spelling) == 1], 4, 0.9)
    names = {INDEX.spellings[(spelling,)] for spelling in close}
    return names.pop() if len(names) == 1 else None


def _longest_spelling(c: "Cursor", i: int) -> tuple[str | None, int]:
    words, j = (c.words[i].lower,), i + 1
    best: tuple[str | None, int] = None, j
    spelling: tuple[str, ...] = words
    for _ in range(2):
        j = c.past(c.past(j, ".") if spelling[-1] in ABBREVIATIONS else j, "-")
        spelling, j = (*spelling, c.words[j].lower), j + 1
        if spelling in INDEX.spellings:
            best = INDEX.spellings[spelling], j
    return best


def _reads_as_unit(c: "Cursor", i: int) -> bool:
    """Settle the unit words that are more often something else."""
    word, following = c.words[i], c.words[i + 1]
    if word.is_punct and word.lower in "$€£¥":  # the sign of "three $20 notes" belongs to the next number
        return not following.lower[:1].isdecimal()
    if word.lower == "s" and c.glued(i):  # "737s"
        return len(c.words[i - 1].lower) < 3 or not c.words[i - 1].lower.isdecimal()
    if len(word.lower) == 1 and following.lower == "-" and c.words[i + 2].is_plural:  # "5 t - shirts"
        return False
    if word.lower == "in":
        ends_clause = following.is_punct and following.lower not in "$£€\"'“#-"
        follows_unit = c.words[i - 1].lower in BEFORE_INCHES or c.words[i - 2].lower == "ft"
        return ends_clause or follows_unit or c.glued(i) or following.lower in AFTER_INCHES
    if word.lower == "stone" and following.lower in SMALL:  # "ten stone six"
        return True
    if word.text in ALSO_WORDS:
        return (
            following.is_punct or following.is_stop or following.lower.isdecimal() or (c.glued(i) and word.text != "B")
        )
    if word.lower == "fr":
        return following.lower == "."
    if word.lower == "second":  # "3 second graders"
        return not following.is_plural or c.words[i - 1].lower == "-"
    return word.lower != "pm"  # the afternoon, never picometers
