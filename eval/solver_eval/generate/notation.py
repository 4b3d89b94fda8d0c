"""The ways of writing a number (Thawani et al., 2021)."""

from collections.abc import Callable, Iterator
from itertools import cycle

from solver_eval.numerals import spell


def _scientific(number: int) -> str:
    # Trailing zeros stay: 1.2e3 may be a rounding of 1234, and 1.200e3 may not.
    first, rest = str(number)[0], str(number)[1:]
    return f"{first}.{rest}e{len(rest)}" if rest else f"{first}e0"


_WRITERS: dict[str, tuple[Callable[[int], str], ...]] = {
    "digits": (str,),
    "grouped": ("{:,}".format,),
    "words": (spell,),
    "mixed": (str, spell),
    "scientific": (_scientific,),
    "spaced": (lambda number: " ".join(str(number)),),  # digit by digit
}
NOTATIONS = tuple(_WRITERS)


def write(notation: str, *numbers: int) -> Iterator[str]:
    return (writer(number) for writer, number in zip(cycle(_WRITERS[notation]), numbers, strict=False))
