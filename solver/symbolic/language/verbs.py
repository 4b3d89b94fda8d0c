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

# These also name plain amounts ("raised $2m", "a $5m contract"), so they mark a change only with by, to, from or a %.
WEAK_CHANGES = wordset("raise contract lose lost cut lift advance shed sink sank drop fall fell fallen lower slow")
# After these, "up" and "down" mark no change.
PARTICLE_VERBS = wordset("""
    make set rack take pick sign add end use dig give open draw turn shut hand lay break close put
""")
