"""The words of citations, markup, tables and scale notes."""

from solver.symbolic.language.wordlists import wordset

# Pointers at the evidence: "according to passage 2", "(see sources 1 and 3)", "Document 4 states that".
SOURCE_NOUNS = wordset("passage document doc source context chunk excerpt snippet reference ref")
SOURCE_ADJECTIVES = wordset("provided given above retrieved supplied")
SOURCE_MATTER = wordset("context passage passages text information data document documents sources excerpts table")
POINTER_LEADS = ("according to", "based on", "as per", "per", "from", "in", "see also", "see", "cf.")
POINTER_PARTICIPLES = wordset("stated mentioned noted described shown reported indicated given seen cited specified")
POINTER_VERBS = wordset("state say mention note report indicate show confirm suggest explain specify")
# A bracketed name and year is a citation, unless the name is one of these: "(March, 2019)", "(Fiscal, 2019)".
NOT_AUTHORS = wordset(
    """january february march april may june july august september october november december jan feb mar apr jun jul aug
    sep sept oct nov dec spring summer autumn fall winter fiscal year since from in until born died founded"""
)
# Before a bracketed list of numbers, these make it a value: "in the range [1, 5]".
BEFORE_A_VALUE = wordset(
    "range interval ci iqr is are was were be of in to from between within and or list array vector"
)

INLINE_TAGS = wordset("a abbr b big cite code del em font i ins kbd mark q s small span strong sub sup time tt u var")
BLOCK_TAGS = wordset(
    """article aside blockquote body br caption center dd details div dl dt figcaption figure footer h1 h2 h3 h4 h5 h6 head
    header hr html img li main nav ol p pre section summary table tbody td tfoot th thead title tr ul"""
)
# A line that ends in one of these goes on in the next, whatever that starts with.
OPEN_ENDINGS = wordset(
    """a an the of in on at to by for from with and or but than that as is are was were be has have had about over under
    nearly almost around least most per between its their his her not no"""
)

TOTAL_WORDS = wordset("total totals subtotal sub-total overall sum")
NOTHING_MARKS = wordset("- – — − ‒ ― -- --- nil")
MISSING_MARKS = wordset("n/a na n.a. n.a nm n.m. n/m none null x f . .. ... … * ** ? tbd tba")
TITLE_KEYS = ("name", "title", "label")
RANK_HEADERS = wordset("# no no. rank pos pos. position place id index")
YEAR_HEADERS = wordset("year years yr season seasons fy date founded established opened built born died period")

SCALES = {
    **dict.fromkeys(("thousand", "thousands"), 10**3),
    **dict.fromkeys(("lakh", "lakhs"), 10**5),
    **dict.fromkeys(("million", "millions"), 10**6),
    **dict.fromkeys(("crore", "crores"), 10**7),
    **dict.fromkeys(("billion", "billions"), 10**9),
    **dict.fromkeys(("trillion", "trillions"), 10**12),
}
SCALE_LETTERS = {"k": 10**3, "m": 10**6, "mm": 10**6, "mn": 10**6, "mln": 10**6, "b": 10**9, "bn": 10**9, "tn": 10**12}
CURRENCY_NAMES = {"dollars": "$", "euros": "€", "sterling": "£", "yen": "¥", "rupees": "₹"}
# Labels of figures that are no amounts of money, and that a table's "in millions" leaves alone.
COUNT_WORDS = wordset("employees headcount staff stores customers subscribers locations offices count days ratio")
SHARE_WORDS = wordset("shares units options awards rsus")
PERCENT_WORDS = wordset("percent percents percentage percentages pct")
