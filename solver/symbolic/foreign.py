"""Notices a text that is not in English, where the rules would read the figures and miss the words around them."""

import re
from operator import attrgetter

from solver.finding import Notice
from solver.symbolic.language import foreign
from solver.symbolic.reading import Reading, Word

NOT_ENGLISH = Notice("not_english", "The text does not seem to be in English, the only language that solver reads")

_SAMPLED_WORDS = 300  # of a long text, spread over it
_SAMPLED_CHARACTERS = 2_000
_LEAST_SHARE = 0.15  # of all words: function words are commoner than this in prose, and names and loans are rarer
_WORDS_A_MARKER, _ENOUGH_MARKERS = 15, 3
_LETTERS_A_SYLLABLE = 3
_LETTERS_AN_ENGLISH_WORD = 10  # how many foreign letters one English function word outweighs, as in "Москва has 5"

_LATIN = re.compile("[A-Za-z]")
_OTHER_ALPHABET = re.compile(f"[{foreign.ALPHABETS}]{{3,}}")  # One or two are a symbol, as in "5 μΩ".
_SYLLABLES = re.compile(f"[{foreign.SYLLABARIES}]")
_ANY_OTHER_SCRIPT = re.compile(f"[{foreign.ALPHABETS}{foreign.SYLLABARIES}]")
_TABLE_ROW = re.compile(r"^\|.*", re.MULTILINE)
_LOWER = attrgetter("lower")


def foreign_notice(reading: Reading) -> Notice | None:
    """A warning, if the text is mostly in another script or has another language's function words."""
    words = reading.words[:: 1 + len(reading.words) // _SAMPLED_WORDS]
    if not foreign.TELLING.isdisjoint(map(_LOWER, words)) and _has_foreign_words(words):
        return NOT_ENGLISH
    if not reading.text.isascii() and _is_in_another_script(reading.text[:_SAMPLED_CHARACTERS], words):
        return NOT_ENGLISH
    return None


def _english_words(words: list[Word]) -> int:
    return sum(map(foreign.ENGLISH.__contains__, map(_LOWER, words)))


def _has_foreign_words(words: list[Word]) -> bool:
    spelled = [word for word in words if word.text.isalpha()]
    # Any other capital belongs to a name or an abbreviation: "Das Boot", "MIT".
    plain = [word.lower for at, word in enumerate(spelled) if word.text.islower() or (at == 0 and word.is_title)]
    english = _english_words(spelled)
    if not english and any(word.lower in foreign.QUANTIFIERS for word in spelled):
        return True
    for language, markers in foreign.MARKERS.items():
        own = [word for word in plain if word in markers]
        found = own + [word for word in plain if word in foreign.SHARED[language]]
        # A long table may repeat one such word as a code or in a name. Prose has many different ones.
        is_varied = len(set(own)) >= min(1 + len(spelled) // _WORDS_A_MARKER, _ENOUGH_MARKERS)
        is_backed = len(set(found) - foreign.EVERYDAY) > 1
        if is_varied and is_backed and len(found) >= _LEAST_SHARE * len(spelled) and len(own) > english:
            return True
    return False


def _is_in_another_script(text: str, words: list[Word]) -> bool:
    if not _ANY_OTHER_SCRIPT.search(text):
        return False
    text = _TABLE_ROW.sub("", text)  # Its cells are mostly names, in whatever script.
    letters = sum(map(len, _OTHER_ALPHABET.findall(text))) + _LETTERS_A_SYLLABLE * len(_SYLLABLES.findall(text))
    if not letters:
        return False
    # Twice over, since an English text may give each name in its own script as well.
    return letters > 2 * len(_LATIN.findall(text)) + _LETTERS_AN_ENGLISH_WORD * _english_words(words)
