"""Sums, averages, remainders, differences and rates, where the claim's words ask for them."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import dropwhile, pairwise

from solver.symbolic.arithmetic.evaluator import Amount, amount_of, as_figure, calculate
from solver.symbolic.choosers import universals
from solver.symbolic.claims import lexicon
from solver.symbolic.claims.facts import Derivation, Fact, Text, derive
from solver.symbolic.claims.roles import Role
from solver.symbolic.claims.shares import whole_of
from solver.symbolic.claims.terms import concept, merged, stem
from solver.symbolic.claims.times import Period
from solver.symbolic.reading import Word

_LONGEST_LIST = 12
_REACH = 6


def total_facts(target: Fact, claim: Text, evidence: Text, anchor: Fact) -> Iterator[Fact]:
    """The calculations that the claim asks of the figures around `anchor`, the stated fact that it is closest to."""
    several = sum(not fact.counts_items for fact in claim.facts) > 1
    words = claim.reading.words[target.clause[0] : target.clause[1]] if several else claim.reading.words
    lemmas = {word.lemma for word in words}
    items = _list_around(anchor, evidence.facts)
    at = evidence.facts.index(anchor)
    nearby = evidence.facts[max(0, at - _REACH) : at + _REACH]
    averages = bool(lemmas & universals.AVERAGES)
    if len(items) > 1:
        named = _named(items, target, claim)
        if averages and not any("average" in item.terms for item in items):
            yield from _sum(named if len(named) > 1 else items, True, divided=True)
        elif (lemmas & lexicon.DIFFERENCES) - evidence.lemmas and len(items) == 2:
            yield from _difference(items)
        elif len(named) != 1 and not _holds_its_total(items):
            asked = _asks_for_a_total(words, evidence)
            alone = sum(fact.family == target.family for fact in claim.facts) == 1
            if asked or (alone and ("and" in lemmas if named else _are_alike(items, target))):
                yield from _sum(named or items, asked)
    if lemmas & lexicon.REMAINDERS and (found := whole_of(evidence.facts, at)):
        yield from _remainder(found[0], items)
    if averages or lemmas & universals.DISTRIBUTIVES:
        yield from _per(target, anchor, nearby, averages or bool(evidence.lemmas & lexicon.EVEN_SPLITS))
    yield from _price_times_count(anchor, nearby)


def listed_with(anchor: Fact, target: Fact, claim: Text, evidence: Text) -> list[Fact]:
    """The anchor's list if it is of bare figures ("4, 6 and 7 kg"), or else those items that the claim names."""
    items = _list_around(anchor, evidence.facts)
    words = anchor.reading.words
    between = (word for one, other in pairwise(items) for word in words[one.mention.last : other.mention.first])
    if all(word.lower in (",", "and") or stem(word.lemma) == items[-1].noun for word in between):
        return items
    return _named(items, target, claim)


def _asks_for_a_total(words: Sequence[Word], evidence: Text) -> bool:
    lemmas = [word.lemma for word in words]
    if "worldwide" in lemmas and "worldwide" not in evidence.lemmas:
        return True
    return not (universals.TOTALS.isdisjoint(lemmas) and universals.TOTAL_PHRASES.isdisjoint(pairwise(lemmas)))


def _list_around(anchor: Fact, facts: Sequence[Fact]) -> list[Fact]:
    """The like figures of the anchor's sentence, and of a next one that adds to it ("a further 85")."""
    at = facts.index(anchor)
    nearby = facts[max(0, at - _LONGEST_LIST) : at + _LONGEST_LIST]
    alike = [
        fact
        for fact in nearby
        if fact.family == anchor.family
        and fact.role.is_change == anchor.role.is_change
        and fact.role.stage >= 0
        and not (fact.role.is_whole or fact.counts_items)
    ]
    items = [fact for fact in alike if fact.sentence == anchor.sentence]
    mixed = len({item.mention.kind == "percent" for item in items}) > 1
    if mixed or anchor.family == "temperature" or not all(_is_listed(*pair) for pair in pairwise(items)):
        return []
    for first, second in pairwise(alike):
        if anchor in (first, second) and second.sentence == first.sentence + 1 and _adds_more(second):
            items = sorted({*items, first, second}, key=lambda fact: fact.mention.first)
    return items if len(items) < _LONGEST_LIST else []


