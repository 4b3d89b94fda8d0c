"""The fast rule: a claim that is the premise, or one of its sentences, word for word apart from its quantities."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice, pairwise, starmap

from solver.finding import CONTRADICTION, ENTAILMENT, NEUTRAL, Figure, Finding, Span, leaning
from solver.settings import Settings
from solver.symbolic.arithmetic.relations import Relation, relate
from solver.symbolic.choosers.obstacles import are_tallies, obstacle
from solver.symbolic.facts.clauses import sentence_around
from solver.symbolic.language.doubt import RUMOURS
from solver.symbolic.language.negation import FALSEHOODS, REFUTING
from solver.symbolic.language.numbers import ARTICLES, DEFINITE
from solver.symbolic.language.quantifiers import EXCEPTIONS
from solver.symbolic.language.wordlists import wordset
from solver.symbolic.reader.nouns import with_counted_units
from solver.symbolic.reader.tokens import make_word
from solver.symbolic.reading import TIME_KINDS, Mention, Reading, ReadPair, Word
from solver.symbolic.verdict.guard import has_a_cue, has_a_scale_note
from solver.symbolic.verdict.surroundings import is_past

_IGNORED = wordset(". , ; ! \" ' “ ” ( ) a an the do")
_FAILING = wordset("fail unable")  # these deny a figure, but say more than "not" does
_VERB_BOUNDS = wordset("exceed surpass top")
_RETRACTIONS = FALSEHOODS | REFUTING | RUMOURS | wordset("correction corrected")
_UNNAMED = wordset("number vague multiple")
_EXCEPTS = frozenset(word for phrase in EXCEPTIONS for word in phrase)
_DETERMINERS = ARTICLES | DEFINITE
_SCANT = re.compile("[Ff]ew|[Ll]ittle")
_BLANK, _IS, _WAS = map(make_word, (".", "is", "was"))

_CONFIDENCE = 0.98  # the share of this rule's verdicts that match the labels of the development data
# These verdicts rest on a convention that a reader may not share. The figures are judgements, not measurements.
_BY_HEDGE = 0.9
_LESS_SURE = {"coarse rounding": 0.75, "ambiguous unit": 0.7, "hedge dropped": 0.7, "finer figure": 0.9}
_ONE_SENTENCE = 0.95  # the rest of the premise might qualify it
_GUESS = 0.5
_STATUSES = {ENTAILMENT: "stated", NEUTRAL: "unsupported", CONTRADICTION: "contradicted"}
_LIST_LENGTH = 80  # tokens over which a lead-in may govern its items


@dataclass(slots=True)
class _Stretch:
    """A whole text or one sentence of it."""

    reading: Reading
    first: int
    last: int
    mentions: list[Mention]


@dataclass(slots=True)
class _Restatement:
    source: _Stretch
    changed: list[tuple[Mention, Mention]]
    is_whole: bool
    is_slanted: bool  # one text says "few" or "little" where the other says "a few" or "a little"
    claim: Reading
    rival: Mention | None = None  # another sentence's figure for what may be the same thing


def judge(pairs: Sequence[ReadPair], settings: Settings) -> list[Finding | None]:
    """Decide the restatements, and give None for the other pairs. One that the rule cannot settle gets a guess."""
    found = [_find_restatement(pair.premise, pair.claim) or _find_with_counted_units(pair) for pair in pairs]
    relations = iter(relate([change for one in found if one for change in one.changed], settings))
    return [_finding(one, [*islice(relations, len(one.changed))], settings) if one else None for one in found]


def is_quoted(pair: ReadPair) -> bool:
    """Whether a sentence of the premise is the claim word for word. No calculation may then contradict the claim."""
    claim, stated = pair.claim, [mention.interval for mention in pair.premise.mentions]
    return all(mention.interval in stated for mention in claim.mentions) and any(
        not any(map(_differ, source.mentions, claim.mentions)) and not form_differs
        for source, form_differs in _matches(pair.premise, claim)
    )


def _find_with_counted_units(pair: ReadPair) -> _Restatement | None:
    premise, claim = with_counted_units(pair.premise), with_counted_units(pair.claim)
    return None if premise is pair.premise and claim is pair.claim else _find_restatement(premise, claim)


def _whole(reading: Reading) -> _Stretch:
    return _Stretch(reading, 0, len(reading.words), reading.mentions)


def _matches(premise: Reading, claim: Reading) -> Iterator[tuple[_Stretch, bool]]:
    """The stretches that have the claim's words, each with whether a tense or a plural differs."""
    rates = [at for at, mention in enumerate(claim.mentions) if mention.period]
    shape = None
    for source in _candidates(premise, claim):
        periods = [at for at in rates if source.mentions[at].period] if rates else rates
        if shape is None or rates:
            shape = _shape(_whole(claim), periods)
        other = _shape(source, periods)
        if shape and other == shape:  # words are shared, so this is the usual case
            yield source, False
        elif shape and len(other) == len(shape) and all(map(_same_word, other, shape)):
            yield source, _form_differs(other, shape)


