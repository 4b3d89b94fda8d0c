"""Turns a claim into questions for the scorers, with the claimed value taken out."""

import zlib
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from solver.symbolic.reading import Interval, Mention, Reading, Word
from solver.symbolic.stories import lexicon

_NOT_AMOUNTS = frozenset({"ordinal", "year", "date", "clock"})
_JOINS = frozenset({"and", "but", "or", "then", "while", "after", "when", "than"})
_NEGATIONS = frozenset({"n't", "n’t", "never", "no", "not", "neither", "nobody"})


@cache
def plain(text: str, content: bool = True) -> Word:
    """A word that we put in ourselves."""
    lemma = text.removesuffix("s") if text in lexicon.CURRENCY_WORDS.values() or text == "times" else text
    return Word(text, text, lemma, zlib.crc32(lemma.encode()), not content, False, False)


# What stands in for a number. Each is told apart by identity.
AMOUNT, ASKED = (Word("7", "7", "#", key, True, False, False) for key in range(2))
VAGUE = Word("some", "some", "#", 2, True, False, False)
FULL_STOP = Word(".", ".", ".", zlib.crc32(b"."), False, True, False)


class Operand(NamedTuple):
    mention: Mention
    reading: Reading
    passage: int  # -1 for a condition in the claim


class Question(NamedTuple):
    words: list[Word]  # with ASKED in place of the claimed amount
    claimed: Mention
    comparing: bool = False  # the answer is a difference, which may be negative
    reversed: bool = False  # the claim says "fewer" where `words` says "more"
    conditions: Sequence[Operand] = ()  # amounts that the claim supposes
    told: Sequence[Word] = ()  # their phrases, masked, which go on from the story


def _difference(interval: Interval) -> Mention:
    return Mention("number", interval.low if interval.high is not None else None, interval, 0, 0, 0, 0, 0, 0)


POSITIVE = _difference(Interval(0, None, False, False))
ZERO = _difference(Interval(0, 0))


def _marks_a_rate(one: Mention, others: Sequence[Mention], words: Sequence[Word]) -> bool:
    """Whether this is the "one" of "one ticket costs $5": it shares a clause with another amount."""
    is_unit = words[one.first].lower == "one" or (one.first and words[one.first - 1].lower in ("for", "in", "make"))
    if (
        not is_unit
        or any(word.is_plural for word in words[one.last : one.last + 1] if one.text == "1")
        or one.number_last != one.first + 1
        or find(words, ("of",), one.last, one.last + 1) >= 0
    ):
        return False
    gaps = (words[min(one.last, other.last) : max(one.first, other.first)] for other in others if other is not one)
    return any(not any(word.is_punct or word.lower in _JOINS for word in gap) for gap in gaps)


def _announces_a_list(head: Mention, rest: Sequence[Mention], words: Sequence[Word]) -> bool:
    """Whether this is the "two" of "the two talks lasted 9 and 12 minutes": it counts the figures that follow."""
    if (
        head.value != len(rest)
        or len(rest) < 2
        or not head.first
        or words[head.first - 1].lower not in lexicon.POINTERS
    ):
        return False
    alike = all((mention.unit, mention.noun) == (rest[0].unit, rest[0].noun) for mention in rest)
    return alike and find(words, ("each", "apiece")) < 0


def unsized(reading: Reading) -> list[Mention]:
    """Amounts that a story speaks of with no word of number, as in "she got more lives" or "numerous coins"."""
    words, found = reading.words, []
    for at in [at for at, word in enumerate(words[1:-1], 1) if word.lower in lexicon.UNSIZED]:
        is_free = all(not mention.first <= at <= mention.last + 1 for mention in reading.mentions)
        if (
            is_free
            and words[at + 1].is_plural
            and not words[at + 1].is_stop
            and not (words[at - 1].is_stop and words[at].lower == "more")
        ):
            start, end = reading.starts[at], reading.starts[at + 1] + len(words[at + 1].text)
            last = at + (words[at].lower != "more")
            found.append(
                Mention("vague", None, POSITIVE.interval, at, last, at, last, start, end, text=reading.text[start:end])
            )
    return found


def amounts(reading: Reading) -> list[Mention]:
    found = [mention for mention in reading.mentions if mention.kind not in _NOT_AMOUNTS]
    if len(found) > 2 and _announces_a_list(found[0], found[1:], reading.words):
        return found[1:]
    return [mention for mention in found if mention.value != 1 or not _marks_a_rate(mention, found, reading.words)]


def is_share(mention: Mention, words: Sequence[Word]) -> bool:
    """Whether the amount is a part of another, as in "20% of" or "a third of"."""
    if mention.kind == "percent":
        return True
    after = mention.number_last
    proper = mention.value is not None and 0 < mention.value < 1 and mention.unit is None
    return proper and mention.kind != "multiple" and after < len(words) and words[after].lower in ("of", "the")


