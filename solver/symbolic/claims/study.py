"""Turns a text's figures into facts."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from solver.symbolic.arithmetic.evaluator import family
from solver.symbolic.claims import lexicon
from solver.symbolic.claims.clauses import Clause, Extent, cut, tie
from solver.symbolic.claims.facts import Fact, Text
from solver.symbolic.claims.figures import find_figures
from solver.symbolic.claims.roles import Role, read_role
from solver.symbolic.claims.terms import Terms, concept, merged, stem
from solver.symbolic.claims.times import Moment, Period, find_moments
from solver.symbolic.reading import Mention, Reading

_PREVIOUS_SENTENCE = 0.25
_TOPIC = 0.55  # the names that a passage opens with stand for any owner that a later sentence leaves out
_CONTINUATION = 0.85
_CARRIED_WORDS = 30
_TOPIC_WORDS = 8
_TITLE = 0.8  # the words before an opening colon hold for the whole passage
_TITLE_WORDS = 16
_LONG_TEXT = 2_000  # characters


def study(reading: Reading) -> Text:
    """Find a text's facts. The time taken is linear in its length."""
    return (_long_texts if len(reading.text) > _LONG_TEXT else _short_texts)(reading)


def _study(reading: Reading) -> Text:
    moments = find_moments(reading)
    figures = find_figures(reading, moments)
    unbroken = {at for figure in figures for at in range(figure.first, figure.last)}
    unbroken.update(at for moment in moments for at in range(moment.first, moment.last))
    ranks = [figure for figure in figures if figure.kind == "ordinal"]
    amounts = [figure for figure in figures if figure.kind != "ordinal"]
    # An ordinal may only say which thing is meant ("a first-class stamp"), so it stays a concept too.
    text = _wording(reading, moments, unbroken.difference(rank.number_first for rank in ranks if rank.text.isalpha()))
    opening = _opening(text, amounts, unbroken)
    dated = [moment for moment in moments if moment.mention]
    groups = zip(*(_by_sentence(parts, text.sentences) for parts in (amounts, ranks, moments, dated)), strict=True)
    for number, (its_amounts, its_ranks, its_moments, its_dates) in enumerate(groups):
        if its_amounts or its_ranks or its_dates:
            sentence = _Sentence(text, number, its_moments, unbroken, opening)
            text.facts += sentence.amounts(its_amounts) + sentence.amounts(its_ranks)
            text.times += [time for time in sentence.times(its_dates) if time.mention.first >= opening.title_end]
    return text


def _wording(reading: Reading, moments: list[Moment], figure_tokens: set[int]) -> Text:
    """The text with its words sorted out, and no facts yet."""
    words, openers = reading.words, set(reading.sentences)
    concepts = [None if at in figure_tokens else concept(word) for at, word in enumerate(words)]
    capitals = [(at, term) for at, term in enumerate(concepts) if term and words[at].is_title]
    inner_names = frozenset(term for at, term in capitals if at not in openers)
    lower = {term for word, term in zip(words, concepts, strict=True) if not word.is_title}
    return Text(
        reading=reading,
        concepts=concepts,
        sentences=list(pairwise([*reading.sentences, len(words)])),
        facts=[],
        times=[],
        moments=moments,
        vocabulary=frozenset(filter(None, concepts)),
        names=inner_names.union(term for _, term in capitals if term not in lower),
        inner_names=inner_names,
        lemmas=frozenset(form for word in words for form in (word.lemma, word.lower)),
    )


class _Opening(NamedTuple):
    topic: Terms
    title: Terms
    title_end: int


def _opening(text: Text, amounts: Sequence[Mention], unbroken: set[int]) -> _Opening:
    topic_end = min([_TOPIC_WORDS, *text.reading.sentences[1:2], *(amount.first for amount in amounts[:1])])
    words = text.reading.words[:_TITLE_WORDS]
    colon = next((at for at, word in enumerate(words) if word.lower == ":" and at not in unbroken), 0)
    topic = dict.fromkeys(text.names.intersection(text.concepts[:topic_end]), _TOPIC)
    return _Opening(topic, dict.fromkeys(filter(None, text.concepts[:colon]), _TITLE), colon)


_short_texts = lru_cache(maxsize=512)(_study)
_long_texts = lru_cache(maxsize=4)(_study)


def _by_sentence(parts: list, sentences: Sequence[Extent]) -> Iterator[list]:
    firsts = [part.first for part in parts]
    for first, last in sentences:
        yield parts[bisect_left(firsts, first) : bisect_left(firsts, last)]


