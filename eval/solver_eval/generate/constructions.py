"""One way of building a pair for each of the paper's subtasks (its sections 3.2 and 3.3)."""

import operator
from collections.abc import Callable, Sequence
from fractions import Fraction
from random import Random
from typing import NamedTuple

from solver_eval.generate.notation import write
from solver_eval.generate.seeds import COMPARISONS, NEUTRAL, OPERATIONS, Sentence, Template
from solver_eval.generate.units import UNITS
from solver_eval.numerals import spell

_FORMULAS = 8  # for each operation and magnitude: few enough that several templates share each
_CALCULATE: dict[str, Callable[[int, int], Fraction | int]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": Fraction,
}
_QUANTIFIERS: dict[str, Callable[[Fraction, int], bool]] = {
    "": operator.eq,
    "more than ": operator.gt,
    "less than ": operator.lt,
    "no more than ": operator.le,
    "not more than ": operator.le,
    "no less than ": operator.ge,
    "not less than ": operator.ge,
}


class Built(NamedTuple):
    premise: str
    hypothesis: str
    label: str
    columns: dict[str, str] | None = None


class Builder:
    """Draws pairs whose numbers lie between 10^magnitude and ten times that."""

    def __init__(
        self, sentences: Sequence[Sentence], templates: Sequence[Template], magnitude: int, notation: str, rng: Random
    ) -> None:
        self._magnitude, self._notation, self._rng = magnitude, notation, rng
        self._sentences = sentences
        self._measures = [measure for sentence in sentences if (measure := sentence.without_unit())]
        self._problems = [item for item in enumerate(templates, 1) if item[1].operation not in COMPARISONS]
        self._comparisons = [template for template in templates if template.operation in COMPARISONS]
        self._formulas = {name: [self._formula(name) for _ in range(_FORMULAS)] for name in (*OPERATIONS, "false")}

    def can_build(self, construction: str) -> bool:
        seeds = {"template": self._problems, "comparison": self._comparisons, "unit": self._measures}
        return bool(seeds.get(construction, self._sentences))

    def template(self) -> Built | None:
        """A word problem, filled with a formula of its own operation or with another."""
        index, template = self._rng.choice(self._problems)
        kind = template.operation
        if kind == NEUTRAL or self._coin():
            kind = self._rng.choice([name for name in self._formulas if name != kind])
        a, b, c = self._rng.choice(self._formulas[kind])
        label = NEUTRAL
        if template.operation != NEUTRAL:
            miss = Fraction(_CALCULATE[template.operation](a, b) - c)
            if 0 < abs(miss) < 1:  # a quotient that may be meant rounded
                return None
            label = _label(miss == 0)  # by value: 4 - 2 and 4 / 2 agree
        columns = {"template": f"t{index}", "formula": f"{a}, {b}, {c}", "operation": template.operation}
        return Built(*template.fill(*write(self._notation, a, b, c)), label, columns)

    def comparison(self) -> Built:
        template = self._rng.choice(self._comparisons)
        a = self._number()
        b = self._near(a)
        return Built(*template.fill(*write(self._notation, a, b)), _label((a > b) == (template.operation == ">")))

    def quantifier(self) -> Built | None:
        sentence, given = self._rng.choice(self._sentences), self._number()
        claimed = given if self._rng.random() < 0.25 else self._near(given)
        if abs(given - claimed) == 1:  # "more than 4" entails "no less than 5" of eggs, but not of metres
            return None
        first, second = (self._rng.choice(["", *_QUANTIFIERS]) for _ in range(2))
        # Both claims are constant between and beyond the two numbers, so one value from each stretch decides.
        low, high = sorted((given, claimed))
        values = [Fraction(doubled, 2) for doubled in (2 * low - 1, 2 * low, low + high, 2 * high, 2 * high + 1)]
        truths = {_QUANTIFIERS[second](value, claimed) for value in values if _QUANTIFIERS[first](value, given)}
        label = NEUTRAL if len(truths) == 2 else _label(truths.pop())
        given_text, claimed_text = write(self._notation, given, claimed)
        return Built(sentence.say(first + given_text), sentence.say(second + claimed_text), label)

    def numeration(self) -> Built:
        """The same number, or one that differs in a digit, in words on one side."""
        sentence, number = self._rng.choice(self._sentences), self._number()
        other = number if self._coin() else self._near(number)
        (written,) = write(self._notation, number)
        amounts = [written, str(other) if self._notation == "words" else spell(other)]
        self._rng.shuffle(amounts)
        return Built(sentence.say(amounts[0]), sentence.say(amounts[1]), _label(number == other))

    def unit(self) -> Built:
        """The unit respelt or converted, with the right number, a near one, or the unconverted one."""
        sentence, unit = self._rng.choice(self._measures)
        number = self._number()
        target = self._rng.choice([u for u in UNITS if u.family == unit.family and 1 <= unit.size / u.size <= 10**4])
        ratio = unit.size // target.size
        wrong = [self._near(number) * ratio, *([number] if ratio > 1 else [])]
        claimed = number * ratio if self._coin() else self._rng.choice(wrong)
        texts = write(self._notation, number, claimed)
        amounts = [f"{text} {self._rng.choice(u.spellings)}" for text, u in zip(texts, (unit, target), strict=True)]
        self._rng.shuffle(amounts)
        return Built(sentence.say(amounts[0]), sentence.say(amounts[1]), _label(claimed == number * ratio))

    def _coin(self) -> bool:
        return self._rng.random() < 0.5

    def _number(self) -> int:
        # Never 1, which needs a singular, nor round: "three hundred" may be a rounding of 312.
        while (number := self._rng.randrange(10**self._magnitude, 10 ** (self._magnitude + 1))) < 2 or number % 10 == 0:
            pass
        return number

    def _near(self, number: int) -> int:
        """The number with one digit changed: a difference that floats lose at the larger magnitudes."""
        place = 10 ** self._rng.randrange(self._magnitude + 1)
        digit = number // place % 10
        return number + (self._rng.choice([other for other in range(2, 10) if other != digit]) - digit) * place

    def _formula(self, kind: str) -> tuple[int, int, int]:
        """(a, b, c), with a at the magnitude and larger than b. A false one is a near miss of a true one."""
        if kind == "false":
            a, b, c = self._formula(self._rng.choice(OPERATIONS))
            return a, b, c + self._rng.randrange(2, 10)
        while True:
            a, b = self._number(), self._number() if kind in "+-" else self._rng.randrange(2, 10)
            result = _CALCULATE[kind](a, b)
            if a > b and result.denominator == 1 and result > 1:
                return a, b, int(result)


CONSTRUCTIONS: dict[str, Callable[[Builder], Built | None]] = {
    "template": Builder.template,
    "comparison": Builder.comparison,
    "quantifier": Builder.quantifier,
    "numeration": Builder.numeration,
    "unit": Builder.unit,
}


def _label(holds: bool) -> str:
    return "entailment" if holds else "contradiction"
