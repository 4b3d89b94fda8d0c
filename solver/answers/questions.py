"""A question and its short answer, as one declarative claim."""

import re
from collections.abc import Callable
from typing import NamedTuple

from solver.answers.grammar import Words, bare_verb, figures, finite_verb, inflected, is_number, is_participle, is_year
from solver.answers.wording import Wording, spaced
from solver.symbolic.language import answers as lexicon
from solver.symbolic.language.answers import AUXILIARIES, BE, DO, QUESTION_WORDS
from solver.symbolic.language.numbers import FUNCTION_WORDS, MONTHS, NUMBER_WORDS, PREPOSITIONS

_BARE_NUMBER = re.compile(r"[-−+]?[\d.,]+")
_CLOCK = re.compile(r"\d:\d\d|\d ?[ap]\.?m\b|noon|midnight", re.IGNORECASE)
_DAY = re.compile(r"\b\d\d?(?:st|nd|rd|th)?\b|day\b")
_CONTRACTED = re.compile(r"\b(what|who|when|where)['’]s\b", re.IGNORECASE)
_TRUE_THAT = re.compile(r"(?:is|was) it (?:true|correct|the case) that ", re.IGNORECASE)
_OPENS_A_QUESTION = QUESTION_WORDS | AUXILIARIES | lexicon.NEGATED_AUXILIARIES
_LOWER_CASE = (PREPOSITIONS | AUXILIARIES | NUMBER_WORDS | lexicon.PREDICATE_OPENERS) - {"may"}
_HEDGING = FUNCTION_WORDS | lexicon.PREDICATE_OPENERS

Parts = list[Wording | str]


class Question(NamedTuple):
    whole: Wording
    setting: Wording  # what comes before the question proper: "In 2024,"
    preposition: Wording  # the "by" of "By how much"
    words: Words  # from the question word or the auxiliary on

    @classmethod
    def parse(cls, whole: Wording) -> "Question":
        text = whole.without_end("?.")
        if contracted := _CONTRACTED.search(text.text):
            text = text[: contracted.end(1)] + " is" + text[contracted.end() :]
        words = text.words()
        clauses = [i for i in range(len(words)) if i == 0 or words[i - 1].text[-1] in ",.:"]
        for i in clauses:
            asks = i + (words[i].key in PREPOSITIONS and i + 1 < len(words) and words[i + 1].key in QUESTION_WORDS)
            if words[asks].key in _OPENS_A_QUESTION:
                return cls(whole, spaced(words[:i]), spaced(words[i:asks]), words[asks:])
        return cls(whole, text, Wording(), ())

    @property
    def is_yes_or_no(self) -> bool:
        """False of "Didn't it rise?", to which "No." can mean either, and of a request: "Can you tell me the fare?"."""
        keys = [word.key for word in self.words]
        return len(keys) > 2 and keys[0] in AUXILIARIES and keys[1] != "you" and "not" not in keys

    @property
    def subject(self) -> Wording:
        """What an "it" in the answer would stand for."""
        place = next((i for i, word in enumerate(self.words) if word.key in AUXILIARIES), None)
        if place is None:
            return Wording()
        auxiliary, rest = self.words[place], self.words[place + 1 :]
        if place and auxiliary.key in BE and rest and not any(map(is_participle, (rest[0], rest[-1]))):
            return spaced(rest) if rest[0].key != "there" else Wording()
        return spaced(rest[: _predicate(auxiliary, rest) or 0])

    @property
    def matter(self) -> Wording:
        """What is asked about, without the words that ask: "the revenues of each unit"."""
        asking = (i for i, word in enumerate(self.words) if word.key not in _OPENS_A_QUESTION | {"many", "much"})
        return spaced([self.setting, *self.words[next(asking, 0) :]]) if self.words else Wording()


def affirmed(question: Question) -> Wording:
    """What "Yes." says. The question's figures are claimed."""
    auxiliary, *rest = question.words
    if true_that := _TRUE_THAT.match((asked := spaced(question.words)).text):
        return _sentence([question.setting, asked[true_that.end() :]])
    clause = _uninverted(auxiliary, rest)
    return _sentence([question.setting, *clause[0], *clause[1]]) if clause else spaced([question.whole, "Yes."])


def answered(question: Question, answer: Wording) -> Wording:
    """What a short answer says."""
    # "Which unit grew 27%? Cloud." claims the 27%. An answer with a figure of its own claims only that.
    asks_which = bool(question.words) and question.words[0].key in ("which", "who")
    if figures(answer.text) and not asks_which:
        question = Question.parse(question.whole.borrowed())
    offers_a_choice = asks_which and " or " in question.whole.text
    fits_in = len(question.words) > 1 and not offers_a_choice and not _lacks_its_noun(answer.words())
    shape = _SHAPES.get(question.words[0].key) if fits_in else None
    if shape and (parts := shape(question, _lower(answer.without_end(".!")))):
        return _sentence([question.setting, *parts])
    return spaced([question.whole, answer])


