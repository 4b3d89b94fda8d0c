"""The little grammar that rewording needs: where the verb is, and what is a figure."""

from collections.abc import Sequence

from solver.answers.wording import Wording
from solver.symbolic.language.answers import AUXILIARIES, MOVED, NEGATED_AUXILIARIES, PARTICIPLES, PAST, VERBS
from solver.symbolic.language.numbers import ARTICLES, DEFINITE, NUMBER_WORDS, PREPOSITIONS
from solver.symbolic.reading import TIME_KINDS, Mention

Words = Sequence[Wording]

_BEFORE_A_NOUN = (ARTICLES | DEFINITE | PREPOSITIONS | {"and"}) - {"that", "this"}


def inflected(verb: str, auxiliary: str) -> str:
    """The one word for "did grow" or "does run"."""
    ends_in_y = verb[-1] == "y" and verb[-2] not in "aeou"
    if auxiliary == "did":
        return PAST.get(verb) or (verb[:-1] + "ied" if ends_in_y else verb.removesuffix("e") + "ed")
    if auxiliary != "does":
        return verb
    if verb == "have":
        return "has"
    return verb[:-1] + "ies" if ends_in_y else verb + ("es" if verb.endswith(("s", "ch", "sh", "o")) else "s")


INFINITIVES = {inflected(verb, auxiliary): verb for verb in VERBS - {"be"} for auxiliary in ("does", "did")}


def is_number(word: Wording) -> bool:
    return word.key in NUMBER_WORDS or any(map(str.isdigit, word.text))


def is_year(word: Wording) -> bool:
    return len(word.key) == 4 and word.key.isdigit() and word.key[:2] in ("19", "20")


def is_participle(word: Wording) -> bool:
    is_regular = word.key.endswith("ed") and not word.key.endswith(("eed", "hundred")) and word.key.isalpha()
    return word.text[0].islower() and (is_regular or word.key in PARTICIPLES or word.key in PAST.values())


def finite_verb(words: Words) -> int | None:
    """The place of the first word after a subject that looks like a verb with a tense."""
    for place, word in enumerate(words[1:], 1):
        if word.key in AUXILIARIES | NEGATED_AUXILIARIES and word.text[0].islower():
            return place
        is_counted = (
            word.key.endswith("s") and is_number(words[place - 1]) and not is_year(words[place - 1])
        )  # "9 runs"
        if _may_be_a_verb(words, place) and not is_counted and (word.key in INFINITIVES or is_participle(word)):
            # "Operating costs rose", "GAAP diluted EPS was": the surer verb comes just after.
            surer = [i for i, later in enumerate(words[place + 1 : place + 3], place + 1) if _is_surely_finite(later)]
            return surer[0] if surer else place
    return None


def bare_verb(words: Words) -> int | None:
    """The place of the infinitive in what follows "did" or "will": "the Cloud unit | grow in 2024"."""
    places = (i for i, word in enumerate(words) if i and word.key in VERBS and _may_be_a_verb(words, i))
    place = next(places, None)
    while place is not None and place + 1 < len(words) and words[place + 1].key in VERBS:  # "the total cost rise"
        place += 1
    return place


def figures(text: str) -> list[Mention]:
    """The amounts in a text, without its times and ranks."""
    from solver.symbolic.reader import read  # few answers need the reader here

    return [mention for mention in read(text).mentions if mention.kind not in (*TIME_KINDS, "ordinal", "vague")]


def _may_be_a_verb(words: Words, place: int) -> bool:
    before = words[place - 1].key
    return words[place].text[0].islower() and before not in _BEFORE_A_NOUN and not before.endswith("'s")


def _is_surely_finite(word: Wording) -> bool:
    return word.key in AUXILIARIES or word.key in MOVED