def _is_verbatim(premise: Reading, claim: Reading) -> bool:
    """The usual case, which needs no shapes: the very same words, around quantities that keep to their phrases."""
    if len(premise.mentions) != len(claim.mentions) or not claim.mentions:
        return False
    stated, claimed = premise.words, claim.words
    done = done_in_claim = 0
    for at, a in enumerate(premise.mentions):
        b = claim.mentions[at]
        if stated[done : a.first] != claimed[done_in_claim : b.first]:
            return False
        reaches_out = a.outside or b.outside or a.is_exception or b.is_exception or a.period
        if reaches_out or stated[a.first].lemma in _VERB_BOUNDS or claimed[b.first].lemma in _VERB_BOUNDS:
            return False
        done, done_in_claim = a.last, b.last
    return stated[done:] == claimed[done_in_claim:] and _is_about_as_long(premise, claim)


def _leeway(claim: Reading) -> int:
    """By how many tokens another wording of the claim may be longer or shorter."""
    return 3 + 5 * len(claim.mentions)


def _is_about_as_long(premise: Reading, claim: Reading) -> bool:
    return abs(len(premise.words) - len(claim.words)) <= _leeway(claim) + len(claim.words) // 4


def _sole_match(premise: Reading, claim: Reading) -> tuple[_Stretch, bool] | None:
    """The one stretch with the claim's words. Passages often repeat a sentence, and that is still one."""
    if _is_verbatim(premise, claim):
        return _whole(premise), False
    found = None
    for source, form_differs in _matches(premise, claim):
        if source.last - source.first == len(premise.words):
            return source, form_differs
        if found and (form_differs != found[1] or any(map(_differ, source.mentions, found[0].mentions))):
            return None
        found = found or (source, form_differs)
    return found


def _find_restatement(premise: Reading, claim: Reading) -> _Restatement | None:
    if not (match := _sole_match(premise, claim)):
        return None
    source, form_differs = match
    changed = [(a, claim.mentions[at]) for at, a in enumerate(source.mentions) if _differ(a, claim.mentions[at])]
    if form_differs and not any(a.negated != b.negated for a, b in changed):
        return None
    is_whole = source.last - source.first == len(premise.words)
    if not is_whole and (_may_be_retracted(source) or _is_governed(source) or has_a_scale_note(premise)):
        return None
    if not is_whole and changed and _continues_elsewhere(source):
        return None
    is_slanted = _slant_differs(source, claim)
    if not is_slanted and not all(starmap(_are_alike, changed)):
        return None
    return _Restatement(source, changed, is_whole, is_slanted, claim, None if is_whole or changed else _rival(source))


def _slant_differs(source: _Stretch, claim: Reading) -> bool:
    if "ew" not in claim.text and "ittle" not in claim.text:  # a quick test, whatever the first letter's case
        return False
    claimed = _lacks(_whole(claim)) if _SCANT.search(claim.text) else []
    stated = _lacks(source) if claimed else []
    return len(stated) == len(claimed) and stated != claimed


def _lacks(stretch: _Stretch) -> list[bool]:
    """For each "few" and "little", whether it stands with no determiner, and so means "hardly any"."""
    words = [_BLANK, *stretch.reading.words[stretch.first : stretch.last]]
    return [a.lower not in _DETERMINERS for a, b in pairwise(words) if b.lower in ("few", "little")]


def _candidates(premise: Reading, claim: Reading) -> Iterator[_Stretch]:
    """The premise and those of its sentences that have as many quantities as the claim, and about as many words."""
    count, size, leeway = len(claim.mentions), len(claim.words), _leeway(claim)
    mentions, total = premise.mentions, len(premise.words)
    if len(mentions) == count and _is_about_as_long(premise, claim):
        yield _whole(premise)
    if len(premise.sentences) < 2 or not count:
        return
    end = 0
    for first, last in pairwise([*premise.sentences, total]):
        start = end
        while end < len(mentions) and mentions[end].first < last:
            end += 1
        if end - start == count and abs(last - first - size) <= leeway:
            yield _Stretch(premise, first, last, mentions[start:end])


