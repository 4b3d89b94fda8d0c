"""Words with which a sentence stops short of asserting its figures. Entries are lemmas."""

from solver.symbolic.language.wordlists import phrases, wordset

RUMOURS = wordset("rumor rumour")
HEARSAY = RUMOURS | wordset("allege allegedly allegation reportedly supposedly purportedly unconfirm unverify")
# These name a source, and leave open whether it is right.
REPORTING = wordset("accord accuse claim report say suspect")
BELIEVING = wordset("believe think say claim true case evidence proof")  # denied, these deny what follows

CONDITIONS = wordset("if unless whenever whether")
# These set a condition only where they open a clause.
OPEN_CONDITIONS = phrases("""
    provided that, provided you, provided it, provided they, assuming, supposing, suppose, imagine, as long as,
    so long as, in case, had he, had she, had it, had they, had we, had you, had i
""")
TIME_CONDITIONS = wordset("when once before after until while where")
POSSIBILITIES = wordset("may might")

PREDICTIONS = wordset("forecast expect project projection predict prediction anticipate guidance outlook")
INTENTIONS = wordset("aim plan hope want wish intend propose promise pledge threaten target seek")
FORECASTS = PREDICTIONS | INTENTIONS
FUTURE = wordset("will would 'll")