def is_short(answer: Wording) -> bool:
    """Whether an answer is less than a sentence, and so means nothing without its question."""
    words = answer.words()
    if _lacks_its_noun(words):
        return True
    opening = words[: next((i + 1 for i, word in enumerate(words) if word.text.endswith(",")), len(words))]
    figure = next((i for i, word in enumerate(words) if is_number(word)), 0)
    lead = [word for word in words[:figure] if word.key not in _HEDGING]
    if words[0].key.removesuffix("'s") in lexicon.SUBJECT_PRONOUNS or ": " in answer.text or len(lead) > 1:
        return False
    is_set_in_time = words[0].key in PREPOSITIONS and any(map(is_year, opening))  # "In 2024, sales rose"
    return finite_verb(opening if is_number(words[figure]) and not lead and not is_set_in_time else words) is None


def _lacks_its_noun(answer: Words) -> bool:
    """True of "Five were closed"."""
    return len(answer) > 1 and is_number(answer[0]) and answer[1].key in AUXILIARIES


def _how(question: Question, answer: Wording) -> Parts | None:
    degree, *rest = question.words[1:]
    if degree.key in ("many", "much"):
        return _amount(question, rest, answer, "of" if degree.key == "much" else "")
    if not rest or rest[0].key not in AUXILIARIES:
        return None
    is_measured = degree.key in lexicon.DIMENSIONS and rest[0].key in BE and degree.key not in answer.text
    return _filled(question, rest, [answer, degree if is_measured else ""])


def _what(question: Question, answer: Wording) -> Parts | None:
    first, *rest = question.words[1:]
    if first.key in lexicon.SHARES and rest and (rest[0].key == "of" or rest[0].key in AUXILIARIES):
        lacks_unit = first.key.startswith("percent") and _BARE_NUMBER.fullmatch(answer.text)
        return _amount(question, rest, answer + "%" if lacks_unit else answer, "")
    if first.key in lexicon.TIMES and rest and rest[0].key in AUXILIARIES:
        return _dated(rest, answer)
    if first.key in AUXILIARIES:
        return _filled(question, question.words[1:], [answer])
    verb = finite_verb(question.words)
    if verb is None or question.preposition or question.words[verb].key in DO:
        return None
    return [answer, *question.words[verb:]]  # "Which unit | grew most?"


def _when(question: Question, answer: Wording) -> Parts | None:
    return _dated(question.words[1:], answer) if question.words[1].key in AUXILIARIES else None


_SHAPES: dict[str, Callable[[Question, Wording], Parts | None]] = {
    "how": _how,
    "what": _what,
    "which": _what,
    "who": _what,
    "when": _when,
}


def _amount(question: Question, words: Words, answer: Wording, link: str) -> Parts | None:
    """`words` follow "how many": the things that are counted, and then what is said of them."""
    place = next((i for i, word in enumerate(words) if word.key in AUXILIARIES), None)
    if place is None:
        place = finite_verb(words) or bare_verb(words)
    if place is None:
        return None
    counted = _not_repeated(words[:place], answer)
    needs_link = counted and counted[0].key not in ("of", "more", "less") and not counted[0].key.endswith("er")
    amount: Parts = [answer, link if needs_link else "", *counted]
    auxiliary, *rest = words[place:]
    if rest and rest[0].key == "there":
        return [rest[0], auxiliary, *amount, *rest[1:]]
    is_negated = bool(rest) and rest[0].key == "not"
    is_inverted = auxiliary.key in DO or (auxiliary.key in AUXILIARIES - BE and _has_subject(auxiliary, rest))
    if (is_inverted and not is_negated) or (not place and auxiliary.key in BE):
        return _filled(question, words[place:], amount)
    return None if question.preposition else [*amount, auxiliary, *rest]


def _has_subject(auxiliary: Wording, rest: Words) -> bool:
    """True of "has | Norwick sold", and false of "have | closed" and "have | a pool"."""
    if not rest or is_participle(rest[0]) or rest[0].key in lexicon.VERBS | lexicon.PREDICATE_OPENERS - {"the"}:
        return False
    return any(map(is_participle, rest)) if auxiliary.key.startswith("ha") else bare_verb(rest) is not None


