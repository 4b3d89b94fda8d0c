"""Claims that set two stated amounts against each other: "more than", "twice as many as", "the lowest"."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from solver.finding import CONTRADICTION, ENTAILMENT
from solver.symbolic.arithmetic.evaluator import amount_of, as_figure, calculate
from solver.symbolic.claims import lexicon
from solver.symbolic.claims.facts import Derivation, Fact, Text, derive
from solver.symbolic.claims.roles import Role
from solver.symbolic.claims.terms import Terms, cover, merged
from solver.symbolic.claims.times import Period, agreement
from solver.symbolic.reading import Exact

_SHORTLIST = 6
_MIN_CONTRAST = 0.15


class Ranking(NamedTuple):
    """A comparison with no figure of its own, settled from the amounts that it names."""

    label: int
    operands: tuple[Fact, ...]
    reason: str
    contrast: float  # how clearly the claim's words pick these amounts, from 0 to 1
    terms: Terms


class _Side(NamedTuple):
    terms: Terms
    period: Period


def _side(claim: Text, first: int, last: int) -> _Side:
    period: Period = {}
    for moment in claim.moments:
        if first <= moment.first < last:
            period |= moment.period
    return _Side(dict.fromkeys(filter(None, claim.concepts[first:last]), 1.0), period)


def _pivot(claim: Text) -> int | None:
    """The word between the two things compared."""
    words = claim.reading.words
    inside = {at for mention in claim.reading.mentions for at in range(mention.first, mention.last)}
    free = [at for at in range(1, len(words) - 1) if at not in inside]
    for at in free:
        if words[at].lower == "than" or words[at].lower in lexicon.COMPARING_WITHOUT_THAN:
            return at
    as_ = [at for at in range(len(words)) if words[at].lower == "as"]
    return as_[-1] if len(as_) > 1 and any(fact.family == "multiple" for fact in claim.facts) else None


def _fit(side: _Side, fact: Fact) -> float:
    agrees, clashes, _ = agreement(fact.period, side.period)
    return cover(side.terms, fact.terms) * bool(side.terms) + 0.5 * agrees - clashes - 0.2 * (fact.role.stage < 0)


def _operands(claim: Text, facts: Sequence[Fact], pivot: int) -> tuple[Fact, Fact, float] | None:
    """The two amounts that the words on either side of the pivot are about, and how clearly."""
    left, right = _side(claim, 0, pivot), _side(claim, pivot, len(claim.concepts))
    if not right.terms and not right.period:
        return None
    if right.terms and not left.period:
        left = left._replace(period=right.period)
    usable = [fact for fact in facts if _value(fact, fact) is not None]
    firsts, seconds = (sorted(usable, key=lambda f: -_fit(side, f))[:_SHORTLIST] for side in (left, right))
    best: tuple[float, Fact, Fact, float] | None = None
    for a in firsts:
        for b in seconds:
            if a is b or a.family != b.family or a.role.is_change != b.role.is_change:
                continue
            contrast = _fit(right, b) - _fit(right, a)
            score = _fit(left, a) + _fit(right, b) + contrast + 0.3 * _fit(left, b) + 0.2 * (a.noun == b.noun)
            if contrast >= _MIN_CONTRAST and (best is None or score > best[0]):
                best = score, a, b, min(1.0, contrast)
    return best[1:] if best else None


def _value(fact: Fact, like: Fact) -> Exact | None:
    amount = amount_of(fact.mention, like.mention.unit)
    return amount.value if amount else None


def gap_facts(target: Fact, claim: Text, evidence: Text) -> Iterator[Fact]:
    """The gap or the ratio between the two amounts that a claim such as "A has 9 more than B" compares."""
    pivot = _pivot(claim)
    families = None if target.family in ("multiple", "share") else {target.family, "share"}
    facts = [fact for fact in evidence.facts if not fact.role.is_change and (not families or fact.family in families)]
    found = _operands(claim, facts, pivot) if pivot else None
    if not found:
        return
    a, b, _ = found
    x, y = (amount_of(fact.mention, a.mention.unit) for fact in (a, b))
    sign = 1 if (_value(a, a) or 0) >= (_value(b, a) or 0) else -1
    larger, smaller = (fact.mention.text for fact in (a, b)[::sign])
    kind: str | None
    if target.family == "multiple":
        amount, kind, equation = calculate(lambda p, q: p / q, x, y), "multiple", f"{a.mention.text} / {b.mention.text}"
    elif target.family == "share" and a.family != "share":
        amount, kind = calculate(lambda p, q: sign * (p / q - 1) * 100, x, y), "percent"
        equation = f"({larger} - {smaller}) / {b.mention.text}"
    else:
        amount, kind = calculate(lambda p, q: sign * (p - q), x, y), "points" if a.family == "share" else None
        equation = f"{larger} - {smaller}"
    if amount:
        figure = as_figure(amount, a.mention, kind)
        note = figure.text + (" as much" if kind == "multiple" else " more" if sign > 0 else " less")
        derivation = Derivation(
            "ratio" if kind == "multiple" else "difference", (b, a), f"{equation} = {figure.text}", note
        )
        role = Role(is_change=True, direction=0 if kind == "multiple" else -sign if a.family == "ordinal" else sign)
        yield derive(derivation, figure, a, terms=merged(a.terms, b.terms), role=role, earlier=b.period)


def _orientation(claim: Text, fact: Fact) -> int:
    """-1 where the claim's "more" is the smaller figure: a higher rank, a faster time."""
    is_time = fact.family == "time"
    return -1 if fact.family == "ordinal" or (is_time and not lexicon.SPEED_WORDS.isdisjoint(claim.lemmas)) else 1


