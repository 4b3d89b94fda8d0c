"""Words that take several amounts together, or one by one."""

from solver.symbolic.language.wordlists import wordset

TOTALS = wordset("total totalled totaled altogether combine combined together overall sum aggregate jointly")
TOTAL_PHRASES = {("between", "them"), ("add", "up"), ("all", "told")}  # not "in all", as in "in all games"
AVERAGES = wordset("average averaged mean")
DISTRIBUTIVES = wordset("each per apiece every")
