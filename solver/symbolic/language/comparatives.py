"""Comparatives and superlatives, with the direction in which each orders amounts."""

from solver.symbolic.language.wordlists import wordset

# Each comparative of size that means "less", with its opposite.
OPPOSITES = {
    "fewer": "more",
    "less": "more",
    "lesser": "greater",
    "smaller": "bigger",
    "shorter": "longer",
    "lighter": "heavier",
    "younger": "older",
    "cheaper": "dearer",
    "lower": "higher",
    "narrower": "wider",
    "thinner": "thicker",
    "shallower": "deeper",
    "closer": "farther",
    "nearer": "farther",
    "colder": "warmer",
    "cooler": "warmer",
    "poorer": "richer",
}
GREATER = frozenset(OPPOSITES.values()) | wordset("larger taller further hotter costlier pricier")

# The direction of these depends on what is measured: the faster runner has the higher speed, but the smaller time.
BY_SPEED = {"faster": 1, "quicker": 1, "slower": -1}
BY_MERIT = {"better": 1, "stronger": 1, "busier": 1, "worse": -1, "weaker": -1}
BY_TIME = {"later": 1, "earlier": -1}

OF_SIZE = dict.fromkeys(sorted(GREATER), 1) | dict.fromkeys(OPPOSITES, -1)
COMPARATIVES: dict[str, int] = OF_SIZE | BY_SPEED | BY_MERIT | BY_TIME

_IRREGULAR = {"more": "most", "less": "least", "lesser": "least", "better": "best", "worse": "worst"}
_IRREGULAR |= {"farther": "farthest", "further": "furthest"}
SUPERLATIVE_OF = {word: _IRREGULAR.get(word, word[:-1] + "st") for word in COMPARATIVES}
SUPERLATIVES: dict[str, int] = {SUPERLATIVE_OF[word]: sign for word, sign in COMPARATIVES.items()}

# These compare with no "than".
OUTDOING = dict.fromkeys(wordset("above ahead exceed outnumber outscore outsell outsold outweigh"), 1)
OUTDOING |= {"below": -1, "behind": -1}
