"""The marks and words at which a clause ends or starts."""

from solver.symbolic.language.wordlists import wordset

CLOSE_A_CLAUSE = wordset(", ; : ) ] — –")
JOINS = wordset("( [ and but while whereas although though because")  # they open a clause, and are no part of it
OPEN_A_CLAUSE = JOINS | {"which"}