def _shape(stretch: _Stretch, periods: list[int]) -> list[Word | None]:
    """The words that matter, with None in place of each quantity. Those at `periods` take in their "a month"."""
    start, mentions = stretch.first, stretch.mentions
    words = stretch.reading.words[start : stretch.last]
    outside = [i for m in mentions for i in m.outside]
    for at in periods:
        outside += mentions[at].period_tokens
    for i in outside:
        if start <= i < stretch.last and words[i - start].lemma not in _FAILING:
            words[i - start] = _BLANK
    shape: list[Word | None] = []
    position = 0
    for m in mentions:
        first = m.first - start
        shape += [word for word in words[position:first] if word.lemma not in _IGNORED]
        if first - 2 >= position and words[first - 2].lower == "total" and words[first - 1].lower == "of":
            del shape[-2:]
        while m.is_exception and shape and shape[-1] and shape[-1].lower in _EXCEPTS:  # the mention stands for these
            shape.pop()
        if words[first].lemma in _VERB_BOUNDS and m.kind != "ordinal":  # "exceeded 4,000" is "was over 4,000"
            shape.append(_WAS if is_past(words[first]) else _IS)
        shape.append(None)
        position = m.last - start
    return shape + [word for word in words[position:] if word.lemma not in _IGNORED]


def _same_word(a: Word | None, b: Word | None) -> bool:
    if a is None or b is None or a is b:
        return a is b
    # William is not Williams.
    return a.lower == b.lower if a.is_title and b.is_title else a.lemma == b.lemma


def _form_differs(first: list[Word | None], second: list[Word | None]) -> bool:
    """Whether a verb changes its tense, or a noun its number with no quantity before it to account for that."""
    is_counted = False
    for a, b in zip(first, second, strict=True):
        if a is None or b is None:
            is_counted = True
        elif a is not b:
            if is_past(a) != is_past(b) or (a.lower[-3:] == "ing") != (b.lower[-3:] == "ing"):
                return True
            if a.is_plural != b.is_plural and not is_counted:
                return True
    return False


def _differ(a: Mention, b: Mention) -> bool:
    if a.negated != b.negated or a.is_exception != b.is_exception or a.period != b.period:
        return True
    return a.text != b.text or a.unit != b.unit or a.interval != b.interval


def _continues_elsewhere(source: _Stretch) -> bool:
    """Whether other sentences have amounts of the same things, which may add to these or conflict with them."""
    own = set(source.mentions)
    subjects = set(map(_subject, own))
    others = {_subject(m) for m in source.reading.mentions if m not in own and m.kind not in TIME_KINDS}
    unnamed = not _UNNAMED.isdisjoint(subjects | others)
    return bool(others) and (unnamed or not subjects.isdisjoint(others))


def _rival(source: _Stretch) -> Mention | None:
    """Another amount of the same things, in a sentence that shares half of this one's words."""
    reading, terms = source.reading, _terms(source.reading, range(source.first, source.last))
    values = {m.interval for m in source.mentions}
    subjects = {_subject(m) for m in source.mentions if m.kind not in TIME_KINDS}
    seen = {source.first}
    for m in reading.mentions:
        is_alike = _subject(m) in subjects or not _UNNAMED.isdisjoint([_subject(m), *subjects])
        if not is_alike or m.interval in values or m.kind in TIME_KINDS:
            continue
        sentence = sentence_around(reading, m.first)
        if sentence.start not in seen and 2 * len(terms & _terms(reading, sentence)) >= len(terms):
            return m
        seen.add(sentence.start)
    return None


def _terms(reading: Reading, tokens: range) -> set[str]:
    return {w.lemma for w in reading.words[tokens.start : tokens.stop] if not (w.is_stop or w.is_punct or w.role)}


def _subject(m: Mention) -> str:
    return m.unit.dimension if m.unit else m.noun or m.kind


def _may_be_retracted(source: _Stretch) -> bool:
    """Whether the words around the sentence may call it false."""
    words = source.reading.words
    around = words[max(0, source.first - 12) : source.first] + words[source.last : source.last + 12]
    return any(word.lemma in _RETRACTIONS for word in around)


def _is_governed(source: _Stretch) -> bool:
    """Whether the sentence stands under a lead-in that does not assert it: "If the merger goes ahead:"."""
    words = source.reading.words
    colons = [at for at in range(max(0, source.first - _LIST_LENGTH), source.first) if words[at].lower == ":"]
    leads = (lead for at in colons if (lead := sentence_around(source.reading, at)).stop == at + 1)
    return any(has_a_cue(words[max(lead.start, lead.stop - _LIST_LENGTH) : lead.stop]) for lead in leads)


def _is_respelled(given: Mention, claimed: Mention) -> bool:
    is_same_figure = given.interval == claimed.interval and given.negated == claimed.negated
    return is_same_figure and given.kind == claimed.kind and given.period == claimed.period


