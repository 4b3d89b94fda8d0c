"""What the ranker is told of each candidate for a claimed figure. Each list of names stands above what computes it."""

from math import log, log1p
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from solver_kernels.bags import ACROSS, NEAR, Floats, Ints
from solver_kernels.jit import kernel

ROLES = ("level", "earlier", "change", "label")
_LEVEL, _EARLIER, _CHANGE, _LABEL = range(len(ROLES))
NONE = 0  # the code of no noun, no unit and no column
_LARGEST_SHARE = 200
_JOINED = 6  # operands of a long list that its cover is taken from

# A fact as a record. Equal families, nouns, units and columns of one table have equal codes. Its period is the years
# from `first_year` up to `end_year` in an array of them, in rising order.
_NUMBERS = ("piece", "row", "column", "table_column", "first_year", "end_year", "family", "noun", "unit", "role")
_FLAGS = ("is_bare", "is_share", "is_total", "is_unasserted", "is_bounded")
_FIELDS = [*((name, "i4") for name in (*_NUMBERS, "direction")), *((name, "?") for name in _FLAGS), ("size", "f8")]
FACT = np.dtype((np.record, np.dtype(_FIELDS, align=True)))  # a record's fields are attributes without numba too
Facts = NDArray[Any]
# The facts of one piece or one column, labels aside. The highest and the lowest are among those that are no totals.
_SIZE, _FIRST, _LAST, _ITEMS, _HIGHEST, _LOWEST = range(6)


class Claimed(NamedTuple):
    """The claimed figure, with the evidence's codes. What is missing is 0."""

    family: int
    noun: int
    unit: int
    direction: int
    year: int  # the one beside it
    last_year: int  # of the claim
    latest_year: int  # of the evidence
    is_share: bool
    is_figure: bool


@kernel
def groups(facts: Facts, group_of: NDArray[np.int32], many: int) -> Ints:
    """A row about the facts of each piece, or of each column."""
    out = np.zeros((many, 6), np.int64)
    for at in range(len(facts)):
        fact, group = facts[at], out[group_of[at]]
        if fact.role != _LABEL:
            group[_FIRST], group[_LAST] = group[_FIRST] if group[_SIZE] else at, at
            group[_SIZE] += 1
            if fact.column >= 0 and not fact.is_total:
                if not group[_ITEMS] or fact["size"] > facts[group[_HIGHEST]]["size"]:
                    group[_HIGHEST] = at
                if not group[_ITEMS] or fact["size"] < facts[group[_LOWEST]]["size"]:
                    group[_LOWEST] = at
                group[_ITEMS] += 1
    return out


@kernel
def _is_of(fact: Any, years: Ints, year: int) -> bool:
    found = False
    for at in range(fact.first_year, fact.end_year):
        found |= years[at] == year
    return found


TRAITS = (
    *("has a period", "period claimed", "period beside", "last period claimed", "period before", "other period"),
    *("latest period", "same family", "bare", "same noun", "other noun", "same unit", "cell", "total", "unasserted"),
    *("earlier", "change", "label", "same direction", "other direction", "column's top", "column's bottom"),
    *("first row", "first of its piece", "last of its piece", "share", "bounded"),
    *("the label claimed", "size", "whole", "zero", "too large a share"),
)
_TRAITS, _NAMED, _TRAIT_SIZE = len(TRAITS), TRAITS.index("the label claimed"), TRAITS.index("size")


@kernel
def traits(
    facts: Facts, years: Ints, pieces: Ints, columns: Ints, claimed: Claimed, claimed_years: Ints, named: Ints
) -> Floats:
    """The TRAITS of each fact. `named` has the labels that the claimed figure repeats."""
    out = np.zeros((len(facts), _TRAITS), np.float32)
    for at in range(len(facts)):
        fact = facts[at]
        piece, column, size = pieces[fact.piece], columns[fact.table_column], abs(fact["size"])
        has_period, is_claimed = fact.end_year > fact.first_year, False
        for year in claimed_years:
            is_claimed |= _is_of(fact, years, year)
        have_nouns = (fact.noun != NONE) & (claimed.noun != NONE)
        agreement = fact.direction * claimed.direction * claimed.is_figure
        # Whether a cell tops its column is what a superlative claims, so it may not help to choose that cell.
        is_ranked, is_listed = claimed.is_figure & (column[_ITEMS] > 2), fact.role != _LABEL
        flags = (
            has_period, is_claimed, _is_of(fact, years, claimed.year), _is_of(fact, years, claimed.last_year),
            _is_of(fact, years, claimed.last_year - 1), has_period & (len(claimed_years) > 0) & (not is_claimed),
            _is_of(fact, years, claimed.latest_year), fact.family == claimed.family, fact.is_bare,
            have_nouns & (fact.noun == claimed.noun), have_nouns & (fact.noun != claimed.noun),
            (fact.unit != NONE) & (fact.unit == claimed.unit), fact.column >= 0, fact.is_total, fact.is_unasserted,
            fact.role == _EARLIER, fact.role == _CHANGE, fact.role == _LABEL, agreement > 0, agreement < 0,
            is_ranked & (at == column[_HIGHEST]), is_ranked & (at == column[_LOWEST]), fact.row == 0,
            is_listed & (at == piece[_FIRST]), is_listed & (at == piece[_LAST]), fact.is_share, fact.is_bounded,
            False, False, size % 1 == 0, size == 0, claimed.is_share & (size > _LARGEST_SHARE),
        )  # fmt: skip
        for place in range(len(flags)):
            out[at, place] = flags[place]
        out[at, _TRAIT_SIZE] = log1p(min(size, 1e15)) / 16
    for at in named:
        out[at, _NAMED] = 1
    return out


