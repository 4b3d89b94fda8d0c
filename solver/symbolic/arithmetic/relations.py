"""What one quantity says about another. docs/labels.md states the conventions that are applied here."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import lru_cache

from solver.finding import CONTRADICTION, ENTAILMENT, NEUTRAL
from solver.settings import Settings
from solver.symbolic.arithmetic.intervals import SAME, Conversion, Question, compare
from solver.symbolic.language.time import PERIODS_IN_A_YEAR
from solver.symbolic.language.units import COUNTED_UNITS, OTHER_SIZES
from solver.symbolic.reader.exact import magnitude, ratio, round_place, show
from solver.symbolic.reader.units import is_money, named, spelled
from solver.symbolic.reading import Exact, Interval, Mention, Unit
from solver_kernels.intervals import CONTAINS, DISJOINT, WITHIN

_PLAIN = ("number", "count", "vague")
_SHARE_STEP = Fraction(1, 100)  # "a third" names a whole percentage
_COARSE = 10  # a rounding that moves a value by more than a tenth is a poor one


@dataclass(slots=True)
class Relation:
    label: int
    rule: str
    wording: str  # the reason; or, with `sides`, a format string for it
    is_same: bool = False  # both allow just the same values
    sides: tuple[Mention, Mention, Conversion] | None = None

    @property
    def reason(self) -> str:
        """Most relations are never shown, so each is put into words only when asked."""
        return self.wording.format(*_quoted(*self.sides)) if self.sides else self.wording


@dataclass(slots=True)
class _Plan:
    """The questions for one pair start at `start`. Two more follow the first where a figure may be rounded."""

    start: int
    conversion: Conversion
    rounded: bool
    negated: tuple[bool, bool]


def relate(pairs: Sequence[tuple[Mention, Mention]], settings: Settings) -> list[Relation | None]:
    """Relate each premise mention to its claim mention. None means that they cannot be compared."""
    questions: list[Question] = []
    pairs = [(_as_measure(given, claimed), _as_measure(claimed, given)) for given, claimed in pairs]
    plans = [_plan(given, claimed, settings, questions) for given, claimed in pairs]
    answers = compare(questions)
    return [
        _conclude(given, claimed, plan, answers) if isinstance(plan, _Plan) else plan
        for (given, claimed), plan in zip(pairs, plans, strict=True)
    ]


def _as_measure(m: Mention, other: Mention) -> Mention:
    """Cups and barrels are counted things, and units beside another unit."""
    if m.noun not in COUNTED_UNITS or m.kind != "count" or m.noun == other.noun:
        return m
    unit = named(COUNTED_UNITS[m.noun or ""])
    beside = other.unit or (named(COUNTED_UNITS[other.noun or ""]) if other.noun in COUNTED_UNITS else None)
    if beside is None or beside.dimension != unit.dimension:
        return m
    return replace(m, kind="measure", unit=unit, text=f"{m.text} {spelled(unit, m.value != 1)}")


@lru_cache(maxsize=4096)
def conversion(source: Unit, target: Unit) -> Conversion | None:
    """The factor and offset that turn a value in one unit into the other."""
    if source.dimension == target.dimension:
        return ratio(source.factor, target.factor), ratio(source.offset - target.offset, target.factor)
    for loose, other in ((source, target), (target, source)):
        # Words that take their meaning from the other side: "20 degrees", "5 pounds", "50 cents".
        if (loose.name, other.dimension) == ("degree", "temperature") or (loose.name, other.name) == ("pound", "GBP"):
            return SAME
        if loose.name == "cent" and is_money(other):
            return ratio(source.factor, target.factor), 0
    return None


def _common_terms(given: Mention, claimed: Mention) -> Conversion | None:
    if given.unit is claimed.unit and given.kind == claimed.kind:
        return SAME
    if given.unit and claimed.unit:
        return conversion(given.unit, claimed.unit)
    kinds = given.kind, claimed.kind
    if claimed.kind == "percent" and (given.parts or _is_ratio(given, claimed)):
        return 100, 0
    if given.kind == "percent" and (claimed.parts or _is_ratio(claimed, given)):
        return _SHARE_STEP, 0
    if given.unit or claimed.unit:  # A bare number takes the other's unit.
        return SAME if "number" in kinds and not (given.parts or claimed.parts) else None
    if (given.kind in _PLAIN and claimed.kind in _PLAIN) or kinds in (("date", "year"), ("year", "date")):
        return SAME
    return SAME if kinds in (("year", "number"), ("number", "year"), ("year", "count"), ("count", "year")) else None


def _is_ratio(m: Mention, percent: Mention) -> bool:
    """Whether a bare 0.084 is to be read as 8.4%. Beside "0.5%", a bare 0.5 has more likely lost its sign."""
    if m.kind != "number" or m.value is None or percent.value is None or not 0 < magnitude(m.value) < 1:
        return False
    if m.value == percent.value or not m.step:
        return False
    is_short = m.step >= _SHARE_STEP
    return not (is_short and magnitude(percent.value) <= 1 + bool(percent.bound))


def _rate_slip(given: Mention, claimed: Mention) -> Relation | None:
    """Judge a claim that repeats the figure and unit of a dose, but not what it is per: "2 mg/kg" and "2 mg"."""
    if not given.unit or not claimed.unit or given.interval != claimed.interval or given.negated or claimed.negated:
        return None
    (top, basis), (claimed_top, claimed_basis) = _basis(given.unit), _basis(claimed.unit)
    if top != claimed_top or basis == claimed_basis or given.kind == "vague":
        return None
    reason = f'"{claimed.text}" repeats the figure of "{given.text}" on another basis, which is a unit slip'
    return Relation(CONTRADICTION, "unit slip", reason)


def _basis(unit: Unit) -> tuple[Unit, set[str]]:
    """Split mg/kg/day into mg and what it is per. Times are left out, since "5 mg/day" is often just "5 mg"."""
    basis = set()
    while unit.top and unit.per:
        basis.add(unit.per.dimension)
        unit = unit.top
    return unit, basis - {"time"}


def _across_periods(given: Mention, claimed: Mention, terms: Conversion, settings: Settings) -> Conversion | Relation:
    """Convert "$2,000 a month" to the claim's period, or say why not."""
    said, claim = f'"{given.text}" per {given.period}', f'"{claimed.text}" per {claimed.period}'
    if settings.unit_slip and given.interval == claimed.interval and not (given.negated or claimed.negated):
        return Relation(CONTRADICTION, "unit slip", f"{claim} repeats the figure of {said}, which is a unit slip")
    if given.period in PERIODS_IN_A_YEAR and claimed.period in PERIODS_IN_A_YEAR:
        return ratio(terms[0] * PERIODS_IN_A_YEAR[given.period or ""], PERIODS_IN_A_YEAR[claimed.period or ""]), 0
    return Relation(NEUTRAL, "other period", f"{said} does not settle {claim}")


