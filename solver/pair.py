"""A validated premise and hypothesis: all that the solver is shown."""

from typing import NamedTuple


class Pair(NamedTuple):
    passages: tuple[str, ...]
    hypothesis: str
    # The ranges of the hypothesis that only give context, such as a lead-in. A figure in one is not claimed.
    borrowed: tuple[tuple[int, int], ...] = ()