def _not_repeated(counted: Words, answer: Wording) -> Words:
    """The counted things, less those that the answer names itself."""
    said = {word.key.removesuffix("s") for word in answer.words()} | ({"percent"} if "%" in answer.text else set())
    own = next((i for i, word in enumerate(counted) if word.key in PREPOSITIONS), len(counted))
    return counted[own:] if own and counted[own - 1].key.removesuffix("s") in said else counted


def _filled(question: Question, words: Words, answer: Parts) -> Parts | None:
    """`words` open with an auxiliary. Put the answer where the question word was taken from."""
    auxiliary, *rest = words
    if not rest:
        return None
    preposition = _lower(question.preposition)
    if auxiliary.key in BE and not preposition and rest[-1].key not in PREPOSITIONS:
        is_subject = is_participle(rest[0]) and (len(rest) == 1 or rest[1].key in PREPOSITIONS)  # "What was sold in"
        return [*answer, auxiliary, *rest] if is_subject else [*rest, auxiliary, *answer]
    if auxiliary.key not in BE | DO and not _has_subject(auxiliary, rest):
        return [*answer, auxiliary, *rest]
    if auxiliary.key in DO and (bare_verb(rest) is None or any(word.key == "not" for word in rest)):
        return None
    if not (clause := _uninverted(auxiliary, rest)):
        return None
    through_verb, after = clause
    stranded = next((i for i in range(len(after)) if _is_stranded(after, i)), -1)
    return [*through_verb, *after[: stranded + 1], preposition, *answer, *after[stranded + 1 :]]


def _is_stranded(words: Words, place: int) -> bool:
    """Whether this is the "by" of "win by?" or of "win by in May?"."""
    following = words[place + 1].key if place + 1 < len(words) else "in"
    return words[place].key in lexicon.STRANDED and following in ("in", "on", "during")


def _dated(words: Words, answer: Wording) -> Parts | None:
    auxiliary, *rest = words
    clause = _uninverted(auxiliary, rest)
    if not clause and auxiliary.key in BE:
        clause = [*rest, auxiliary], []
    return clause and [*clause[0], *clause[1], _time_preposition(answer), answer]


def _time_preposition(answer: Wording) -> str:
    first = answer.words()[0].key
    if first in PREPOSITIONS or not (first in MONTHS or any(map(str.isdigit, answer.text)) or first.endswith("day")):
        return ""
    return "at" if _CLOCK.search(answer.text) else "on" if _DAY.search(answer.text) else "in"


def _uninverted(auxiliary: Wording, rest: Words) -> tuple[Parts, Words] | None:
    """ "did | sales rise in May" as "sales rose" and "in May"."""
    place = _predicate(auxiliary, rest)
    if place is None:
        # Without its verb's place the clause loses its tense, and no more.
        return ([*rest], []) if auxiliary.key in DO else None
    if auxiliary.key in DO:
        return [*rest[:place], inflected(rest[place].key, auxiliary.key)], rest[place + 1 :]
    verb = place + (is_participle(rest[place]) or rest[place].key in lexicon.VERBS)
    return [*rest[:place], _lower(auxiliary), *rest[place:verb]], rest[verb:]


def _predicate(auxiliary: Wording, rest: Words) -> int | None:
    """Where the subject ends, in the words that follow an auxiliary."""
    if len(rest) > 1 and rest[0].key in lexicon.SUBJECT_PRONOUNS and auxiliary.key not in DO:
        return 1
    if auxiliary.key not in BE and not auxiliary.key.startswith("ha"):
        return bare_verb(rest)
    if auxiliary.key not in BE:
        return next((i for i, word in enumerate(rest) if i and (is_participle(word) or word.key == "been")), None)
    for place, word in enumerate(rest[1:], 1):
        if rest[place - 1].key in PREPOSITIONS or rest[place - 1].key in ("the", "a", "an"):
            continue
        following = rest[place + 1] if place + 1 < len(rest) else Wording.of("in")
        is_passive = is_participle(word) and (following.key in PREPOSITIONS or not following.text[0].isalpha())
        is_figure = any(map(str.isdigit, word.text[:2])) and not word.text[0].isalpha() and not is_year(word)
        if word.key in lexicon.PREDICATE_OPENERS or is_passive or is_figure or following.key == "than":
            return place
    return None


def _lower(words: Wording) -> Wording:
    """Words that no longer open a sentence. Any but the commonest may be a name, and keep their capital."""
    opens_with_one = words and words.words()[0].key in _LOWER_CASE
    return Wording(words.text[0].lower() + words.text[1:], words.origins, words.lent) if opens_with_one else words


def _sentence(parts: Parts) -> Wording:
    return spaced(parts).capitalised() + "."