def _plan(given: Mention, claimed: Mention, settings: Settings, questions: list[Question]) -> _Plan | Relation | None:
    terms = _common_terms(given, claimed)
    if terms is None:
        return _rate_slip(given, claimed) if settings.unit_slip else None
    if given.period and claimed.period and given.period != claimed.period:
        across = _across_periods(given, claimed, terms, settings)
        if isinstance(across, Relation):
            return across
        terms = across
    if given.is_exception != claimed.is_exception:
        left_out, other = (given, claimed) if given.is_exception else (claimed, given)
        return Relation(NEUTRAL, "exception", f'"{left_out.text}" is what is left out, and "{other.text}" is not')
    if terms != SAME and given.unit and claimed.unit and (verdict := _same_figure(given, claimed, terms, settings)):
        return verdict
    first, second = given.interval, claimed.interval
    if given.is_maximum and claimed.is_maximum:
        first, second = _maximum(given), _maximum(claimed)
    elif given.hedge and given.hedge == claimed.hedge and _is_same_share(given, claimed):
        return Relation(ENTAILMENT, "rounding", f'"{given.text}" is the same share as "{claimed.text}"')
    elif given.date or claimed.date:
        days = _as_days(given, claimed)
        if days is None:
            return None
        first, second = days
    negated = given.negated, claimed.negated
    if given.negated or claimed.negated:
        (first, not_first), (second, not_second) = _flipped(first, given.negated), _flipped(second, claimed.negated)
        negated = not_first, not_second
    if given.kind == claimed.kind and given.kind in ("count", "ordinal", "year") and given.bound and claimed.bound:
        first, second = _whole(first), _whole(second)
    index = len(questions)
    questions.append((first, terms, second))
    rounded = False
    if first.low == first.high and second.low == second.high and first.low is not None and second.low is not None:
        roundings = _roundings(given, first.low, claimed, second.low, terms)
        rounded = roundings is not None
        if roundings:
            questions += [(first, terms, roundings[1]), (roundings[0], terms, second)]
    return _Plan(index, terms, rounded, negated)


