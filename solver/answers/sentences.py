"""Cuts a block of an answer into sentences. In doubt it does not cut: two sentences can be judged, half of one not."""

import re
from collections.abc import Iterator

from solver.answers.wording import Wording
from solver.symbolic.language.answers import COURTESIES, LOWER_CASE_TITLES, NAME_ABBREVIATIONS
from solver.symbolic.language.numbers import ABBREVIATIONS, FUNCTION_WORDS, TITLES

_STOP = re.compile(r"""(?<![.?!])([.?!]+)["'”’)\]]* (?=(\S+))""")
_ENCLOSED = re.compile(r'\([^()]*\)|“[^“”]*”|(?<!\S)"[^"]*"')
_INITIALS = re.compile(r"(?:[A-Za-z]\.)+[A-Za-z]|[A-Z]")
_COURTESY = re.compile(f"(?:(?:{'|'.join(COURTESIES)})(?:[,.!?]+ ?|$))+")
_LONGEST_COURTESY = 160  # characters
_OPENING_MARKS = "\"'“‘(["


def sentences(block: Wording) -> Iterator[Wording]:
    start = 0
    for gap in gaps(block.text):
        yield block[start:gap]
        start = gap + 1
    if start < len(block):
        yield block[start:]


def gaps(text: str) -> Iterator[int]:
    """The place of each space that stands between two sentences."""
    start = 0
    # What is quoted or in brackets stays with the sentence that says whose words they are.
    enclosed = {i for part in _ENCLOSED.finditer(text) if part[0] != text for i in range(*part.span())}
    for stop in _STOP.finditer(text):
        if stop.end() - 1 not in enclosed and _ends_sentence(text[start : stop.start()], stop[1], stop[2]):
            yield stop.end() - 1
            start = stop.end()


def is_courtesy(sentence: str) -> bool:
    if len(sentence) > _LONGEST_COURTESY or any(map(str.isdigit, sentence)):
        return False
    return _COURTESY.fullmatch(sentence.lower().replace("’", "'")) is not None


def _ends_sentence(before: str, mark: str, following: str) -> bool:
    *earlier, word = before.rsplit(" ", 2)
    word, following = word.lstrip(_OPENING_MARKS), following.lstrip(_OPENING_MARKS)
    if "?" in mark:
        return not following[:1].islower() or not word.istitle()  # not a title, as in "Who Goes There? sold well"
    if not word or (following[:1].islower() and following.islower()) or following[:1] in ",;:)":
        return False
    if "!" in mark:
        return not word.istitle() or is_courtesy(before) or word in ("Yes", "No")  # not "Yahoo! Japan"
    follows_number = bool(earlier) and earlier[-1][-1:].isdigit()
    return mark == "." and _is_full_stop(word, following, follows_number)


def _is_full_stop(word: str, following: str, follows_number: bool) -> bool:
    """Whether the point between two words ends a sentence, rather than an abbreviation."""
    lower = word.lower()
    last_part = word.rpartition("-")[2]  # "Minneapolis-St."
    if (last_part.lower() in TITLES and last_part.istitle()) or word in LOWER_CASE_TITLES:
        return False
    if lower == "no":
        return not following[:1].isdigit()
    is_unit = follows_number and len(word) == 1
    is_abbreviation = lower in ABBREVIATIONS or lower in NAME_ABBREVIATIONS
    if is_abbreviation and word.islower():
        return following[:1].isupper()
    if is_abbreviation or (_INITIALS.fullmatch(word) and not is_unit):
        return following.istitle() and following.lower().rstrip(",") in FUNCTION_WORDS
    return True
