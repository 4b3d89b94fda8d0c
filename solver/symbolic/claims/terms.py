"""Reduces words to the concepts that two texts are matched on."""

from functools import lru_cache

from solver.symbolic.claims import lexicon
from solver.symbolic.reading import Word

Terms = dict[str, float]  # concept -> how closely it is tied to a figure, from 0 to 1

_CONCEPTS = {word: row.split()[0] for row in lexicon.SYNONYMS.strip().splitlines() for word in row.split()}
_SUFFIXES = ("ation", "ment", "ing", "ion", "ity", "ed", "er", "ly", "al", "e", "y", "s")
_STEM_LENGTH = 7
_NOT_CONCEPTS = (
    lexicon.EMPTY
    | (lexicon.CHANGES.keys() - lexicon.WEAK_CHANGES)
    | lexicon.COMPARATIVES.keys()
    | lexicon.MULTIPLYING_VERBS.keys()
    | lexicon.EARLIER
    | lexicon.FORECASTS
    | {"fall", "fell", "drop", "fallen"}
)


@lru_cache(maxsize=1 << 16)
def stem(lemma: str) -> str:
    """Give related words one key: "injured" and "injury", "smoker" and "smokes"."""
    if lemma in _CONCEPTS:
        return _CONCEPTS[lemma]
    for suffix in _SUFFIXES:
        if lemma.endswith(suffix) and len(lemma) - len(suffix) >= 4:
            lemma = lemma.removesuffix(suffix)
            break
    return _CONCEPTS.get(lemma, lemma[:_STEM_LENGTH])


@lru_cache(maxsize=1 << 16)
def concept(word: Word) -> str | None:
    """The word's concept, or None for a word that says nothing of what a figure is about."""
    if word.is_stop or word.is_punct or not any(character.isalnum() for character in word.lower):
        return None
    if word.lower in _NOT_CONCEPTS or word.lemma in _NOT_CONCEPTS:
        return None
    return _CONCEPTS.get(word.lower) or stem(word.lemma)


def merged(*bags: Terms) -> Terms:
    """Each concept at the closest tie that it has in any of the bags."""
    result: Terms = {}
    for bag in bags:
        for term, weight in bag.items():
            if weight > result.get(term, 0):
                result[term] = weight
    return result


def cover(wanted: Terms, offered: Terms) -> float:
    """The weighted share of `wanted` that `offered` holds."""
    total = sum(wanted.values())
    return sum(weight * offered.get(term, 0) for term, weight in wanted.items()) / total if total else 0.5
