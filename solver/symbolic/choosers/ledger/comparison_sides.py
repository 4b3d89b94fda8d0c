"""Splits a comparison into its two amounts, each of which is easier to work out than their difference.

"Ann ate # more figs than she sold" becomes "Ann ate # figs" and "she sold # figs".
"""

from itertools import dropwhile

from solver.symbolic.choosers.word_problem.masking import ASKED, find
from solver.symbolic.choosers.word_problem.questions import Question
from solver.symbolic.language import stories
from solver.symbolic.reading import Word

_LINKS = frozenset({"than", "compared", "those", "that", "who"})

Words = list[Word]


def noun_phrase(words: Words, nouns: set[str]) -> tuple[Words, Words]:
    """The leading noun phrase, and what follows it."""
    for at, word in enumerate(words):
        ended = at > 0 and (words[at - 1].is_plural or words[at - 1].lemma in nouns) and words[at - 1].lower != "of"
        goes_on = word.lower in ("of", "and") or (word.lemma in nouns and not word.is_stop)
        if not goes_on and (ended or word.is_stop or word.lower in stories.TIME_WORDS):
            return words[:at], words[at:]
    return words, []


def _replace_adjunct(tail: Words, rival: Words) -> Words:
    """Put "on Friday" in the place of "on Monday", or "now" in that of "before"."""
    same = [at for at, word in enumerate(tail) if word.lower == rival[0].lower]
    kind = stories.TIME_WORDS if rival[0].lower in stories.TIME_WORDS else stories.PREPOSITIONS
    at = same[-1] if same else find(tail, kind)
    return [*(tail[:at] if at >= 0 else tail), *rival]


def _complete(opening: Words, asked: Words, middle: Words, rival: Words, nouns: set[str]) -> tuple[Words, Words]:
    noun, tail = noun_phrase(middle, nouns)
    own, first = [*opening, *asked, *middle], rival[0].lower
    if first in stories.PREPOSITIONS or first in stories.TIME_WORDS:
        return own, [*opening, *asked, *noun, *_replace_adjunct(tail, rival)]
    if first in stories.SUBJECTS and len(rival) > 1:
        end = 2 + (len(rival) > 2 and rival[2].lower in stories.PARTICLES)
        verb = opening if rival[1].lemma == "do" else rival[:end]
        return own, [*verb, *asked, *noun, *rival[end:]]
    other, shared = noun_phrase(rival, nouns)
    is_thing = opening and opening[0].lower == "there"
    if other and (is_thing or other[-1].is_plural or any(w.lemma in nouns for w in other)) and not other[-1].is_title:
        if opening or not tail:
            return [*own, *([] if tail else shared)], [*opening, *asked, *other, *(shared or tail)]
        if other[0].lemma in nouns or other[0].is_plural:
            return own, [*asked, *other, *(shared or tail)]
    if not opening:
        return own, [*asked, *noun, *rival]
    subject = [word for word in rival if word.lower not in stories.AUXILIARIES]
    return own, [*subject, *opening[-1 if opening[0].lower in stories.DETERMINERS else 1 :], *asked, *middle]


def split(question: Question, nouns: set[str]) -> tuple[Words, Words] | None:
    """The two sides of a comparison with "more". `nouns` are the lemmas of what the story counts."""
    words = [word for word in question.words if not word.is_punct]
    asked = words.index(ASKED)
    more, than = find(words, ("more",), asked, asked + 4), find(words, ("than", "compared"), asked)
    if not 0 < more < than or words[0].lower in stories.PREPOSITIONS:  # a fronted phrase may go with either side
        return None
    rival = list(dropwhile(lambda word: word.lower in _LINKS, words[than + 1 + (words[than].lower == "compared") :]))
    return _complete(words[:asked], words[asked:more], words[more + 1 : than], rival, nouns) if rival else None
