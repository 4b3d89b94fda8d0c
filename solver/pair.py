"""A validated premise and hypothesis: all that the solver is shown."""

from typing import NamedTuple


class Pair(NamedTuple):
    passages: tuple[str, ...]
    hypothesis: str
