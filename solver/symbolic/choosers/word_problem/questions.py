"""Turns a claim into questions for the scorers, with the claimed value taken out."""

from collections.abc import Sequence
from typing import NamedTuple

from solver.symbolic.choosers.word_problem.masking import ASKED, FULL_STOP, SOME, amounts, find, mask, plain
from solver.symbolic.language import stories
from solver.symbolic.language.comparatives import BY_SPEED, OPPOSITES
from solver.symbolic.language.negation import NEGATIONS
from solver.symbolic.reading import Interval, Mention, Reading, Word

_DENYING = NEGATIONS - {"without"}
_TIME, _SPEED = "time", "length time^-1"


class Operand(NamedTuple):
    mention: Mention
    reading: Reading
    source: str  # "premise", or "hypothesis" for a condition in the claim


class Question(NamedTuple):
    words: list[Word]  # with ASKED in place of the claimed amount
    claimed: Mention
    comparing: bool = False  # the answer is a difference, which may be negative
    reversed: bool = False  # the claim says "fewer" where `words` says "more"
    conditions: Sequence[Operand] = ()  # amounts that the claim supposes
    told: Sequence[Word] = ()  # their phrases, masked, which go on from the story


def _difference(interval: Interval) -> Mention:
    return Mention("number", interval.low if interval.high is not None else None, interval, 0, 0, 0, 0, 0, 0)


POSITIVE = _difference(SOME)
ZERO = _difference(Interval(0, 0))


def _compare_speeds(words: list[Word], at: int, claimed: Mention, by_time: bool) -> Question:
    """Reword so that the greater figure comes first: the slower runner has the greater time, but the lower speed."""
    is_reversed = (BY_SPEED[words[at].lower] > 0) == by_time
    reworded = [*words[:at], plain("slower" if by_time else "faster"), *words[at + 1 :]]
    return Question(reworded, claimed, True, is_reversed)


def _compare(words: list[Word], claimed: Mention) -> Question:
    """Reword "fewer" as "more", so that the scorers have one direction to learn."""
    asked = words.index(ASKED)
    if claimed.unit and (at := find(words, list(BY_SPEED), asked + 1, asked + 5)) >= 0:
        return _compare_speeds(words, at, claimed, claimed.unit.dimension == _TIME)
    at = find(words, stories.COMPARATIVES, asked + 1, asked + 4)
    if at < 0 or claimed.kind == "multiple":
        return Question(words, claimed)
    opposite = OPPOSITES.get(words[at].lower)
    if opposite is None:
        return Question(words, claimed, find(words, ("than", "compared"), at) >= 0)
    return Question([*words[:at], plain(opposite), *words[at + 1 :]], claimed, True, True)


def _refers_back(mention: Mention, claim: Reading, story: Sequence[Operand]) -> bool:
    """Whether the claim's figure only names something in the story: "each of the 6 guests", "in those two days"."""
    if mention.bound or mention.negated or mention.value is None:
        return False
    if mention.first and claim.words[mention.first - 1].lower in stories.POINTERS and 1 < mention.value <= len(story):
        return True
    return repeated_by(mention, story) is not None


def repeated_by(mention: Mention, story: Sequence[Operand]) -> Operand | None:
    """The story's amount that the claim's figure says again."""
    said = mention.value, mention.unit, mention.noun
    stated = (operand for operand in story if operand.source == "premise" and mention.value is not None)
    return next((o for o in stated if (o.mention.value, o.mention.unit, o.mention.noun) == said), None)


def _condition(mention: Mention, claim: Reading) -> range | None:
    """The words of the phrase in which this figure sets a condition, as in "in 5 days" or "if she buys 3"."""
    words = claim.words
    end = mention.last + (mention.unit is None and mention.noun is not None)
    if mention.first and words[mention.first - 1].lower in stories.CONDITION_WORDS:
        return range(mention.first - 1, end)
    start = find(words, ("if",), 0, mention.first)
    return range(start + 1, end) if start >= 0 and not any(w.is_punct for w in words[start : mention.first]) else None