def _is_listed(first: Fact, second: Fact) -> bool:
    between = first.reading.words[first.mention.last : second.mention.first]
    joins = {word.lemma for word in between} & lexicon.CLAUSE_BREAKS
    return bool(joins) and joins.isdisjoint(lexicon.CONTRASTS)


def _adds_more(fact: Fact) -> bool:
    first = fact.mention.first
    return any(word.lower in lexicon.ADDITIONS for word in fact.reading.words[max(0, first - 2) : first])


def _named(items: Sequence[Fact], target: Fact, claim: Text) -> list[Fact]:
    """The items that the claim singles out, by a word or a period that no other item has."""
    periods = [moment.period for moment in claim.moments if not moment.opens_range]
    spans_a_range = any(moment.opens_range for moment in claim.moments)
    mentioned = {term for term, weight in target.terms.items() if weight > 0.7}
    tail = dropwhile(lambda word: word.lower != "including", claim.reading.words)
    included = set(map(concept, tail))  # "including the levy" adds an item to those named, and singles none out
    named, added = [], []
    for item in items:
        others = [other for other in items if other is not item]
        own = _label_of_first(items) if item is items[0] else item.own
        distinct = own.difference(*(other.own for other in others)) - {items[-1].noun}
        dated = not spans_a_range and any(_within(p, item) and not any(_within(p, o) for o in others) for p in periods)
        if dated or not distinct.isdisjoint(mentioned):
            named.append(item)
        elif (item.own & included).difference(*(other.own for other in others)):
            added.append(item)
    return [item for item in items if item in named + added] if named else []


def _label_of_first(items: Sequence[Fact]) -> frozenset[str]:
    """The first item's clause also holds the words that all share. Its own are placed as the second item's are."""
    first, second = items[:2]
    words = first.reading.words
    if any(map(concept, words[second.clause[0] : second.mention.first])):
        head = list(filter(None, map(concept, words[first.clause[0] : first.mention.first])))
        return first.owners.intersection(head) or frozenset(head[:1])
    return first.own.intersection(map(concept, words[first.mention.last : first.clause[1]]))


def _within(period: Period, fact: Fact) -> bool:
    return bool(period) and period.items() <= fact.period.items()


def _holds_its_total(items: Sequence[Fact]) -> bool:
    return any(
        word.lemma in lexicon.STATED_TOTALS
        for item in items
        for word in item.reading.words[item.clause[0] : item.clause[1]]
    )


def _are_alike(items: Sequence[Fact], target: Fact) -> bool:
    """Whether the items count the claim's very thing in different places, so that it could mean their sum."""
    if (
        len({item.period.get("year") for item in items}) > 1
        or items[0].family != "count"
        or any(item.mention.bound for item in items)
    ):
        return False
    return len({item.noun for item in items}) == 1 and (target.noun in (None, items[0].noun))


def _amounts(items: Sequence[Fact]) -> list[Amount | None]:
    return [amount_of(item.mention, items[0].mention.unit) for item in items]


def _result(derivation: Derivation, amount: Amount | None, like: Fact, kind: str | None = None) -> Iterator[Fact]:
    """`derivation` holds the left side of its equation, and a note with a place for the result."""
    if amount is None:
        return
    figure, operands = as_figure(amount, like.mention, kind), derivation.operands
    derivation = derivation._replace(
        equation=f"{derivation.equation} = {figure.text}", note=derivation.note.format(figure.text)
    )
    period = {name: v for name, v in like.period.items() if all(o.period.get(name, v) == v for o in operands)}
    terms = merged(*(operand.terms for operand in operands), {derivation.name: 1})
    noun = operands[-1].noun if derivation.name == "total" else like.noun
    yield derive(
        derivation,
        figure,
        like,
        terms=terms,
        period=period,
        noun=noun,
        own=frozenset(),
        owners=frozenset(),
        role=Role(),
    )