def _same_figure(given: Mention, claimed: Mention, terms: Conversion, settings: Settings) -> Relation | None:
    """Judge a claim that repeats the premise's figure and quantifier with a unit of another size."""
    if given.interval != claimed.interval or given.negated != claimed.negated or not given.unit or not claimed.unit:
        return None
    if given.kind == "vague" or (given.value is not None and given.value * terms[0] + terms[1] == given.value):
        return None
    names = given.unit.name, claimed.unit.name
    if names[0] in OTHER_SIZES.get(names[1], ()) or names[1] in OTHER_SIZES.get(names[0], ()):
        return Relation(NEUTRAL, "ambiguous unit", f'"{given.text}" and "{claimed.text}" may or may not be one unit')
    if settings.unit_slip:
        reason = f'"{claimed.text}" repeats the figure of "{given.text}" with another unit, which is a unit slip'
        return Relation(CONTRADICTION, "unit slip", reason)
    return None


def _is_same_share(given: Mention, claimed: Mention) -> bool:
    """Whether a fraction and a percentage are one figure, as in "about a third" and "about 33%"."""
    part, percent = (given, claimed) if given.parts else (claimed, given)
    if not part.parts or percent.kind != "percent" or part.value is None or percent.value is None:
        return False
    plain = not (given.bound or claimed.bound or given.negated or claimed.negated)
    return plain and magnitude(part.value * 100 - percent.value) * 2 <= percent.step


def _maximum(m: Mention) -> Interval:
    """What is left of a quantity when its "up to" is taken away."""
    return Interval(m.interval.high, m.interval.high) if m.bound == "up to" else m.interval


def _as_days(given: Mention, claimed: Mention) -> tuple[Interval, Interval] | None:
    """Put dates and years on the scale YYYYMMDD, or on MMDD where the claim gives no year."""
    undated = [m.date is not None and m.date.year is None for m in (given, claimed)]
    if undated == [False, True] and given.date and given.date.year:
        low, high, *closed = given.interval
        shift = given.date.year * 10_000
        return (Interval(low - shift, high - shift, *closed), claimed.interval) if low and high else None
    return (_days(given), _days(claimed)) if undated[0] == undated[1] else None


def _days(m: Mention) -> Interval:
    if m.date:
        return m.interval
    low, high, low_closed, high_closed = m.interval
    return Interval(
        None if low is None else (low + (not low_closed)) * 10_000 + 101,
        None if high is None else (high - (not high_closed)) * 10_000 + 1231,
    )


def _flipped(interval: Interval, negated: bool) -> tuple[Interval, bool]:
    """The complement of a half-line is a half-line. Any other stays marked as negated."""
    complement = interval.complement() if negated else None
    return (complement, False) if complement else (interval, negated)


def _whole(interval: Interval) -> Interval:
    """Among whole things, "more than 5" is "at least 6"."""
    low, high, low_closed, high_closed = interval
    if low is not None and low.denominator == 1 and not low_closed:
        low, low_closed = low + 1, True
    if high is not None and high.denominator == 1 and not high_closed:
        high, high_closed = high - 1, True
    is_empty = low is not None and high is not None and low > high
    return interval if is_empty else Interval(low, high, low_closed, high_closed)


def _roundings(
    given: Mention, value: Exact, claimed: Mention, claim: Exact, terms: Conversion
) -> tuple[Interval, Interval] | None:
    """The values that the premise's figure may stand for, and those that the claim's figure is a fair rounding of."""
    if given.negated or claimed.negated:
        return None
    is_inexact = given.unit and claimed.unit and given.unit.system != claimed.unit.system
    if terms != SAME and (is_inexact or _divides_a_period(given, claimed, terms)):
        doubt = 0 if given.bound == "=" else given.step or 1
        return _around(value, doubt), _around(claim, _converted_step(claimed, claim))
    if claimed.parts and given.kind == "percent":
        return _around(value, given.step), _around(claim, _SHARE_STEP)
    given_step = given.step * terms[0]
    if given_step < claimed.step:
        return _around(value, 0), _around(claim, claimed.step)
    return (_around(value, given.step), _around(claim, 0)) if given_step > claimed.step else None


def _divides_a_period(given: Mention, claimed: Mention, terms: Conversion) -> bool:
    """A twelfth of a year's pay seldom comes out whole, so a claim may round it."""
    return bool(given.period and claimed.period) and terms[0].denominator != 1


