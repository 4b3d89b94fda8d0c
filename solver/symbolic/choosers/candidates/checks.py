"""Works a candidate out exactly, and sets the result against the claimed figure."""

from fractions import Fraction
from typing import NamedTuple

import numpy as np

from solver.finding import CONTRADICTION, ENTAILMENT, NEUTRAL
from solver.symbolic.arithmetic import operations as op
from solver.symbolic.arithmetic.durations import YEAR, duration
from solver.symbolic.arithmetic.evaluator import Amount, amount_of, as_figure, calculate, exactly, family, negative
from solver.symbolic.arithmetic.relations import Relation
from solver.symbolic.choosers.candidates.claim import Claim, Target
from solver.symbolic.choosers.candidates.proposals import Candidate
from solver.symbolic.choosers.candidates.ranker import time_order
from solver.symbolic.facts.fact import Fact
from solver.symbolic.facts.index import LARGEST, FactIndex, roughly, size_of
from solver.symbolic.language.time import PERIODS_IN_A_YEAR
from solver.symbolic.reader.exact import round_place, tidy
from solver.symbolic.reading import Interval, Mention

# How a candidate's value bears on the claimed one. The first three are the labels. LOOSE has the claimed digits, but
# its unit or scale cannot be compared.
SUPPORTS, OPEN, REFUTES = ENTAILMENT, NEUTRAL, CONTRADICTION
LOOSE, UNRELATED = 3, 4
_THOUSANDS = (1e3, 1e6, 1e9)
_CLOSE = 0.005


class Result(NamedTuple):
    """What a candidate comes to."""

    figure: Mention
    operands: list[Mention]  # as the formula takes them
    direction: int = 0  # of a change or a comparison, where it is known
    peer: int | None = None  # the fact that tops, or ends, an extreme's list
    is_a_cell: bool = False


def work_out(candidate: Candidate, target: Target, claim: Claim, index: FactIndex) -> Result | None:
    operation, claimed = candidate.operation, target.mention
    facts = [index.facts[at] for at in candidate.operands]
    mentions = [fact.mention for fact in facts]
    if operation is op.STATED:
        return _stated(facts[0], target)
    if operation is op.DURATION:
        length = duration(mentions, claimed)
        return None if length is None else Result(as_figure(exactly(tidy(length)), claimed), mentions)
    if candidate.rows:
        return Result(as_figure(exactly(candidate.rows.size), claimed, "number"), [])
    if operation is op.COMPARISON:
        return Result(mentions[0], mentions, _compared(*mentions))
    if operation.formula is None:
        return _placed(candidate, target, index)
    if candidate.given is not None:
        mentions.append(claim.targets[candidate.given].mention)
    elif all(index.sizes[at] < 0 for at in candidate.operands):  # costs stand in brackets, and are spoken of as amounts
        mentions = list(map(negative, mentions))
    return _calculated(operation, facts, mentions, target)


def _stated(fact: Fact, target: Target) -> Result:
    """A fall or a loss is written with a sign in one text, and with a word in the other."""
    mention, size, claimed = fact.mention, size_of(fact.mention), size_of(target.mention)
    is_temperature, is_a_cell = bool(mention.unit and mention.unit.offset), fact.column >= 0
    if size < 0 < claimed and not is_temperature and (is_a_cell or fact.role == "change"):
        return Result(negative(mention), [mention], -1, is_a_cell=is_a_cell)
    if claimed < 0 < size and fact.role == "change" and fact.direction < 0:
        return Result(negative(mention), [mention], -1, is_a_cell=is_a_cell)
    is_rise = fact.role == "change" and is_a_cell and size > 0
    return Result(mention, [mention], 1 if is_rise else fact.direction, is_a_cell=is_a_cell)


def _calculated(operation: op.Operation, facts: list[Fact], mentions: list[Mention], target: Target) -> Result | None:
    assert operation.formula
    like = next((mention for mention in mentions if mention.unit), mentions[0])
    is_alike = operation in op.ON_LIKE_AMOUNTS
    if operation is op.PART_OF_GIVEN:
        amount = calculate(operation.formula, amount_of(mentions[0]), amount_of(mentions[1], target.mention.unit))
    elif operation.gives == "claimed":
        amount = _in_claimed_unit(operation, mentions, target.mention)
    else:
        amount = calculate(operation.formula, *(amount_of(m, like.unit if is_alike else None) for m in mentions))
    if amount is None:
        return None
    direction = 0
    if operation in (op.DIFFERENCE, op.PERCENT_ABOVE, op.PERCENT_BELOW):
        direction = {op.PERCENT_ABOVE: 1, op.PERCENT_BELOW: -1}.get(operation) or time_order(*facts)
        if amount.value is not None and amount.value < 0:  # the larger in size was below zero
            amount, direction = calculate(lambda x: -x, amount) or amount, -direction
        if direction < 0 and size_of(target.mention) < 0:
            amount = calculate(lambda x: -x, amount) or amount
    if operation.gives == "claimed":
        return Result(as_figure(amount, target.mention), mentions)
    kind = None if operation.gives == "first" else operation.gives
    if operation is op.DIFFERENCE and family(like) == "share":
        kind = "points"
    return Result(as_figure(amount, like if is_alike else mentions[0], kind), mentions, direction)