@kernel
def _likeness(first: int, second: int, starts: Ints, terms: Ints, is_word: NDArray[np.bool_], seen: Ints) -> float:
    """The share of two bags' words that both have. `seen` is room for a 0 for each term."""
    shared = either = 0
    for bag in (first, second):
        for at in range(starts[bag], starts[bag + 1]):
            if is_word[terms[at]]:
                shared += seen[terms[at]]
                either += 1 - seen[terms[at]]
                seen[terms[at]] = bag == first
    for at in range(starts[first], starts[first + 1]):
        seen[terms[at]] = 0
    return (shared + 0.1) / (either + 0.1)


PLACING = (
    *("one piece", "one column", "adjacent", "in order", "later first", "earlier first", "a year apart"),
    *("like rows", "like columns", "same noun", "unlike sizes", "share of the list", "all periods claimed", "operands"),
)
_PLACING = len(PLACING)


@kernel
def placing(
    bounds: Ints,
    operands: Ints,
    facts: Facts,
    years: Ints,
    pieces: Ints,
    columns: Ints,
    claimed_years: Ints,
    fact_bags: Ints,
    bag_starts: Ints,
    terms: Ints,
    is_word: NDArray[np.bool_],
) -> Floats:
    """The PLACING of each candidate's first and last operand. Those of candidate c lie from `bounds[c]` to the next."""
    out, seen = np.zeros((len(bounds) - 1, _PLACING), np.float32), np.zeros(len(is_word), np.int64)
    for candidate in range(len(bounds) - 1):
        row, many = out[candidate], bounds[candidate + 1] - bounds[candidate]
        if many < 2:
            continue
        a, b = operands[bounds[candidate]], operands[bounds[candidate + 1] - 1]
        first, last = facts[a], facts[b]
        one_column = (first.column >= 0) & (first.column == last.column)
        apart = 0
        if first.end_year > first.first_year and last.end_year > last.first_year:
            apart = years[first.end_year - 1] - years[last.end_year - 1]
        order = apart if apart else int(last.role == _EARLIER) - int(first.role == _EARLIER)
        has_all_years = len(claimed_years) > 0
        for year in claimed_years:
            has_it = False
            for at in range(bounds[candidate], bounds[candidate + 1]):
                has_it |= _is_of(facts[operands[at]], years, year)
            has_all_years &= has_it
        peers = columns[first.table_column, _SIZE] if one_column else pieces[first.piece, _SIZE]
        row[0], row[1] = first.piece == last.piece, one_column
        row[2], row[3] = abs(first.piece - last.piece if one_column else a - b) == 1, a < b
        row[4], row[5], row[6] = order > 0, order < 0, abs(apart) == 1
        row[7] = _likeness(fact_bags[a, NEAR], fact_bags[b, NEAR], bag_starts, terms, is_word, seen)
        row[8] = _likeness(fact_bags[a, ACROSS], fact_bags[b, ACROSS], bag_starts, terms, is_word, seen)
        row[9] = (first.noun != NONE) & (first.noun == last.noun)
        row[10] = min(2, abs(log(abs(first["size"]) + 1e-9) - log(abs(last["size"]) + 1e-9)) / 3)
        row[11], row[12], row[13] = many / max(many, peers), has_all_years, log(many)
    return out


JOINT_COVERS = ("joint cover", "gain", "least covered")


@kernel
def joint_covers(bounds: Ints, operands: Ints, by_term: Floats, weights: Floats, covered: Floats) -> Floats:
    """How much of the claim each candidate's operands cover together, the gain on the best alone, and the least."""
    out, together = np.zeros((len(bounds) - 1, 3), np.float32), np.zeros(len(weights), np.float32)
    for candidate in range(len(bounds) - 1):
        start = bounds[candidate]
        joint, best, least = 0.0, 0.0, 1.0 if bounds[candidate + 1] - start < _JOINED else np.inf
        for at in range(start, min(bounds[candidate + 1], start + _JOINED)):
            fact, alone = operands[at], 0.0
            for term in range(len(weights)):
                alone += by_term[fact, term] * weights[term]
                together[term] = max(together[term], by_term[fact, term])
            best, least = max(best, alone), min(least, covered[fact])
        for term in range(len(weights)):
            joint += together[term] * weights[term]
            together[term] = 0
        out[candidate, 0], out[candidate, 1], out[candidate, 2] = joint, joint - best, least
    return out


@kernel
def below_the_best(covers: Floats, by_difference: Ints, by_ratio: Ints) -> Floats:
    """How far each fact falls short of the best one, in these columns."""
    out = np.zeros((len(covers), len(by_difference) + len(by_ratio)), np.float32)
    for place in range(out.shape[1]):
        is_ratio = place >= len(by_difference)
        column, best = by_ratio[place - len(by_difference)] if is_ratio else by_difference[place], 0.0
        for fact in range(len(covers)):
            best = max(best, covers[fact, column])
        for fact in range(len(covers)):
            own = covers[fact, column]
            out[fact, place] = max(-1, 2 * ((own + 1e-3) / (best + 1e-3) - 1)) if is_ratio else own - best
    return out