def _about_an_amount(claim: Reading, mentions: list[Mention], story: Sequence[Operand]) -> list[Question]:
    if len(mentions) > 1:
        mentions = [mention for mention in mentions if not _refers_back(mention, claim, story)]
    phrases = {m: phrase for m in mentions if (phrase := _condition(m, claim))} if len(mentions) > 1 else {}
    if len(mentions) - len(phrases) != 1:
        return []
    (claimed,) = (mention for mention in mentions if mention not in phrases)
    question = _compare(mask(claim, [claimed], claimed), claimed)
    if not phrases:
        return [question]
    told = [word for m, phrase in phrases.items() for word in (*mask(claim, [m], within=phrase), FULL_STOP)]
    return [question._replace(conditions=[Operand(mention, claim, "hypothesis") for mention in phrases], told=told)]


def _about_equality(words: list[Word]) -> list[Question]:
    """Read "as many figs as Ben" and "the same number of figs as Ben" as a difference of zero."""
    lowers = [word.lower for word in words]
    for phrase in (["as", "many"], ["as", "much"], ["the", "same", "number", "of"], ["the", "same", "amount", "of"]):
        at = next((at for at in range(len(words)) if lowers[at : at + len(phrase)] == phrase), -1)
        rest = at + len(phrase)
        if at > 0 and "as" in lowers[rest:] and lowers[at - 1] not in ("least", "most", "nearly", "almost", "about"):
            link = lowers.index("as", rest)
            reworded = [*words[:at], ASKED, plain("more"), *words[rest:link], plain("than", False), *words[link + 1 :]]
            return [Question(reworded, ZERO, comparing=True)]
    return []


def _about_a_superlative(words: list[Word], premise: Reading) -> list[Question]:
    """Read "Ann has the most figs" as Ann having more than each other person in the story."""
    at = find(words, list(stories.SUPERLATIVES))
    if at < 2 or words[at - 1].lower != "the" or not words[0].is_title or words[0].is_stop:
        return []
    names = {w.lower: w for w in premise.words if w.is_title and not w.is_stop}
    if sum(word.lower in names for word in words) != 1 or names.pop(words[0].lower, None) is None:
        return []
    comparative = plain(stories.SUPERLATIVES[words[at].lower])
    stem = [*words[: at - 1], ASKED, comparative, *(word for word in words[at + 1 :] if not word.is_punct)]
    return [_compare([*stem, plain("than", False), rival], POSITIVE) for rival in names.values()]


def _about_speed(words: list[Word], story: Sequence[Operand]) -> list[Question]:
    """Read "Ann was faster than Ben" by the story's speeds, or by its times if it has one distance at most."""
    at = find(words, list(BY_SPEED))
    times, speeds = (
        [o for o in story if o.mention.unit and o.mention.unit.dimension == dimension] for dimension in (_TIME, _SPEED)
    )
    measured = speeds or times
    if at < 0 or find(words, ("than",), at) < 0 or len(measured) < max(2, len(story) - 1) or (times and speeds):
        return []
    if any(reading.words[mention.first - 1].lower == "for" for mention, reading, _ in times):
        return []  # who ran for longer says nothing of who was faster
    mention, reading, _ = measured[0]
    asked = [*words[:at], ASKED, *reading.words[mention.number_last : mention.last]]
    return [_compare_speeds([*asked, *words[at:]], len(asked), POSITIVE, by_time=not speeds)]


def ask(claim: Reading, premise: Reading, story: Sequence[Operand]) -> list[Question]:
    """The questions whose answers must all be as claimed. None where the claim is of a shape that we cannot ask."""
    mentions = [mention for mention in amounts(claim) if mention.kind != "vague"]
    if mentions:
        return _about_an_amount(claim, mentions, story)
    words = claim.words
    if find(words, _DENYING) >= 0:
        return []
    at = find(words, stories.COMPARATIVES)
    if at >= 0 and find(words, ("than", "compared"), at) >= 0:
        return [_compare([*words[:at], ASKED, *words[at:]], POSITIVE)]
    return _about_speed(words, story) or _about_equality(words) or _about_a_superlative(words, premise)
