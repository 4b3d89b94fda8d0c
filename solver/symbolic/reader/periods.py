"""The period that an amount recurs in: "$2,000 a month", "60 chairs per week"."""

from solver.symbolic.language.time import AFTER_A_SPAN, PER, PERIOD_ADVERBS, PERIODS
from solver.symbolic.reader.cursor import Cursor
from solver.symbolic.reading import Mention

OPENS_A_PERIOD = PER | frozenset(PERIOD_ADVERBS)


def take_period(c: Cursor, m: Mention, i: int) -> None:
    """Note the period at token `i`. It stays outside the phrase, because a word problem turns on those words."""
    word = c.words[i].lower
    period, last = (PERIODS.get(c.words[i + 1].lower), i + 2) if word in PER else (PERIOD_ADVERBS[word], i + 1)
    following = c.words[last]
    describes = word not in ("per", "/") and not (following.is_stop or following.is_punct)  # "$5 daily fee"
    if period and not describes and following.lower not in AFTER_A_SPAN:
        m.period, m.period_tokens = period, range(i, last)
