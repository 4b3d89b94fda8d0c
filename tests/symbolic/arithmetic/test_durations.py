from fractions import Fraction

import pytest

from solver.symbolic.arithmetic.durations import duration
from solver.symbolic.reader import read


@pytest.mark.parametrize(
    ("times", "claimed", "length"),
    [
        ("It began at 6:45 am and ended at 1:15 pm.", "6.5 hours", Fraction(13, 2)),
        ("It opened at 10 pm and shut at 2 am.", "4 hours", 4),
        ("She was born on 9 June 1911 and died on 2 May 1990.", "79 years", 78),
        ("It starts on March 1, 2021 and ends on February 28, 2031.", "10 years", 10),
        ("It left on 27 February 2024 and landed on 2 March 2024.", "4 days", 4),
        ("It left on 28 December and landed on 3 January.", "6 days", 6),
        ("It left on 1 March and landed on 11 March.", "1 week", Fraction(10, 7)),
        ("It ran in 1984-1990.", "6 years", 6),
        ("It opened in 1984 and shut in 1990.", "2,000 days", None),
    ],
)
def test_the_time_between(times, claimed, length):
    assert duration(read(times).mentions, read(claimed).mentions[0]) == length
