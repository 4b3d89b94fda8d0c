"""Reads each amount of a story as a ledger entry: whose it is, of what, and whether it is held, gained or lost."""

from bisect import bisect_left
from functools import lru_cache
from typing import NamedTuple

from solver.symbolic.choosers.ledger.comparison_sides import noun_phrase
from solver.symbolic.choosers.word_problem.masking import AMOUNT, VAGUE, find
from solver.symbolic.choosers.word_problem.problem import cues, told
from solver.symbolic.language import stories
from solver.symbolic.language.comparatives import OPPOSITES
from solver.symbolic.reading import Reading, Word
from solver_kernels import story_features as flag

HELD = 0  # an entry's change is this, 1 for a gain, -1 for a loss, or None where its verb does not say
_STATES = ("be", "have")
_ACTS = flag.GAIN | flag.LOSS
_BEFORE_AN_OBJECT = frozenset({*stories.PARTICLES, "with", "only", "another"})
_AFTER_AN_ADVERB = frozenset({*stories.SUBJECTS, ","})


class Entry(NamedTuple):
    operand: int
    sentence: int
    terms: set[str]  # its clause's content words, with the verb that it inherits
    kind: set[str]  # the words of its noun phrase; none where that is left out
    owner: str | None
    verb: str | None  # none where the amount is only held
    change: int | None
    rival: str | None  # the Ben of "3 more than Ben"; `change` is then the sign of the difference


def terms(words: list[Word]) -> set[str]:
    """The content words' lemmas. A verb's particle makes another term, which tells "get on" from "get off"."""
    found = set()
    verb: Word | None = None
    for word in words:
        own, is_a_particle = cues(word), word.lower in stories.PARTICLES
        if own & flag.CONTENT and not is_a_particle:
            found.add(word.lemma)
        if verb and (is_a_particle or word.lower == "on"):
            found.add(f"{verb.lemma} {word.lower}")
        verb = word if own & _ACTS else None
    return found


def action(words: list[Word], at: int) -> str | None:
    """The verb of the amount at `at`, unless it only says that the amount is held."""
    verb = _verb(words, at, 0, len(words))
    return None if verb is None or words[verb].lemma in _STATES else words[verb].lemma


def _is_action(word: Word) -> bool:
    return bool(cues(word) & _ACTS) and word.lower not in stories.PARTICLES


def _is_past(word: Word) -> bool:
    return word.lemma != word.lower and not (
        word.is_plural or word.is_stop or word.lower.endswith("ing") or cues(word) & flag.NOW
    )


def _clause_end(story: list[Word], start: int, limit: int, last: bool) -> int:
    for at in range(start, limit):
        word, before = story[at], story[at - 1]
        opens = word.lower in stories.DETERMINERS or word.lower in stories.SUBJECTS
        if cues(word) & (flag.END | flag.BREAK) or (opens and not last and before.lower in stories.DIMENSIONS):
            return at
    return limit


def _governing(words: list[Word], at: int) -> int | None:
    """Where the verb is whose object is the amount at `at`, if it stands just before it: "gave away 5"."""
    place = at - 1 - (at > 1 and words[at - 1].lower in _BEFORE_AN_OBJECT)
    word = words[max(place, 0)]
    is_verb = cues(word) & flag.CONTENT and not cues(word) & (flag.NAME | flag.NOW | flag.START)
    return place if place >= 0 and (word.lemma in _STATES or (is_verb and _is_past(word)) or _is_action(word)) else None


def _verb(story: list[Word], at: int, opening: int, close: int) -> int | None:
    """Where the amount's verb is: next to it, later in a clause that it opens, or else the nearest in the sentence."""
    if (place := _governing(story, at)) is not None:
        return place
    if at + 1 < close and _is_past(story[at + 1]):
        return at + 1
    end = _clause_end(story, at + 1, close, True)
    purpose = find(story, ("to",), at, end)
    own = range(at + 1, purpose if purpose >= 0 else end) if at == opening or cues(story[at - 1]) & flag.BREAK else ()
    places = (*own, *range(at - 1, opening - 1, -1), *range(at + 1, close))
    return next((p for p in places if _is_action(story[p]) or story[p].lemma in _STATES or _is_past(story[p])), None)


def _change(story: list[Word], verb: int | None) -> int | None:
    if verb is None:
        return None
    following = story[verb + 1 : verb + 2]
    if story[verb].lemma in _STATES:
        return None if following and _is_action(following[0]) else HELD
    if any(cues(word) & flag.LOSS for word in (story[verb], *following)):
        return -1
    return 1 if _is_action(story[verb]) else None


def _owner(story: list[Word], at: int) -> str | None:
    """The last person who was a subject: named at a clause's start, or just before "who". Not so "her brother"."""
    for place in range(at - 1, -1, -1):
        word = story[place]
        if not (cues(word) & flag.NAME or word.lower in stories.DETERMINERS):
            continue
        opens = place == 0 or cues(story[place - 1]) & (flag.END | flag.BREAK)
        is_name = cues(word) & flag.NAME and story[place + 1].lower not in _AFTER_AN_ADVERB  # not "Later he"
        if is_name and (opens or find(story, ("who",), place + 1, min(place + 3, at)) >= 0):
            return None if story[place + 1].lower in ("and", "'s", "’s") else word.lemma
        if opens and word.lower in stories.DETERMINERS:
            return None
    return None


@lru_cache(maxsize=256)  # one premise often meets many claims
def read_entries(premise: Reading) -> tuple[list[Entry], set[str]]:
    """The entries, and the lemmas of what the story counts. Both are shared: do not change them."""
    story, operands = told(premise)
    nouns = {operand.mention.noun for operand in operands if operand.mention.noun}
    places = [at for at, word in enumerate(story) if word is AMOUNT or word is VAGUE]
    stops = [-1, *[at for at, word in enumerate(story) if cues(word) & flag.END], len(story)]
    entries, done = [], 0
    for index, (at, limit) in enumerate(zip(places, [*places[1:], len(story)], strict=True)):
        sentence = bisect_left(stops, at)
        opening, close = stops[sentence - 1] + 1, stops[sentence]
        end = _clause_end(story, at + 1, limit, limit == len(story))
        verb = _verb(story, at, opening, close)
        found = terms(story[max(done, opening) : end]) | (terms(story[verb : verb + 1]) if verb is not None else set())
        phrase = [word for word in story[at + 1 : end] if word.lower not in stories.COMPARATIVES]
        named = operands[index].mention.noun and story[at + 1] is not (story[verb] if verb else None)
        kind = terms(noun_phrase(phrase, nouns)[0]) - {"one"} if named else set()
        change, rival = _change(story, verb), None
        direction, than = find(story, stories.COMPARATIVES, at + 1, min(at + 4, end)), find(story, ("than",), at, close)
        if direction >= 0 and 0 <= than < close - 1:
            change, rival = -1 if story[direction].lower in OPPOSITES else 1, story[than + 1].lemma
        acted = None if verb is None or change == HELD or story[verb].lemma in _STATES else story[verb].lemma
        entries.append(Entry(index, sentence, found, kind, _owner(story, at), acted, change, rival))
        if acted in stories.GIVING:
            receivers = (found & {entry.owner for entry in entries}) - {entries[-1].owner}
            entries += [entries[-1]._replace(owner=name, verb="receive", change=1) for name in receivers]
        done = end
    return entries, nouns