def _in_claimed_unit(operation: op.Operation, mentions: list[Mention], claimed: Mention) -> Amount | None:
    """A product or a quotient, where the units cancel down to the claimed one."""
    assert operation.formula
    first, second = mentions[0].unit, mentions[1].unit
    period = claimed.period if operation is op.EACH else mentions[0].period
    if period and second and second.dimension == "time":  # so much a month, over two years
        if mentions[1].value is None or (second.name != period and period not in PERIODS_IN_A_YEAR):
            return None
        periods = 1 if second.name == period else Fraction(second.factor * PERIODS_IN_A_YEAR[period], YEAR)
        mentions = [mentions[0], as_figure(exactly(mentions[1].value * periods), mentions[1], "number")]
        second = None
    top, per = (claimed.unit.top or claimed.unit, claimed.unit.per) if claimed.unit else (None, None)
    if operation is not op.EACH and first and first.per and first.top:  # a rate over a time, or a dose for a weight
        if second and second.dimension != first.per.dimension:
            return None
        amount = calculate(operation.formula, amount_of(mentions[0]), amount_of(mentions[1], first.per))
        first, per = first.top, None
    else:
        is_per = operation is op.EACH and per and second and second.dimension == per.dimension
        amount = calculate(operation.formula, amount_of(mentions[0]), amount_of(mentions[1], per if is_per else None))
        top = claimed.unit if first and first.per else top
    if first and top and first != top:
        factor = Fraction(first.factor, top.factor)
        return calculate(lambda x: x * factor, amount) if first.dimension == top.dimension else None
    return amount


def _compared(first: Mention, second: Mention) -> int:
    """The sign of the first less the second, or 0 if they are level or their bounds overlap."""
    gap = calculate(op.DIFFERENCE.formula, amount_of(first), amount_of(second, first.unit))  # type: ignore[arg-type]
    if gap is None:
        return 0
    low, high = gap.interval[:2]
    return 1 if low is not None and low > 0 else -1 if high is not None and high < 0 else 0


def _placed(candidate: Candidate, target: Target, index: FactIndex) -> Result | None:
    """A fact's place among the others of its column or row."""
    at, operation = candidate.operands[0], candidate.operation
    fact = index.facts[at]
    places = index.in_piece[fact.piece] if operation is op.EXTREME_OF_ROW else index.in_column[index.column_of(fact)]
    peers = [
        other
        for other in places
        if (index.facts[other].is_total, index.facts[other].role) == (fact.is_total, fact.role)
        and index.families[other] == index.families[at]
        and (fact.is_total or index.facts[other].label.section == fact.label.section)
    ]
    if len(peers) < 2:
        return None
    sign = {op.RANK_FROM_TOP: 1, op.RANK_FROM_BOTTOM: -1}.get(operation, target.role.direction)
    rank = 1 + sum(sign * index.sizes[other] > sign * index.sizes[at] for other in peers)
    peer = max(peers, key=lambda other: (sign * index.sizes[other], other == at))
    return Result(as_figure(exactly(int(rank)), target.mention, "ordinal"), [fact.mention], sign, peer)


def comparable(result: Result, candidate: Candidate, target: Target) -> tuple[Mention, Mention]:
    """The result and the claimed figure as `relate` should see them."""
    given, claimed = result.figure, target.mention
    if is_a_tally(claimed) and given.kind in ("number", "count") and not given.parts and size_of(given) > 1:
        top = claimed.parts[0] if claimed.parts else 0  # "4.5 out of 5" against a rating of 4.5
        claimed = claimed.but(kind=given.kind, value=top, interval=Interval(top, top), parts=None, step=0)
    is_bare = given.kind == "number" and not given.parts
    if is_bare and claimed.kind in ("percent", "points", "multiple", "ordinal") and not _is_a_ratio(given, claimed):
        given = given.but(kind=claimed.kind)  # a cell leaves its kind to a header that may not say
    elif claimed.kind == "number" and not claimed.parts and given.kind in ("percent", "points", "multiple", "ordinal"):
        claimed = claimed.but(kind=given.kind)
    elif {given.kind, claimed.kind} == {"percent", "points"} and result.is_a_cell:
        given = given.but(kind=claimed.kind)  # a column of changes is headed "%" either way
    # A quotient has to be rounded somewhere, but not by much.
    is_inexact = given.value is not None and given.value.denominator != 1 and candidate.operation is not op.STATED
    if is_inexact and not claimed.step and claimed.bound != "=" and claimed.value is not None:
        claimed = claimed.but(step=min(1, round_place(claimed.value), Fraction(abs(Fraction(claimed.value)), 8)))
    return given, claimed