def _converted_step(claimed: Mention, claim: Exact) -> Exact:
    """A conversion may be rounded to the claim's last digit, by 5% at most, or to its last zeros, by 2.5% at most."""
    if claimed.bound == "=":
        return 0
    if claimed.unit and claimed.unit.offset:  # Proportions mean nothing on a temperature scale.
        return claimed.step or 1
    size = Fraction(magnitude(claim))
    return max(min(claimed.step or 1, size / 10), min(claimed.step or round_place(claim), size / 20))


def _around(value: Exact, step: Exact) -> Interval:
    """The values that round to `value`, with ties going either way."""
    return Interval(value - Fraction(step, 2), value + Fraction(step, 2)) if step else Interval(value, value)


def _conclude(given: Mention, claimed: Mention, plan: _Plan, answers: list[int]) -> Relation:
    bits, sides = answers[plan.start], (given, claimed, plan.conversion)
    if plan.rounded and bits & DISJOINT:
        if answers[plan.start + 1] & WITHIN:
            return Relation(ENTAILMENT, _rounding_rule(given, claimed, plan), "{} rounds to {}", False, sides)
        if not answers[plan.start + 2] & DISJOINT:
            return Relation(NEUTRAL, "finer figure", "{} may be a rounding of {}, but does not settle it", False, sides)
    label = _label(bits, *plan.negated)
    rule = "conversion" if plan.conversion != SAME else "interval"
    if label == ENTAILMENT:
        same = bool(bits & WITHIN and bits & CONTAINS)
        return Relation(label, rule, "{} is the same as {}" if same else "{} implies {}", same, sides)
    if label == CONTRADICTION:
        return _other_size(given, claimed) or Relation(label, rule, "{} rules out {}", False, sides)
    if given.hedge and given.value == claimed.value and not claimed.hedge and not claimed.bound:
        rule = "hedge dropped"
    return Relation(label, rule, "{} allows {}, but does not settle it", False, sides)


def _quoted(given: Mention, claimed: Mention, terms: Conversion) -> tuple[str, str]:
    said, claim = f'"{given.text}"', f'"{claimed.text}"'
    if terms != SAME and given.value is not None:
        value = given.value * terms[0] + terms[1]
        unit = f" {spelled(claimed.unit, value != 1)}" if claimed.unit else "%" * (claimed.kind == "percent")
        period = f" per {claimed.period}" if given.period and claimed.period else ""
        said += f" ({show(value)}{unit}{period})"
    if given.negated or claimed.negated:
        return _denial(given) + said, _denial(claimed) + claim
    return said, claim


def _denial(m: Mention) -> str:
    return "the denial of " if m.negated and m.outside else ""


def _rounding_rule(given: Mention, claimed: Mention, plan: _Plan) -> str:
    value = (given.value or 0) * plan.conversion[0] + plan.conversion[1]
    return "coarse rounding" if magnitude(value - (claimed.value or 0)) * _COARSE > magnitude(value) else "rounding"


def _label(bits: int, given_negated: bool, claim_negated: bool) -> int:
    if given_negated:
        return NEUTRAL if not bits & CONTAINS else ENTAILMENT if claim_negated else CONTRADICTION
    if bits & WITHIN:
        return CONTRADICTION if claim_negated else ENTAILMENT
    if bits & DISJOINT:
        return ENTAILMENT if claim_negated else CONTRADICTION
    return NEUTRAL


def _other_size(given: Mention, claimed: Mention) -> Relation | None:
    """A ton, a gallon or a gigabyte has several sizes. A claim that is true of one of them is not contradicted."""
    if not given.unit or not claimed.unit or given.value is None or claimed.value is None or given.unit == claimed.unit:
        return None
    if given.unit.name not in OTHER_SIZES and claimed.unit.name not in OTHER_SIZES:
        return None
    for source in (given.unit, *map(named, OTHER_SIZES.get(given.unit.name, ()))):
        for target in (claimed.unit, *map(named, OTHER_SIZES.get(claimed.unit.name, ()))):
            terms = conversion(source, target)
            if (
                (source, target) != (given.unit, claimed.unit)
                and terms
                and magnitude(given.value * terms[0] + terms[1] - claimed.value) * 200 <= magnitude(claimed.value)
            ):
                reason = f'"{given.text}" is "{claimed.text}" only by one of the sizes that the unit may have'
                return Relation(NEUTRAL, "ambiguous unit", reason)
    return None
