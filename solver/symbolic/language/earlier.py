"""Words that place a figure before another."""

from solver.symbolic.language.wordlists import wordset

EARLIER = wordset("previously earlier ago prior previous formerly originally initially baseline beforehand")
SETS_AGAINST = wordset("compared versus vs vs. against")