def mask(
    reading: Reading, mentions: Sequence[Mention], asked: Mention | None = None, within: range | None = None
) -> list[Word]:
    """The text with each of these amounts as one placeholder, bare of quantifiers, and followed by its unit."""
    words, masked, done = reading.words, [], within.start if within else 0
    for mention in mentions:
        masked += words[done : mention.first]
        masked.append(ASKED if mention is asked else VAGUE if mention.kind == "vague" else AMOUNT)
        unit = words[mention.number_last : mention.last]
        if mention.kind == "multiple":
            unit = [plain("times")]
        elif mention.kind == "money" and not (unit and unit[0].lower.isalpha() and not unit[0].is_stop):
            signs = [lexicon.CURRENCY_WORDS.get(word.lower) for word in words[mention.first : mention.last]]
            unit = [
                plain(next(filter(None, signs), "dollars")),
                *(w for w in unit if w.lower not in lexicon.CURRENCY_WORDS),
            ]
        elif is_share(mention, words):
            unit = [plain("%")]
        masked += unit
        done = mention.last
        done += mention.kind == "multiple" and find(words, ("more",), done, done + 1) >= 0  # means "times as many"
    return masked + words[done : within.stop if within else None]


def find(words: Sequence[Word], wanted: frozenset[str] | Sequence[str], start: int = 0, end: int | None = None) -> int:
    return next((at for at, word in enumerate(words[start:end], start) if word.lower in wanted), -1)


def _compare(words: list[Word], claimed: Mention) -> Question:
    """Reword "fewer" as "more", so that the scorers have one direction to learn."""
    asked = words.index(ASKED)
    at = find(words, lexicon.COMPARATIVES, asked + 1, asked + 4)
    if at < 0 or claimed.kind == "multiple":
        return Question(words, claimed)
    opposite = lexicon.OPPOSITES.get(words[at].lower)
    if opposite is None:
        return Question(words, claimed, find(words, ("than", "compared"), at) >= 0)
    return Question([*words[:at], plain(opposite), *words[at + 1 :]], claimed, True, True)


def _refers_back(mention: Mention, claim: Reading, story: Sequence[Operand]) -> bool:
    """Whether the claim's figure only names something in the story: "each of the 6 guests", "in those two days"."""
    if mention.bound or mention.negated or mention.value is None:
        return False
    if mention.first and claim.words[mention.first - 1].lower in lexicon.POINTERS and 1 < mention.value <= len(story):
        return True
    return any(
        (o.mention.value, o.mention.unit, o.mention.noun) == (mention.value, mention.unit, mention.noun) for o in story
    )


def _condition(mention: Mention, claim: Reading) -> range | None:
    """The words of the phrase in which this figure sets a condition, as in "in 5 days" or "if she buys 3"."""
    words = claim.words
    end = mention.last + (mention.unit is None and mention.noun is not None)
    if mention.first and words[mention.first - 1].lower in lexicon.CONDITION_WORDS:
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
    return [question._replace(conditions=[Operand(mention, claim, -1) for mention in phrases], told=told)]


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


def _about_a_superlative(words: list[Word], passages: Sequence[Reading]) -> list[Question]:
    """Read "Ann has the most figs" as Ann having more than each other person in the story."""
    at = find(words, [*lexicon.SUPERLATIVES, "fewest"])
    if at < 2 or words[at - 1].lower != "the" or not words[0].is_title or words[0].is_stop:
        return []
    names = {w.lower: w for passage in passages for w in passage.words if w.is_title and not w.is_stop}
    if sum(word.lower in names for word in words) != 1 or names.pop(words[0].lower, None) is None:
        return []
    comparative = plain(lexicon.SUPERLATIVES.get(words[at].lower, "fewer"))
    stem = [*words[: at - 1], ASKED, comparative, *(word for word in words[at + 1 :] if not word.is_punct)]
    return [_compare([*stem, plain("than", False), rival], POSITIVE) for rival in names.values()]


def ask(claim: Reading, passages: Sequence[Reading], story: Sequence[Operand]) -> list[Question]:
    """The questions whose answers must all be as claimed. None where the claim is of a shape that we cannot ask."""
    mentions = [mention for mention in amounts(claim) if mention.kind != "vague"]
    if mentions:
        return _about_an_amount(claim, mentions, story)
    words = claim.words
    if find(words, _NEGATIONS) >= 0:
        return []
    at = find(words, lexicon.COMPARATIVES)
    if at >= 0 and find(words, ("than", "compared"), at) >= 0:
        return [_compare([*words[:at], ASKED, *words[at:]], POSITIVE)]
    return _about_equality(words) or _about_a_superlative(words, passages)