class _Sentence:
    def __init__(self, text: Text, number: int, moments: list[Moment], unbroken: set[int], opening: _Opening) -> None:
        self.text, self.number, self.moments, self.unbroken = text, number, moments, unbroken
        self.words = text.reading.words
        self.first, self.last = text.sentences[number]
        before = text.sentences[number - 1][0] if number else self.first
        carried = text.concepts[before : min(self.first, before + _CARRIED_WORDS)]
        self.background = dict.fromkeys(filter(None, carried), _PREVIOUS_SENTENCE) | opening.title
        self.topic = opening.topic
        self.moment_firsts = [moment.first for moment in moments]

    def _facts(self, mentions: Sequence[Mention]) -> Iterator[tuple[Fact, list[Clause], int]]:
        text = self.text
        clauses = cut(self.words, (self.first, self.last), [(m.first, m.last) for m in mentions], self.unbroken)
        pending = iter(mentions)
        for index, clause in enumerate(clauses):
            if clause.figure:
                mention = next(pending)
                terms = tie(text.concepts, text.names, clauses, index)
                own = frozenset(filter(None, text.concepts[clause.first : clause.last]))
                owners = text.names & own or text.names.intersection(term for term in terms if terms[term] > 0.5)
                has_owner = any(term in text.names and term not in self.topic for term in self._inner_names(clause))
                terms = merged(terms, self.background, {} if has_owner and self.number else self.topic)
                extent = (clause.first, clause.last)
                fact = Fact(mention, family(mention), text.reading, self.number, extent, terms, own, owners)
                yield fact, clauses, index

    def _inner_names(self, clause: Clause) -> list[str | None]:
        """The words before a figure that could name its owner. A sentence's first capital proves nothing."""
        assert clause.figure
        first = max(self.first + 1, clause.figure[0] - _CARRIED_WORDS)
        return self.text.concepts[first : clause.figure[0]]

    def times(self, moments: Sequence[Moment]) -> list[Fact]:
        if not moments:
            return []
        facts = [fact for fact, _, _ in self._facts([moment.mention for moment in moments if moment.mention])]
        for index, (fact, moment) in enumerate(zip(facts, moments, strict=True)):
            fact.moment, fact.period = moment, moment.period
            if index and (moments[index - 1].opens_range or not fact.own):
                fact.terms = merged(facts[index - 1].terms, fact.terms)
        return facts

    def amounts(self, mentions: Sequence[Mention]) -> list[Fact]:
        if not mentions:
            return []
        facts: list[Fact] = []
        unplaced: list[Fact] = []
        setting: Period = {}  # the period that the sentence has named so far
        seen = self.first
        forecast = False
        for fact, clauses, index in self._facts(mentions):
            clause, previous = clauses[index], facts[-1] if facts else None
            setting = setting | self._period(seen, clause.first)
            lemmas = {word.lemma for word in self.words[seen : clause.last]}
            forecast = fact.forecast = forecast or not lexicon.FORECASTS.isdisjoint(lemmas)
            fact.negative = any(
                self.words[at].lemma in lexicon.NEGATIONS and at not in fact.mention.outside and at not in self.unbroken
                for at in range(clause.first, clause.last)
            )
            fact.role = read_role(self.words, fact.mention, clauses, index, previous.role if previous else None)
            fact.noun = stem(fact.mention.noun) if fact.mention.noun else None
            if previous:
                _continue(previous, fact)
                _fill_in(next((other for other in reversed(facts[-4:]) if other.family == "count"), previous), fact)
            named = self._period(clause.first, clause.last)
            fact.period = _place(named, setting, fact.role)
            fact.earlier = self._period(self.first if previous is None else seen, clause.last, reference=True)
            if fact.role.stage >= 0:
                setting = setting | named
                for waiting in unplaced:
                    waiting.period = _place({}, setting, waiting.role)
                unplaced = [] if setting else [*unplaced[-3:], fact]
            elif not setting and not named:
                unplaced.append(fact)
            facts.append(fact)
            seen = clause.last
        closing = self._period(seen, self.last) or (self._carried_period() if facts else {})
        for waiting in unplaced:
            waiting.period = _place({}, closing, waiting.role)
        return facts

    def _period(self, first: int, last: int, reference: bool = False) -> Period:
        period: Period = {}
        for moment in self.moments[bisect_left(self.moment_firsts, first) : bisect_left(self.moment_firsts, last)]:
            if moment.is_reference == reference:
                period |= moment.period
        return period

    def _carried_period(self) -> Period:
        """A sentence that names no period stays in that of the last current figure."""
        recent = [fact for fact in self.text.facts[-4:] if fact.sentence == self.number - 1 and fact.role.stage >= 0]
        return recent[0].period if recent and not recent[0].forecast else {}


def _place(named: Period, setting: Period, role: Role) -> Period:
    """A figure's period: what its clause names, within what the sentence has named."""
    if role.stage >= 0:
        return setting | named
    if named or not role.years_back:
        return named
    setting = setting if "year" in setting else {"year offset": 0} | setting
    return {name: value - role.years_back if name.startswith("year") else value for name, value in setting.items()}


def _continue(previous: Fact, fact: Fact) -> None:
    """Fill in what a figure leaves to the one before it: "sold 84,000 vans, up from 55,000"."""
    mention, model = fact.mention, previous.mention
    if fact.role.is_whole and mention.first - model.last <= 5:  # "90 of the 360 patients on the drug"
        previous.terms = merged(previous.terms, dict.fromkeys(fact.own, 1))
        previous.noun, previous.own = previous.noun or fact.noun, previous.own | fact.own
    elif mention.first - model.last == 1 and fact.reading.words[model.last].lower == "(":
        fact.terms = previous.terms = merged(previous.terms, dict.fromkeys(fact.own, 1))
        fact.own = previous.own = fact.own | previous.own
    elif fact.role.is_gap:
        fact.terms = merged(previous.terms, fact.terms) if fact.role.continues else fact.terms
    elif fact.role.continues or not fact.own:
        fact.terms = merged(previous.terms, fact.terms)
        previous.terms = merged(previous.terms, dict.fromkeys(fact.own, _CONTINUATION))
        fact.owners = fact.owners | previous.owners
        fact.own = fact.own | previous.own


def _fill_in(previous: Fact, fact: Fact) -> None:
    """Give a bare number the unit or the noun of the figure that it is listed with."""
    mention, model = fact.mention, previous.mention
    if fact.family != "count" or mention.noun or not (mention.value and model.value):
        return
    if not model.value < 50 * mention.value < 2500 * model.value and previous.family != "count":
        return
    if model.unit and model.kind == "measure":
        fact.mention, fact.family = replace(mention, kind=model.kind, unit=model.unit), previous.family
    if previous.noun and fact.family == previous.family:
        fact.noun = previous.noun
        fact.terms = merged(fact.terms, {previous.noun: _CONTINUATION})