def rank(claim: Text, evidence: Text) -> Ranking | None:
    """Judge a comparative or a superlative between stated amounts."""
    words = claim.reading.words
    if not lexicon.NEGATIONS.isdisjoint(claim.lemmas):
        return None
    pivot = _pivot(claim)
    table = lexicon.COMPARATIVES if pivot else lexicon.SUPERLATIVES
    at = next((at for at in range(pivot or len(words) - 1, 0, -1) if words[at].lower in table), None)
    if at is None:
        return None
    direction = table[words[at].lower]
    facts = evidence.facts
    if words[at].lower in lexicon.AGE_WORDS and (births := [time for time in evidence.times if "born" in time.own]):
        facts, direction = births, -direction
    if pivot is None:
        return _superlative(claim, facts, direction) if words[at - 1].lower == "the" else None
    if not (found := _operands(claim, facts, pivot)):
        return None
    a, b, contrast = found
    return _ranking(claim, a, [b], direction, contrast)


def _superlative(claim: Text, facts: Sequence[Fact], direction: int) -> Ranking | None:
    """Only a claim about a closed set ("of the three") follows from the amounts that are listed."""
    side = _side(claim, 0, len(claim.concepts))
    usable = [fact for fact in facts if _value(fact, fact) is not None]
    side = side._replace(terms={term: 3 if term in claim.names else 1 for term in side.terms})
    subject = max(usable, key=lambda fact: _fit(side, fact), default=None)
    if subject is None:
        return None
    rivals = [f for f in usable if f is not subject and f.sentence == subject.sentence and f.family == subject.family]
    rivals = [
        fact for fact in rivals if fact.period == subject.period and fact.role.is_change == subject.role.is_change
    ]
    if not rivals:
        return None
    contrast = _fit(side, subject) - max(_fit(side, rival) for rival in rivals)
    ranking = _ranking(claim, subject, rivals, direction, min(1.0, 2 * contrast))
    closed = any(fact.mention.value == len(rivals) + 1 for fact in claim.facts)
    return ranking if contrast > 0.03 and (closed or ranking.label == CONTRADICTION) else None


def _ranking(claim: Text, subject: Fact, rivals: Sequence[Fact], direction: int, contrast: float) -> Ranking:
    direction *= _orientation(claim, subject)
    own = _value(subject, subject) or 0
    closest = max(rivals, key=lambda rival: direction * (_value(rival, subject) or 0))
    other = _value(closest, subject) or 0
    sign = "=" if own == other else ">" if own > other else "<"
    label = ENTAILMENT if direction * (own - other) > 0 else CONTRADICTION
    reason = f"{subject.mention.text} {sign} {closest.mention.text}"
    return Ranking(label, (subject, *rivals), reason, contrast, merged(subject.terms, *(r.terms for r in rivals)))
