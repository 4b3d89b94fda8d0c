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
    """article aside blockquote body br caption center dd details div dl dt figcaption figure footer h1 h2 h3 h4 h5 h6
    head header hr html img li main nav ol p pre section summary table tbody td tfoot th thead title tr ul"""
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
CURRENCY_LETTERS = wordset("RMB RM Rs Rs.")
CURRENCY_NAMES = {"dollars": "$", "euros": "€", "sterling": "£", "yen": "¥", "rupees": "₹"}
# Labels of figures that are no amounts of money, and that a table's "in millions" leaves alone.
COUNT_WORDS = wordset("employees headcount staff stores customers subscribers locations offices count days ratio")
SHARE_WORDS = wordset("shares units options awards rsus")
PERCENT_WORDS = wordset("percent percents percentage percentages pct")
PER_SHARE_WORDS = wordset("basic diluted")  # rows of earnings per share, whose heading may be missing
NOT_YEAR_HEADERS = wordset("per full half this last next prior previous current ended ending to")

# A field that gives the unit of its neighbours, and the neighbours that it speaks of.
UNIT_KEYS = wordset("unit units uom scale")
CURRENCY_KEYS = wordset("currency ccy")
VALUE_KEYS = wordset("value values amount quantity reading measurement min max")
MONEY_KEYS = wordset(
    """value amount price cost total subtotal fee fees tax revenue revenues sales income profit earnings balance salary
    budget spend expenses discount shipping"""
)
# The ends of keys such as "weight_kg", with a spelling that the reader knows.
KEY_SUFFIXES = {
    **{unit: unit for unit in wordset("kg g mg lb lbs oz km cm mm ft mph ml ms cents meters metres miles inches")},
    **{
        unit: unit for unit in wordset("grams liters litres seconds minutes hours days weeks months celsius fahrenheit")
    },
    **{"kmh": "km/h", "kph": "km/h", "kwh": "kWh", "kw": "kW", "kb": "kB", "mb": "MB", "gb": "GB", "tb": "TB"},
    **{"sec": "seconds", "secs": "seconds", "mins": "minutes", "hrs": "hours"},
}
PAYMENT_WORDS = wordset("proceeds from due payable receivable paid payments compensation expense issuance repurchase")
SPAN_HEADERS = wordset("from to start end since until")  # as a whole header, over years
# In a label, these are units only beside a word that measures: "Height (m)", but not "Member (s)" or "Score (min)".
DOUBTFUL_UNITS = wordset("min in pt pts second mm st")
MEASURING_WORDS = wordset(
    """height width length depth distance elevation altitude diameter thickness size span weight mass time duration
    volume capacity power voltage current rainfall precipitation fat protein sugar latency temperature"""
)
# What a scale may be a scale of: "in thousands of tonnes", but not "sold in thousands of shops".
SCALED_THINGS = wordset("pounds shares units tonnes tons barrels persons people hectares acres current constant")
# Soft hyphens, zero-width characters and marks of direction: a reader sees none of them, even inside a number.
INVISIBLE = "\u00ad\u200b\u200c\u200d\u200e\u200f\u202a\u202b\u202c\u202d\u202e\u2060\u2066\u2067\u2068\u2069\ufeff"
