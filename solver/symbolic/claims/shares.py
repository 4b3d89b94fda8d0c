"""Parts and wholes: a count as a share of its total, a share as a count, and what is left over."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from solver.symbolic.arithmetic.evaluator import amount_of, as_figure, calculate, exactly
from solver.symbolic.claims.facts import Derivation, Fact, derive
from solver.symbolic.claims.terms import merged

_REACH = 6  # facts between a part and its whole
_BACK_REFERENCES = frozenset({"whom", "which", "them", "those", "these"})


def share_facts(facts: Sequence[Fact]) -> Iterator[Fact]:
    for at, fact in enumerate(facts):
        if fact.role.is_change:
            continue
        if fact.mention.parts and fact.family == "share" and fact.mention.parts[1] >= 10:
            yield from _sides(fact)
        if found := whole_of(facts, at):
            yield from _as_part(fact, *found)


def _sides(fact: Fact) -> Iterator[Fact]:
    """ "69 out of 100" is also a score of 69, and "12 of 400 volunteers" a count of 12."""
    assert fact.mention.parts
    size = fact.mention.parts[1]
    if part := calculate(lambda percent: percent * size / 100, amount_of(fact.mention)):
        figure = as_figure(part, fact.mention, "count")
        yield replace(fact, mention=figure, family="count")


def whole_of(facts: Sequence[Fact], at: int) -> tuple[Fact, bool] | None:
    """The total that a fact is a part of, and whether the text says so or only suggests it."""
    part = facts[at]
    if part.role.is_whole or part.family == "ordinal":
        return None
    following = facts[at + 1] if at + 1 < len(facts) else None
    if following and following.role.is_whole and 0 < following.mention.first - part.mention.last <= 5:
        return (following, True) if _could_hold(following, part) else None
    earlier = [fact for fact in reversed(facts[max(0, at - _REACH) : at]) if part.sentence - fact.sentence <= 1]
    for whole in earlier:
        counts_others = (whole.sentence != part.sentence or not whole.noun) and part.noun not in (None, whole.noun)
        if _could_hold(whole, part) and not counts_others and (whole.role.is_whole or _points_back(part)):
            return whole, True
    for whole in (*earlier, *facts[at + 1 : at + 3]):
        same_noun = whole.noun and (whole.noun == part.noun or (part.noun is None and part.family == "count"))
        if same_noun and whole.period == part.period and whole.role.stage >= 0 and _could_hold(whole, part):
            return whole, False
    return None


def _points_back(part: Fact) -> bool:
    """Whether it reads "35% of whom" or "of which three"."""
    words, mention = part.reading.words, part.mention
    around = [word.lower for word in words[max(0, mention.first - 2) : mention.last + 2]]
    return "of" in around and not _BACK_REFERENCES.isdisjoint(around)


def _could_hold(whole: Fact, part: Fact) -> bool:
    if whole.role.is_change or whole.family in ("share", "points", "ordinal", "multiple"):
        return False
    if part.family == "share":
        return True
    size, total = amount_of(part.mention, whole.mention.unit), whole.mention.value
    if part.family != whole.family or size is None or size.value is None or total is None:
        return False
    return size.value < total


def _as_part(part: Fact, whole: Fact, stated: bool) -> Iterator[Fact]:
    total, size = amount_of(whole.mention), amount_of(part.mention, whole.mention.unit)
    if part.family == "share":
        amount, kind = calculate(lambda percent, x: percent * x / 100, size, total), None
        equation = f"{part.mention.text} x {whole.mention.text}".replace(" of x", " x")
    else:
        amount, kind = calculate(lambda x, y: 100 * x / y, size, total), "percent"
        equation = f"{part.mention.text} / {whole.mention.text}"
    if amount:
        figure = as_figure(amount, whole.mention, kind)
        derivation = Derivation("share", (whole, part), f"{equation} = {figure.text}", figure.text, stated)
        terms = merged(part.terms, dict.fromkeys(whole.own, 0.9))
        yield derive(derivation, figure, part, terms=terms, noun=whole.noun)


def complement(share: Fact) -> Fact | None:
    """The share of which the same is not true."""
    rest = calculate(lambda x, y: x - y, exactly(100), amount_of(share.mention))
    if rest is None:
        return None
    figure = as_figure(rest, share.mention, "percent")
    note = f"{figure.text} {'do' if share.negative else 'do not'}"
    derivation = Derivation("remainder", share.sources, f"100% - {share.mention.text} = {figure.text}", note)
    return derive(derivation, figure, share, negative=not share.negative)
