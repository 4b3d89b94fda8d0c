"""Words of change. Entries are lemmas, with the forms that the lemmatiser leaves alone."""

from solver.symbolic.language.wordlists import wordset

_RISING = wordset("""
    rise rose risen raise grow grew grown growth increase climb jump surge soar gain up expand expansion improve
    improvement lift hike boost widen advance rally leap spike swell strengthen accelerate uptick rebound
""")
_FALLING = wordset("""
    fall fell fallen drop decline decrease down shrink shrank shrunk slip slide slid plunge tumble cut reduce reduction
    lower narrow contract contraction ease dip sink sank slump plummet shed slash trim weaken dwindle lose lost slow
""")
CHANGES: dict[str, int] = dict.fromkeys(sorted(_RISING), 1) | dict.fromkeys(sorted(_FALLING), -1)

# A table prints these below zero, and a sentence speaks of them as plain amounts.
OUTGOINGS = wordset("""
    loss lose lost deficit negative minus cost expense charge outflow pay payment spend spent use tax depreciation
    amortisation amortization impairment liability repay repayment repurchase purchase dividend allowance provision
""")
