"""Finds and spells plain English numbers.

This is apart from the solver's reader on purpose: the analyses and the generated labels must not share its faults.
"""

import re

_SMALL = (
    *("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve"),
    *("thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen", "nineteen"),
)
_TENS = ("twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety")
_SCALES = ("thousand", "million", "billion", "trillion", "quadrillion", "quintillion", "sextillion")
_VALUES = (
    {word: value for value, word in enumerate(_SMALL)}
    | {word: 10 * tens for tens, word in enumerate(_TENS, 2)}
    | {"hundred": 100}
    | {word: 1000**power for power, word in enumerate(_SCALES, 1)}
)

DIGITS = r"(?:\d{1,3}(?:,\d{3})+(?!\d)|\d+)(?:\.\d+)?"
_WORD = rf"(?:{'|'.join(_VALUES)})\b"
_NUMBER = re.compile(rf"(?P<digits>{DIGITS}(?:e\d{{1,2}}\b)?)|\b{_WORD}(?:[ -]{_WORD})*", re.IGNORECASE)


def find_numbers(text: str) -> list[float]:
    return [
        float(match["digits"].replace(",", "")) if match["digits"] else _add_up(match.group().lower())
        for match in _NUMBER.finditer(text)
    ]


def mask_numbers(text: str) -> str:
    return _NUMBER.sub("#", text)


def spell(number: int) -> str:
    """1234 as "one thousand two hundred thirty-four"."""
    if number < 20:
        return _SMALL[number]
    if number < 100:
        tens, rest = divmod(number, 10)
        return _TENS[tens - 2] + (f"-{_SMALL[rest]}" if rest else "")
    scale = next(word for word in reversed(_VALUES) if _VALUES[word] <= number)
    count, rest = divmod(number, _VALUES[scale])
    return f"{spell(count)} {scale}" + (f" {spell(rest)}" if rest else "")


def _add_up(words: str) -> float:
    total = group = 0.0
    for value in (_VALUES[word] for word in re.split("[ -]", words) if word in _VALUES):
        if value < 100:
            group += value
        elif value == 100:
            group = (group or 1) * value
        else:
            total, group = total + (group or 1) * value, 0
    return total + group
