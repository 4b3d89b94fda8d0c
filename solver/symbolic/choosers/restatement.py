"""The fast rule: a claim that is the premise, or one of its sentences, word for word apart from its quantities."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from solver.finding import ENTAILMENT, NEUTRAL, Finding, Span, leaning
from solver.settings import Settings
from solver.symbolic.arithmetic.relations import Relation, relate
from solver.symbolic.language.numbers import ARTICLES, DEFINITE
from solver.symbolic.language.quantifiers import EXCEPTIONS
from solver.symbolic.language.wordlists import wordset
from solver.symbolic.reader.nouns import with_counted_units
from solver.symbolic.reader.tokens import make_word
from solver.symbolic.reading import TIME_KINDS, Mention, Reading, ReadPair, Word
from solver.symbolic.verdict.guard import are_tallies, is_past, obstacle

_IGNORED = wordset(". , ; ! \" ' “ ” ( ) a an the do")
_VERB_BOUNDS = wordset("exceed surpass top")
_RETRACTIONS = wordset("false untrue myth incorrect mistaken rumour rumor hoax debunk retract")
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


class _Stretch(NamedTuple):
    """A whole text or one sentence of it."""

    passage: int
    reading: Reading
    first: int
    last: int
    mentions: list[Mention]


class _Twin(NamedTuple):
    source: _Stretch
    changed: list[tuple[Mention, Mention]]
    is_whole: bool
    is_slanted: bool  # one text says "few" or "little" where the other says "a few" or "a little"


def judge(pairs: Sequence[ReadPair], settings: Settings) -> list[Finding | None]:
    """Decide the pairs that are twins, and give None for the rest. A twin that the rule cannot settle gets a guess."""
    twins = [_find_twin(pair) or _find_measured_twin(pair) for pair in pairs]
    relations = iter(relate([change for twin in twins if twin for change in twin.changed], settings))
    return [_finding(twin, [next(relations) for _ in twin.changed]) if twin else None for twin in twins]


def _find_measured_twin(pair: ReadPair) -> _Twin | None:
    measured = ReadPair(tuple(map(with_counted_units, pair.passages)), with_counted_units(pair.claim))
    return _find_twin(measured) if measured != pair else None


def _find_twin(pair: ReadPair) -> _Twin | None:
    claim = _Stretch(0, pair.claim, 0, len(pair.claim.words), pair.claim.mentions)
    shape = None
    matches = []
    for source in _candidates(pair):
        shape = shape or _shape(claim)
        other = _shape(source)
        if len(other) == len(shape) and all(map(_same_word, other, shape)):
            matches.append((source, other))
            if len(pair.passages) == 1 and source.last - source.first == len(source.reading.words):
                break
    if len(matches) != 1 or not shape:
        return None
    source, other = matches[0]
    changed = [(a, b) for a, b in zip(source.mentions, claim.mentions, strict=True) if _differ(a, b)]
    if _form_differs(other, shape) and not any(a.negated != b.negated for a, b in changed):
        return None
    is_whole = len(pair.passages) == 1 and source.last - source.first == len(source.reading.words)
    if not is_whole and (_continues_elsewhere(pair, source) or _may_be_retracted(source)):
        return None
    is_slanted = _slant_differs(source, claim)
    if not is_slanted and not all(_are_alike(a, b) for a, b in changed):
        return None
    return _Twin(source, changed, is_whole, is_slanted)


def _slant_differs(source: _Stretch, claim: _Stretch) -> bool:
    claimed = _lacks(claim) if _SCANT.search(claim.reading.text) else []
    stated = _lacks(source) if claimed else []
    return len(stated) == len(claimed) and stated != claimed


def _lacks(stretch: _Stretch) -> list[bool]:
    """For each "few" and "little", whether it stands with no determiner, and so means "hardly any"."""
    words = [_BLANK, *stretch.reading.words[stretch.first : stretch.last]]
    return [a.lower not in _DETERMINERS for a, b in pairwise(words) if b.lower in ("few", "little")]


def _candidates(pair: ReadPair) -> Iterator[_Stretch]:
    """The passages and sentences with as many quantities as the claim, and about as many words."""
    count, size = len(pair.claim.mentions), len(pair.claim.words)
    leeway = 3 + 5 * count
    for passage, reading in enumerate(pair.passages):
        mentions, total = reading.mentions, len(reading.words)
        if len(mentions) == count and abs(total - size) <= leeway + size // 4:
            yield _Stretch(passage, reading, 0, total, mentions)
        if len(reading.sentences) < 2 or not count:
            continue
        end = 0
        for first, last in zip(reading.sentences, [*reading.sentences[1:], total], strict=True):
            start = end
            while end < len(mentions) and mentions[end].first < last:
                end += 1
            if end - start == count and abs(last - first - size) <= leeway:
                yield _Stretch(passage, reading, first, last, mentions[start:end])


def _shape(stretch: _Stretch) -> list[Word | None]:
    """The words that matter, with None in place of each quantity."""
    words = stretch.reading.words
    outside = [i for m in stretch.mentions for i in m.outside]
    if outside:
        words = words.copy()
        for i in outside:
            words[i] = _BLANK if words[i].lemma not in ("fail", "unable") else words[i]
    shape: list[Word | None] = []
    position = stretch.first
    for m in stretch.mentions:
        shape += [word for word in words[position : m.first] if word.lemma not in _IGNORED]
        if m.first - 2 >= position and words[m.first - 2].lower == "total" and words[m.first - 1].lower == "of":
            del shape[-2:]
        while m.is_exception and shape and shape[-1] and shape[-1].lower in _EXCEPTS:  # the mention stands for these
            shape.pop()
        if words[m.first].lemma in _VERB_BOUNDS and m.kind != "ordinal":  # "exceeded 4,000" is "was over 4,000"
            shape.append(_WAS if is_past(words[m.first]) else _IS)
        shape.append(None)
        position = m.last
    return shape + [word for word in words[position : stretch.last] if word.lemma not in _IGNORED]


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
    if a.negated != b.negated or a.is_exception != b.is_exception:
        return True
    return a.text != b.text or a.unit != b.unit or a.interval != b.interval


def _continues_elsewhere(pair: ReadPair, source: _Stretch) -> bool:
    """Whether other sentences have amounts of the same things, which may add to these or conflict with them."""
    own = set(source.mentions)
    subjects = set(map(_subject, own))
    others = {_subject(m) for p in pair.passages for m in p.mentions if m not in own and m.kind not in TIME_KINDS}
    unnamed = not _UNNAMED.isdisjoint(subjects | others)
    return bool(others) and (unnamed or not subjects.isdisjoint(others))


def _subject(m: Mention) -> str:
    return m.unit.dimension if m.unit else m.noun or m.kind


def _may_be_retracted(source: _Stretch) -> bool:
    """Whether the words around the sentence may call it false."""
    words = source.reading.words
    around = words[max(0, source.first - 12) : source.first] + words[source.last : source.last + 12]
    return any(word.lemma in _RETRACTIONS for word in around)


def _is_respelled(given: Mention, claimed: Mention) -> bool:
    return given.interval == claimed.interval and given.negated == claimed.negated and given.kind == claimed.kind


def _are_alike(given: Mention, claimed: Mention) -> bool:
    """Whether two quantities in the same place speak of the same thing."""
    if _is_respelled(given, claimed):
        return True
    if (given.unit is None) != (claimed.unit is None) or (claimed.kind == "vague" and claimed.text.lower() != "some"):
        return False
    return given.kind != claimed.kind or given.kind not in (*TIME_KINDS, "ordinal")  # perhaps just another occasion


def _unsettled(twin: _Twin, relations: list[Relation]) -> Finding | None:
    """A guess, never entailment, where the sentence does not simply state a quantity that has changed."""
    for (given, claimed), relation in zip(twin.changed, relations, strict=True):
        if (relation.is_same or _is_respelled(given, claimed)) and not are_tallies(given, claimed):
            continue
        if reason := obstacle(twin.source.reading, given, claimed, relation.label):
            explanation = f'"{given.text}" {reason}, so comparing it with "{claimed.text}" does not settle the claim'
            guess = NEUTRAL if relation.label == ENTAILMENT else relation.label
            return Finding(leaning(guess, _GUESS), explanation, _spans(twin.source, given, claimed), settled=False)
    return None


def _spans(source: _Stretch, given: Mention, claimed: Mention) -> tuple[Span, Span]:
    return (
        Span("premise", source.passage, given.start, given.end, given.text),
        Span("hypothesis", 0, claimed.start, claimed.end, claimed.text),
    )


def _finding(twin: _Twin, found: list[Relation | None]) -> Finding | None:
    if twin.is_slanted:
        explanation = '"Few" and "little" stress a lack, which "a few" and "a little" do not'
        return Finding(leaning(NEUTRAL, _GUESS), explanation, (), settled=False)
    relations = [relation for relation in found if relation]
    failing = [i for i, relation in enumerate(relations) if relation.label != ENTAILMENT]
    # Two figures that change together may describe another case: "5 cost $10" and "10 cost $20".
    if len(relations) < len(found) or len(failing) > 1:
        return None
    if guess := _unsettled(twin, relations):
        return guess
    source = twin.source
    deciding = failing or range(len(relations))
    label = relations[failing[0]].label if failing else ENTAILMENT
    confidence = _CONFIDENCE if twin.is_whole else _ONE_SENTENCE
    evidence: list[Span] = []
    for i in deciding:
        given, claimed = twin.changed[i]
        by_hedge = (given.hedge or claimed.hedge) and given.interval != claimed.interval
        confidence = min(confidence, _LESS_SURE.get(relations[i].rule, _BY_HEDGE if by_hedge else 1))
        evidence += _spans(source, given, claimed)
    if relations:
        reasons = "; ".join(relations[i].reason for i in deciding)
        explanation = f"The texts differ only in their quantities: {reasons}"
    else:
        explanation = "The claim repeats the premise"
        reading = source.reading
        start, end = (
            reading.starts[source.first],
            reading.starts[source.last - 1] + len(reading.words[source.last - 1].text),
        )
        evidence.append(Span("premise", source.passage, start, end, reading.text[start:end]))
    return Finding(leaning(label, confidence), explanation, tuple(evidence))
