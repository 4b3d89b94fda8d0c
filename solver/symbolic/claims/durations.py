"""The time between two dates or clock times, and ages."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from math import floor

from solver.symbolic.arithmetic.evaluator import as_figure, exactly
from solver.symbolic.claims import lexicon
from solver.symbolic.claims.facts import Derivation, Fact, Text, derive
from solver.symbolic.claims.terms import cover, merged
from solver.symbolic.claims.times import day_number
from solver.symbolic.reader.exact import tidy
from solver.symbolic.reading import Unit

_SECONDS = {"minute": 60, "day": 86_400, "month": 2_629_800, "year": 31_557_600}
_REACH = 4


def duration_facts(target: Fact, claim: Text, evidence: Text) -> Iterator[Fact]:
    """The span between the two times that the claim's words point to, in the claim's unit."""
    unit = target.mention.unit
    times = [fact for fact in evidence.times if fact.period]
    if unit is None or len(times) < 2:
        return
    is_age = not lexicon.AGES.isdisjoint(claim.lemmas) or "live" in claim.lemmas
    ends = _ends_of_an_age(claim, times) if is_age else None
    ends = ends or _ends_of_a_span(target, claim, times)
    if ends is None or (measured := _between(*ends, unit)) is None:
        return
    length, grain = measured
    if not 1 / 13 < Fraction(unit.factor, _SECONDS[grain]) < (1500 if grain == "minute" else 40_000):
        return  # years do not give a span in days, nor clock times one in years
    if _SECONDS[grain] < unit.factor:
        # People count whole years of an age, and round any other span to the unit that they give it in.
        whole = target.mention.value is not None and target.mention.value.denominator == 1 and not target.mention.bound
        length = Fraction(floor(length)) if is_age else Fraction(round(length)) if whole and length > 1 else length
    figure = as_figure(exactly(tidy(length)), target.mention)
    first, last = ends
    equation = f"from {first.mention.text} to {last.mention.text} is {figure.text}"
    note = f"at the age of {figure.text}" if is_age else f"after {figure.text}"
    terms = merged(first.terms, last.terms)
    derivation = Derivation("duration", ends, equation, note)
    yield derive(derivation, figure, last, terms=terms, period={}, moment=None, own=frozenset(), owners=frozenset())


def _closeness(claim: Text, time: Fact) -> float:
    named = any(moment.period and moment.period.items() <= time.period.items() for moment in claim.moments)
    return cover(dict.fromkeys(claim.vocabulary, 1), time.terms) + named


def _is_lifespan(first: Fact) -> bool:
    """Reference works put a life's two dates in brackets after the name."""
    opener = first.reading.words[first.mention.first - 1].lower
    return bool(first.moment and first.moment.opens_range) and opener == "("


def _ends_of_an_age(claim: Text, times: Sequence[Fact]) -> tuple[Fact, Fact] | None:
    for at, birth in enumerate(times):
        lifespan = _is_lifespan(birth) and at + 1 < len(times)
        if lifespan and not lexicon.DEATHS.isdisjoint(claim.lemmas):
            return birth, times[at + 1]
        if lifespan or "born" in birth.own or "bear" in birth.own:
            later = times[at + 1 + lifespan :]
            if not lexicon.DEATHS.isdisjoint(claim.lemmas):
                later = [time for time in later if "die" in time.own]
            return (birth, max(later, key=lambda time: _closeness(claim, time))) if later else None
    return None


def _ends_of_a_span(target: Fact, claim: Text, times: Sequence[Fact]) -> tuple[Fact, Fact] | None:
    at = max(range(len(times)), key=lambda index: _closeness(claim, times[index]))
    best = times[at]
    relative = not {"after", "before", "later", "earlier"}.isdisjoint(claim.lemmas)
    if not relative:
        if best.moment and best.moment.opens_range and at + 1 < len(times):
            return best, times[at + 1]
        if at and (previous := times[at - 1]).moment and previous.moment.opens_range:
            return previous, best
    others = [time for time in times[max(0, at - _REACH) : at + _REACH + 1] if time is not best]
    others = [time for time in others if time.family == best.family and time.period != best.period]
    if not others:
        return None
    # The other end is the one that best explains the claim's words that the first end leaves over.
    left = {term: 1 - best.terms.get(term, 0) for term in claim.vocabulary}
    other = max(others, key=lambda t: (round(cover(left, t.terms), 1), -abs(t.mention.first - best.mention.first)))
    return (best, other) if best.mention.first < other.mention.first else (other, best)


def _between(first: Fact, last: Fact, unit: Unit) -> tuple[Fraction, str] | None:
    """The time from one to the other in `unit`, and the finest field that both give."""
    a, b = first.period, last.period
    shared = a.keys() & b.keys()
    years = b["year"] - a["year"] if "year" in shared else 0
    count: Fraction | int
    if "minute" in shared:
        count, grain = (b["minute"] - a["minute"]) % 1440, "minute"
    elif "day" in shared and unit.factor < _SECONDS["month"] * 0.9:
        year = a.get("year") or b.get("year") or 2001
        start, end = day_number(a, year), day_number(b, year)
        if start is None or end is None:
            return None
        count, grain = end - start, "day"
    elif "month" in shared:
        days = Fraction(b["day"] - a["day"], 31) if "day" in shared else 0
        count, grain = years * 12 + b["month"] - a["month"] + days, "month"
        if unit.factor >= _SECONDS["month"] * 0.9:
            return abs(Fraction(count)) / round(Fraction(unit.factor, _SECONDS["month"])), "day" if days else "month"
    elif "year" in shared:
        count, grain = years, "year"
        if unit.factor >= _SECONDS["year"] * 0.9:
            return Fraction(abs(count), round(Fraction(unit.factor, _SECONDS["year"]))), grain
    else:
        return None
    return abs(Fraction(count)) * _SECONDS[grain] / unit.factor, grain