def _are_alike(given: Mention, claimed: Mention) -> bool:
    """Whether two quantities in the same place speak of the same thing."""
    if _is_respelled(given, claimed):
        return True
    if (given.unit is None) != (claimed.unit is None) or (claimed.kind == "vague" and claimed.text.lower() != "some"):
        return False
    return given.kind != claimed.kind or given.kind not in (*TIME_KINDS, "ordinal")  # perhaps just another occasion


def _unsettled(restated: _Restatement, relations: list[Relation]) -> Finding | None:
    """A guess, never entailment, where the sentence does not simply state a quantity that has changed."""
    for at, relation in enumerate(relations):
        given, claimed = restated.changed[at]
        if (relation.is_same or _is_respelled(given, claimed)) and not are_tallies(given, claimed):
            continue
        if reason := obstacle(restated.source.reading, given, claimed, relation.label):
            explanation = f'"{given.text}" {reason}, so comparing it with "{claimed.text}" does not settle the claim'
            guess = NEUTRAL if relation.label == ENTAILMENT else relation.label
            return Finding(leaning(guess, _GUESS), explanation, _spans(given, claimed), settled=False)
    return None


def _spans(given: Mention, claimed: Mention) -> tuple[Span, Span]:
    return (
        Span("premise", 0, given.start, given.end, given.text),
        Span("hypothesis", 0, claimed.start, claimed.end, claimed.text),
    )


def _repeated(restated: _Restatement) -> Finding:
    reading, first, last = restated.source.reading, restated.source.first, restated.source.last
    start, end = reading.starts[first], reading.starts[last - 1] + len(reading.words[last - 1].text)
    evidence: tuple[Span, ...] = (Span("premise", 0, start, end, reading.text[start:end]),)
    if rival := restated.rival:
        explanation = f'The claim repeats a sentence of the premise, which also gives "{rival.text}"'
        evidence += (Span("premise", 0, rival.start, rival.end, rival.text),)
        return Finding(leaning(ENTAILMENT, _GUESS), explanation, evidence, settled=False)
    confidence = _CONFIDENCE if restated.is_whole else _ONE_SENTENCE
    return Finding(leaning(ENTAILMENT, confidence), "The claim repeats the premise", evidence)


def _compared(restated: _Restatement, relations: list[Relation], failing: list[int]) -> Finding:
    deciding = failing or range(len(relations))
    label = relations[failing[0]].label if failing else ENTAILMENT
    confidence = _CONFIDENCE if restated.is_whole else _ONE_SENTENCE
    evidence: tuple[Span, ...] = ()
    reasons = []
    for i in deciding:
        given, claimed = restated.changed[i]
        by_hedge = (given.hedge or claimed.hedge) and given.interval != claimed.interval
        confidence = min(confidence, _LESS_SURE.get(relations[i].rule, _BY_HEDGE if by_hedge else 1))
        evidence += _spans(given, claimed)
        reasons.append(relations[i].reason)
    explanation = "The texts differ only in their quantities: " + "; ".join(reasons)
    return Finding(leaning(label, confidence), explanation, evidence)


def _finding(restated: _Restatement, found: list[Relation | None], settings: Settings) -> Finding | None:
    relations = [relation for relation in found if relation]
    failing = [i for i, relation in enumerate(relations) if relation.label != ENTAILMENT]
    if restated.is_slanted:
        explanation = '"Few" and "little" stress a lack, which "a few" and "a little" do not'
        finding = Finding(leaning(NEUTRAL, _GUESS), explanation, (), settled=False)
    elif len(relations) < len(found) or len(failing) > 1:
        return None  # two figures that change together may describe another case: "5 cost $10" and "10 cost $20"
    elif relations:
        finding = _unsettled(restated, relations) or _compared(restated, relations, failing)
    else:
        finding = _repeated(restated)
    return finding._replace(figures=_figures(restated, found, finding)) if settings.breakdown else finding


def _figures(restated: _Restatement, relations: list[Relation | None], finding: Finding) -> tuple[Figure, ...]:
    """Each claimed figure beside the one in its place. Where the rule only guesses, the guess is its status."""
    verdict = finding.probabilities.index(max(finding.probabilities))
    related = {claimed: relation for (_, claimed), relation in zip(restated.changed, relations, strict=True)}
    figures = []
    for given, claimed in zip(restated.source.mentions, restated.claim.mentions, strict=True):
        relation = related.get(claimed)
        is_in_doubt = not finding.settled and not (relation and relation.is_same)
        fails = claimed in related and (is_in_doubt or relation is None or relation.label != ENTAILMENT)
        stated, own = _spans(given, claimed)
        expected = f"not {given.text}" if given.negated and given.outside else given.text
        figures.append(Figure(own, _STATUSES[verdict if fails else ENTAILMENT], expected, None, (stated,)))
    return tuple(figures)
