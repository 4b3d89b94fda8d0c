"""The one clause splitter. It cuts at punctuation and conjunctions, and never inside a quantity."""

from bisect import bisect_left, bisect_right

from solver.symbolic.language.clauses import CLOSE_A_CLAUSE, OPEN_A_CLAUSE
from solver.symbolic.reading import Reading

_BREAKS = CLOSE_A_CLAUSE | OPEN_A_CLAUSE


def clause_starts(reading: Reading) -> list[int]:
    """The first token of each clause, in order. A conjunction or a bracket opens a clause, and a comma closes one."""
    return sorted({*reading.sentences, *breaks_between(reading, 0, len(reading.words))})


def breaks_between(reading: Reading, first: int, last: int) -> list[int]:
    """Where clauses start after token `first` and before `last`, leaving aside the starts of sentences."""
    words = reading.words
    starts: list[int] = []
    for at in [at for at in range(first, last) if words[at].lower in _BREAKS]:
        start = at + (words[at].lower in CLOSE_A_CLAUSE)
        is_empty = start in (first, last) or words[start].lower in CLOSE_A_CLAUSE or words[start].lower == "."
        if not is_empty and start not in starts[-1:] and not _is_in_a_quantity(reading, at):
            starts.append(start)
    return starts


def sentence_around(reading: Reading, token: int) -> range:
    sentences = reading.sentences
    place = bisect_right(sentences, token)
    return range(sentences[place - 1], sentences[place] if place < len(sentences) else len(reading.words))


def _is_in_a_quantity(reading: Reading, token: int) -> bool:
    at = bisect_left(reading.mentions, token + 1, key=lambda mention: mention.last)
    return at < len(reading.mentions) and reading.mentions[at].first <= token
