"""Words that say no."""

from solver.symbolic.language.numbers import NEGATORS
from solver.symbolic.language.wordlists import wordset

NEGATIVE_SUBJECTS = wordset("nobody none nothing neither nor")
NEGATIONS = NEGATORS | NEGATIVE_SUBJECTS | wordset("no without cannot")

# Lemmas that call a statement false, or that withdraw one.
REFUTING = wordset("deny doubt dispute debunk disprove refute retract")
FALSEHOODS = wordset("false falsely untrue incorrect incorrectly mistaken mistakenly wrong wrongly myth hoax")
# These deny nothing outright, but turn the order of bounds round as a denial does: "it is unsafe to lift over 20 kg".
NEAR_NEGATIONS = wordset("""
    unlikely impossible rarely seldom hardly scarcely refuse avoid prevent ban prohibit forbid forbidden illegal
    unlawful dangerous unsafe
""")
