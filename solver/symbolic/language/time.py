"""The words around years, dates, times of day and periods."""

from solver.symbolic.language.wordlists import wordset

QUARTERS_AND_HALVES = wordset("q1 q2 q3 q4 h1 h2")
BEFORE_A_YEAR = QUARTERS_AND_HALVES | wordset("""
    in since before after until till during circa year early late mid spring summer autumn winter fiscal fy calendar ©
""")
BEFORE_AN_AMOUNT = wordset(
    "be have than least most exactly over under about nearly approximately only total get score $ £ €"
)
# Verbs whose object may be a year.
DATING = wordset("""
    bear die marry found establish form incorporate build complete open close release publish record revise update date
    retrieve access launch introduce create elect appoint retire start begin end call name title mark celebrate enter
    span cover include exclude follow precede approach reach describe declare
""")
SIZES = wordset("page word piece seat bed room person strong point calorie")  # "a 1250 page book"
# Plurals that a recent year dates, and does not count: "2019 revenues".
DATED_PLURALS = wordset("""
    revenues earnings sales results figures levels elections olympics profits expenses costs estimates forecasts
    earnings prices rates playoffs finals midterms
""")
ERAS = {"bc": -1, "bce": -1, "b.c.": -1, "ad": 1, "ce": 1, "a.d.": 1}
PARTS_OF_A_DECADE = {"early": (0, 4), "mid": (3, 7), "late": (6, 9)}

BEFORE_A_DAY = wordset("on until till since dated")
BEFORE_A_MONTH = BEFORE_A_DAY | wordset("in from by through before after of")
MONTHS_THAT_ARE_WORDS = wordset("may march mar august jan sep dec")  # so in lower case they need more evidence

MERIDIEM = wordset("am pm a.m. p.m. a.m p.m a p o'clock")
NAMED_HOURS = {"noon": 720, "midday": 720, "midnight": 0}
PARTS_OF_AN_HOUR = {("half", "past"): 30, ("quarter", "past"): 15, ("quarter", "to"): -15}

# The period of a rate: "$2,000 a month", "$2,000/mo", "$2,000 monthly".
PER = wordset("per a an each every /")
PERIODS = {name: name for name in ("second", "minute", "hour", "day", "week", "fortnight", "month", "quarter", "year")}
PERIODS |= {"hr": "hour", "wk": "week", "mo": "month", "yr": "year", "annum": "year"}
PERIOD_ADVERBS = {"hourly": "hour", "daily": "day", "weekly": "week", "monthly": "month", "quarterly": "quarter"}
PERIOD_ADVERBS |= {"yearly": "year", "annually": "year", "p.a.": "year"}
AFTER_A_SPAN = wordset("ago earlier later before after")  # "$5 a year ago" is no rate
# Pay and rent convert by these. An hour or a day does not, since nobody says how many of them are worked.
PERIODS_IN_A_YEAR = {"year": 1, "quarter": 4, "month": 12, "fortnight": 26, "week": 52}