def is_a_tally(claimed: Mention) -> bool:
    return bool(
        claimed.parts and claimed.parts[0] > 1 and claimed.text[0].isdigit() and not (claimed.bound or claimed.unit)
    )


def _is_a_ratio(given: Mention, claimed: Mention) -> bool:
    """Whether a bare 0.084 is nearer to the claimed percentage as 8.4% than as 0.084%."""
    return (
        claimed.kind == "percent" and 0 < abs(size_of(given)) < 1 and abs(size_of(claimed)) > 10 * abs(size_of(given))
    )


def bearing(relation: Relation | None, result: Result, facts: list[Fact], target: Target) -> int:
    if not target.is_figure:
        if result.peer is not None:
            return SUPPORTS if result.figure.value == 1 else REFUTES
        is_level = result.operands[0].interval == result.operands[1].interval
        agreement = result.direction * target.role.direction
        return SUPPORTS if agreement > 0 else REFUTES if agreement < 0 or is_level else OPEN
    if relation and relation.label != CONTRADICTION:
        return relation.label
    given, claimed = result.figure, target.mention
    if relation is None:
        return LOOSE if given.value is not None and given.value == claimed.value else UNRELATED
    if given.bound and claimed.step and _rounds_to(given, claimed):  # "at least 3,100" may well be "3K"
        return OPEN
    lacks_a_scale = bool(facts) and all(f.column >= 0 and f.scale == 1 and not f.scale_words for f in facts)
    return LOOSE if lacks_a_scale and claimed.step and _fits_at_another_scale(given, claimed) else REFUTES


def _rounds_to(given: Mention, claimed: Mention) -> bool:
    if given.value is None or claimed.value is None or claimed.bound or given.unit != claimed.unit:
        return False
    return 0 < abs(Fraction(given.value - claimed.value)) < Fraction(claimed.step, 2)


def _fits_at_another_scale(given: Mention, claimed: Mention) -> bool:
    if given.value is None or claimed.value is None or given.kind not in ("number", "money", "count") or given.step > 1:
        return False
    low, high = _reach(claimed.interval, claimed)
    return any(low <= given.value * scale <= high for scale in (10**3, 10**6, 10**9))


def _reach(interval: Interval, claimed: Mention) -> tuple[Fraction, Fraction]:
    value, half = Fraction(claimed.value or 0), Fraction(claimed.step, 2)
    if claimed.bound:  # a bound is met at many scales, so it has to be close
        return value * Fraction(9, 10), value * Fraction(11, 10)
    return min(Fraction(interval.low or 0), value - half), max(Fraction(interval.high or 0), value + half)


def may_match(sizes: np.ndarray, claimed: Mention) -> np.ndarray:
    """Which of these sizes could support the claimed figure, in sign, unit or scale. It errs towards yes."""
    size, sizes = abs(size_of(claimed)), np.abs(sizes)
    if claimed.kind == "year":  # a date is the number YYYYMMDD
        sizes = np.where(sizes > 1e6, sizes // 10_000, sizes)
    elif claimed.date:
        scale = 1 if claimed.date.day else 100
        return (sizes // scale == size // scale) | (sizes % 10_000 // scale == size % 10_000 // scale)
    written = abs(size_of(claimed.but(unit=None))) or 1.0
    rough_ends = [abs(roughly(end)) for end in claimed.interval[:2] if end is not None]
    ends = [end / written for end in rough_ends if end < LARGEST]
    half = roughly(claimed.step) / written / 2 + (0 if claimed.kind == "year" else 1e-6)
    low, high = min([*ends, 1 - half]), max([*ends, 1 + half])
    if claimed.bound in ("<", "<=", ">", ">=", "up to") and claimed.kind != "year":  # people choose a bound close by
        low, high = (1, 1.3) if claimed.interval.high is None else (0.75, 1)
    if claimed.kind == "year":
        return (sizes >= round(low * size)) & (sizes <= round(high * size))
    matches = sizes == float(claimed.parts[0]) if claimed.parts and is_a_tally(claimed) else np.zeros(len(sizes), bool)
    unscaled = [written / scale for scale in _THOUSANDS] if claimed.step and written >= 1e3 else []
    for target_size in {size, written, *unscaled}:
        slack = _CLOSE * (target_size != written)
        matches |= (sizes >= (low - slack) * target_size) & (sizes <= (high + slack) * target_size)
    return matches | (np.abs(sizes * 100 - size) <= half * size) if claimed.kind == "percent" else matches
