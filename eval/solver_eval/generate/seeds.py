"""The sentences and templates that pairs are built from, and the checks that keep their labels true."""

import re
from collections.abc import Callable
from importlib.resources import files
from importlib.resources.abc import Traversable
from typing import NamedTuple, TypeVar

from solver.errors import InputError
from solver.files.jsontext import from_json
from solver_eval.generate.units import BY_SPELLING, Unit
from solver_eval.numerals import DIGITS

OWN_SENTENCES = files("solver_eval") / "data" / "sentences.txt"
OWN_TEMPLATES = files("solver_eval") / "data" / "templates.jsonl"
OPERATIONS = ("+", "-", "*", "/")
COMPARISONS = (">", "<")
NEUTRAL = "neutral"

_SLOT = re.compile(r"\{([abc])\}")
_MARKED = re.compile(rf"\{{{DIGITS}\}}")
_UNMARKED = re.compile(rf"(?<!\w){DIGITS}")
# "km per hour" and "m/s" are not lengths.
_UNIT = re.compile(rf" ({'|'.join(sorted(BY_SPELLING, key=len, reverse=True))})(?![\w/-]| per | squared)")
# As in the paper, a number that is already bounded, hedged or negated is left out: changing it proves nothing.
_LOOSE = (
    "than|over|under|above|below|least|most|to|within|between|about|around|nearly|almost|roughly|approximately|"
    "some|circa|estimated|only|exactly"
)
_LOOSE_BEFORE = re.compile(rf"\b(?:{_LOOSE}) $", re.IGNORECASE)
_LOOSE_AFTER = re.compile(
    r"(?: \w+)? (?:or (?:more|less|fewer|so)|at (?:least|most))\b| (?:hundred|thousand|\w+llion)\b"
)
_NEGATION = re.compile(r"\b(?:not|no|never|cannot)\b|n['’]t\b", re.IGNORECASE)

Seed = TypeVar("Seed")


class Sentence(NamedTuple):
    """A sentence, cut where its number stood."""

    before: str
    after: str

    def say(self, amount: str) -> str:
        return f"{self.before}{amount}{self.after}" if self.before else f"{amount[0].upper()}{amount[1:]}{self.after}"

    def without_unit(self) -> tuple["Sentence", Unit] | None:
        match = _UNIT.match(self.after)
        return (Sentence(self.before, self.after[match.end() :]), BY_SPELLING[match[1]]) if match else None


class Template(NamedTuple):
    premise: str  # with {a} and {b}
    hypothesis: str  # with {c}, unless it is a comparison
    operation: str  # the claim holds if a OPERATION b = c, or if a > b, or if a < b; or NEUTRAL, if nothing settles it

    def fill(self, *numbers: str) -> tuple[str, str]:
        slots = dict(zip("abc", numbers, strict=False))
        premise, hypothesis = (_SLOT.sub(lambda slot: slots[slot[1]], text) for text in self[:2])
        return premise, hypothesis


def read_sentences(path: Traversable) -> tuple[list[Sentence], list[str]]:
    """The usable lines of a text file, and what is wrong with each of the others."""
    return _read(path, _sentence)


def read_templates(path: Traversable) -> tuple[list[Template], list[str]]:
    """The usable lines of a JSON lines file, and what is wrong with each of the others."""
    return _read(path, _template)


def _read(path: Traversable, parse: Callable[[str], Seed]) -> tuple[list[Seed], list[str]]:
    try:
        lines = path.read_text(encoding="utf-8-sig").split("\n")
    except (OSError, UnicodeDecodeError) as error:
        raise InputError(f"cannot read {path} as UTF-8 text: {error}") from error
    seeds, faults = [], []
    for number, line in enumerate(lines, 1):
        try:
            if line.strip():
                seeds.append(parse(line))
        except ValueError as error:
            faults.append(f"{path}, line {number}: {error}")
    return seeds, faults


def _sentence(text: str) -> Sentence:
    text = " ".join(text.split())  # The patterns expect one plain space, and would miss a bound before any other.
    matches = list(_MARKED.finditer(text)) or list(_UNMARKED.finditer(text))
    if len(matches) != 1:
        raise ValueError(f"it has {len(matches)} numbers in digits; write one, or put one in braces, like {{40}}")
    before, after = text[: matches[0].start()], text[matches[0].end() :]
    if before[-1:].strip() or not re.match(r"\s|[.,;:!?](?!\d)|$", after):
        raise ValueError('its number does not stand alone; write "40 dollars", not "$40"')
    if _LOOSE_BEFORE.search(before) or _LOOSE_AFTER.match(after) or _NEGATION.search(text):
        raise ValueError("its number is bounded, hedged, scaled or negated, so another would not contradict it")
    return Sentence(before, after)


def _template(line: str) -> Template:
    try:
        record = from_json(line)
    except InputError as error:
        raise ValueError(f"{error}; a template is one whole JSON object on a line of its own") from None
    if not isinstance(record, dict) or not all(isinstance(record.get(name), str) for name in Template._fields):
        raise ValueError(f"a template is an object with the text fields {', '.join(Template._fields)}")
    template = Template(*(record[name] for name in Template._fields))
    if template.operation not in (known := (*OPERATIONS, *COMPARISONS, NEUTRAL)):
        raise ValueError(f"the operation is one of {' '.join(known)}, not {template.operation!r}")
    given, claimed = set(_SLOT.findall(template.premise)), set(_SLOT.findall(template.hypothesis))
    if "c" in given or (template.operation != NEUTRAL and given != {"a", "b"}):
        raise ValueError("the premise needs {a} and {b}, and cannot have {c}")
    if ("c" in claimed) == (template.operation in COMPARISONS):
        raise ValueError("the hypothesis needs {c}, unless it is a comparison, which cannot have it")
    return template