def _sum(items: Sequence[Fact], asked: bool, divided: bool = False) -> Iterator[Fact]:
    equation, count = " + ".join(item.mention.text for item in items), len(items)
    if divided:
        derivation = Derivation("average", tuple(items), f"({equation}) / {count}", "an average of {}")
    else:
        derivation = Derivation("total", tuple(items), equation, "{} in total", asked)
    total = calculate(lambda *xs: sum(xs, Fraction()) / (count if divided else 1), *_amounts(items))
    yield from _result(derivation, total, items[0])


def _difference(items: Sequence[Fact]) -> Iterator[Fact]:
    amounts = _amounts(items)
    sizes = [amount.value if amount else None for amount in amounts]
    if sizes[0] is None or sizes[1] is None:
        return
    order = 1 if sizes[0] >= sizes[1] else -1
    equation = " - ".join(item.mention.text for item in items[::order])
    derivation = Derivation("difference", tuple(items), equation, "a difference of {}")
    gap = calculate(lambda a, b: a - b, *amounts[::order])
    yield from _result(derivation, gap, items[0], "points" if items[0].family == "share" else None)


def _remainder(whole: Fact, parts: Sequence[Fact]) -> Iterator[Fact]:
    items = [whole, *(part for part in parts if part is not whole)]
    if all(item.family == whole.family for item in items):
        derivation = Derivation("remainder", tuple(items), " - ".join(i.mention.text for i in items), "leaving {}")
        yield from _result(derivation, calculate(lambda x, *parts: x - sum(parts), *_amounts(items)), whole)


def _per(target: Fact, anchor: Fact, nearby: Sequence[Fact], is_even: bool) -> Iterator[Fact]:
    """An amount divided by the count of what the claim spreads it over: "each hospital", "a month"."""
    words = target.reading.words
    marks = [at for at, word in enumerate(words) if word.lower in universals.DISTRIBUTIVES or word.lower == "a"]
    over = {stem(word.lemma) for at in marks for word in words[at + 1 : at + 5]}
    stated = anchor.reading.words[anchor.clause[0] : anchor.clause[1]]
    following = [word.lower for word in anchor.reading.words[anchor.mention.last : anchor.mention.last + 1]]
    opening = anchor.reading.words[anchor.reading.sentences[anchor.sentence]].lower
    if (
        following in (["a"], ["an"])
        or opening in ("each", "every")
        or any(word.lower in universals.DISTRIBUTIVES for word in stated)
    ):
        return  # it is a rate already
    if any(word.lower in ("each", "apiece") for word in words):
        if not is_even:
            return  # 24 episodes in three series need not be eight in each
        over |= target.terms.keys()
    for divisor in nearby:
        unit = divisor.mention.unit
        counted = divisor.noun if not unit else stem(unit.name) if unit.dimension != anchor.family else None
        if divisor is not anchor and divisor.sentence == anchor.sentence and counted in over and counted != target.noun:
            equation = f"{anchor.mention.text} / {divisor.mention.text}"
            rate = calculate(lambda x, n: x / n, amount_of(anchor.mention), amount_of(divisor.mention))
            yield from _result(Derivation("rate", (anchor, divisor), equation, "{} each"), rate, anchor)
            return


def _price_times_count(anchor: Fact, nearby: Sequence[Fact]) -> Iterator[Fact]:
    """ "Three $20 notes" are $60."""
    for count in nearby:
        if count.family == "count" and anchor.mention.unit and count.mention.last == anchor.mention.first:
            equation = f"{count.mention.text} x {anchor.mention.text}"
            total = calculate(lambda n, x: n * x, amount_of(count.mention), amount_of(anchor.mention))
            yield from _result(Derivation("total", (count, anchor), equation, "{} in total"), total, anchor)
