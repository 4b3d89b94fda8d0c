"""A level before, a level after, the change and the rate of change: any two of them give the others."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from solver.symbolic.arithmetic.evaluator import Amount, amount_of, as_figure, calculate
from solver.symbolic.claims.facts import Derivation, Fact, derive
from solver.symbolic.claims.roles import Role
from solver.symbolic.claims.terms import cover, merged
from solver.symbolic.claims.times import Period

_REACH = 4  # facts between two levels of one series
_ORDERED_FIELDS = ("year", "year offset", "season offset", "quarter", "half", "month", "day", "week count", "weekday")


@dataclass(slots=True)
class _Movement:
    old: Fact | None = None
    new: Fact | None = None
    step: Fact | None = None  # the change in the level's own unit
    rate: Fact | None = None  # the change in percent, or as a multiple

    @property
    def stated(self) -> tuple[Fact, ...]:
        return tuple(fact for fact in (self.old, self.new, self.step, self.rate) if fact)


def movement_facts(facts: Sequence[Fact]) -> Iterator[Fact]:
    """What the stated changes and series imply."""
    for movement in (*_told(facts), *_series(facts)):
        yield from _complete(movement)


def _told(facts: Sequence[Fact]) -> Iterator[_Movement]:
    """Movements that one sentence tells: "rose 8% to $54 from $50"."""
    runs: list[list[Fact]] = []
    for fact in facts:
        if runs and fact.role.continues and len(runs[-1]) < 5:
            runs[-1].append(fact)
        else:
            runs.append([fact])
    for run in runs:
        levels = [fact for fact in run if not fact.role.is_change]
        levels = [fact for fact in levels if fact.family == levels[-1].family]
        movement = _Movement(
            old=next((fact for fact in levels if fact.role.stage < 0), None),
            new=next((fact for fact in levels if fact.role.stage >= 0), None),
        )
        level = levels[0].family if levels else None
        for fact in run:
            if not fact.role.is_change:
                continue
            if (
                fact.family == ("points" if level == "share" else level) and level != "share"
            ) or fact.family == "points":
                movement.step = movement.step or fact
            elif fact.family == "multiple" or (fact.family == "share" and level != "share"):
                movement.rate = movement.rate or fact
        if movement.rate or len(movement.stated) > 1:
            yield movement


def _series(facts: Sequence[Fact]) -> Iterator[_Movement]:
    """Levels of one thing in two periods."""
    for at, second in enumerate(facts):
        if second.role.is_change or (second.role.continues and (second.role.stage or facts[at - 1].role.stage < 0)):
            continue
        for first in reversed(facts[max(0, at - _REACH) : at]):
            if first.family != second.family or first.role.is_change or second.sentence - first.sentence > 2:
                continue
            order = _order(first.period, second.period) or (-1 if second.role.stage < 0 <= first.role.stage else 0)
            same_thing = cover(dict.fromkeys(second.own, 1), first.terms) >= 0.5 or second.role.stage > 0
            same_owner = not (first.owners and second.owners) or second.owners <= first.owners
            if order and same_thing and same_owner and (first.noun == second.noun or not second.noun or not first.noun):
                yield _Movement(*(first, second)[::order])


def _order(first: Period, second: Period) -> int:
    """1 if the first period is the earlier one, -1 if the later, 0 if that is not known."""
    for name in _ORDERED_FIELDS:
        if name in first and name in second and first[name] != second[name]:
            return 1 if first[name] < second[name] else -1
    return 0


def _factor(rate: Fact) -> tuple[Amount | None, str]:
    amount = amount_of(rate.mention)
    if rate.family == "multiple":
        return amount, as_figure(amount, rate.mention, "number").text if amount else ""
    sign = rate.role.direction
    written = f"(100% {'+' if sign > 0 else '-'} {rate.mention.text})"
    return (calculate(lambda percent: 1 + sign * percent / 100, amount) if sign else None), written


def _complete(movement: _Movement) -> Iterator[Fact]:
    level = movement.new or movement.old
    if level is None:
        if movement.rate:
            yield from _rates(movement, _factor(movement.rate)[0], movement.rate.mention.text)
        return
    unit = level.mention.unit
    old, new = (amount_of(fact.mention, unit) if fact else None for fact in (movement.old, movement.new))
    if not (movement.old and movement.new):
        missing, equation = _missing_level(movement, level, new or old)
        if missing is None:
            return
        old, new = (missing, new) if movement.new else (old, missing)
        yield _level(movement, level, missing, equation)
    if not (old and new and old.value is not None and new.value is not None):
        return
    before, after = (as_figure(amount, level.mention).text for amount in (old, new))
    sign = (new.value > old.value) - (new.value < old.value)
    if not movement.step and (step := calculate(lambda a, b: (b - a) * sign, old, new)):
        kind = {"share": "points", "ordinal": "count"}.get(level.family)
        direction = -sign if level.family == "ordinal" else sign  # a smaller rank is a higher one
        equation = f"{after} - {before}" if sign > 0 else f"{before} - {after}"
        yield _change(movement, step, kind, direction, equation)
    if level.family != "ordinal" and old.value > 0 and new.value >= 0:
        yield from _rates(movement, calculate(lambda a, b: b / a, old, new), f"{after} / {before}")


def _missing_level(movement: _Movement, level: Fact, known: Amount | None) -> tuple[Amount | None, str]:
    forwards = movement.new is None
    if movement.step and movement.step.role.direction:
        sign = movement.step.role.direction * (1 if forwards else -1) * (-1 if level.family == "ordinal" else 1)
        step = amount_of(movement.step.mention, level.mention.unit)
        equation = f"{level.mention.text} {'+' if sign > 0 else '-'} {movement.step.mention.text}"
        return calculate(lambda a, b: a + sign * b, known, step), equation
    if movement.rate:
        factor, written = _factor(movement.rate)
        equation = f"{level.mention.text} {'x' if forwards else '/'} {written}"
        return calculate(lambda a, b: a * b if forwards else a / b, known, factor), equation
    return None, ""


def _level(movement: _Movement, level: Fact, amount: Amount, equation: str) -> Fact:
    figure = as_figure(amount, level.mention)
    change = movement.step or movement.rate or level
    if movement.new:
        back = {name: value - 1 for name, value in level.period.items() if name.startswith("year")}
        note, stage, period = f"previously {figure.text}", -1, change.earlier or back
    else:
        note, stage, period = f"now {figure.text}", 1, {} if change.period == level.period else change.period
    derivation = Derivation("movement", movement.stated, f"{equation} = {figure.text}", note)
    if change.role.is_gap and change.own:  # "30 minutes less than the old route" gives a level of something else
        terms = merged(level.terms, dict.fromkeys(change.own, 1))
        return derive(derivation, figure, level, terms=terms, own=change.own, period=change.earlier)
    return derive(derivation, figure, level, role=Role(stage=stage), period=period)


def _rates(movement: _Movement, factor: Amount | None, equation: str) -> Iterator[Fact]:
    if factor is None or factor.value is None:
        return
    stated = movement.rate.family if movement.rate else None
    sign = (factor.value > 1) - (factor.value < 1)
    if stated != "share" and (percent := calculate(lambda x: (x - 1) * 100 * sign, factor)):
        yield _change(movement, percent, "percent", sign, f"{equation} - 1" if sign > 0 else f"1 - {equation}")
    if stated != "multiple":
        yield _change(movement, factor, "multiple", 0, equation)


def _change(movement: _Movement, amount: Amount, kind: str | None, direction: int, equation: str) -> Fact:
    stated = movement.stated
    like = movement.new or stated[-1]
    figure = as_figure(amount, (movement.new or stated[0]).mention, kind)
    note = {1: f"up {figure.text}", -1: f"down {figure.text}"}.get(direction, f"{figure.text} as much as before")
    return derive(
        Derivation("movement", stated, f"{equation} = {figure.text}", note),
        figure,
        like,
        role=Role(is_change=True, direction=direction),
        terms=merged(*(fact.terms for fact in stated)),
        earlier=movement.old.period if movement.old else stated[-1].earlier,
    )
