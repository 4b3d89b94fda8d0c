"""Chooses the mentions of a text that state amounts."""

from collections.abc import Sequence

from solver.symbolic.claims import lexicon
from solver.symbolic.claims.times import TIME_KINDS, Moment
from solver.symbolic.reader.exact import ratio
from solver.symbolic.reading import Exact, Interval, Mention, Reading


def find_figures(reading: Reading, moments: Sequence[Moment]) -> list[Mention]:
    """The reader's amounts, less those that name a period, plus those that a word implies ("doubled")."""
    taken = {at for moment in moments for at in range(moment.first, moment.last)}
    figures = [
        mention
        for mention in reading.mentions
        if mention.kind not in TIME_KINDS and mention.kind != "vague" and mention.number_first not in taken
    ]
    taken.update(at for mention in reading.mentions for at in range(mention.first, mention.last))
    for at, word in enumerate(reading.words):
        if word.lemma in lexicon.MULTIPLYING_VERBS and word.lower != word.lemma and at not in taken:
            figures.append(_implied(reading, at, "multiple", ratio(*lexicon.MULTIPLYING_VERBS[word.lemma])))
        elif word.lower in lexicon.RANK_WORDS and at not in taken:
            figures.append(_implied(reading, at, "ordinal", lexicon.RANK_WORDS[word.lower]))
    return sorted(figures, key=lambda figure: figure.first)


def _implied(reading: Reading, at: int, kind: str, value: Exact) -> Mention:
    text, start = reading.words[at].text, reading.starts[at]
    return Mention(kind, value, Interval(value, value), at, at + 1, at, at + 1, start, start + len(text), text=text)
