"""Quantifiers, hedges and vague amounts, as people word them."""

from solver.symbolic.language.comparatives import BY_SPEED, OF_SIZE
from solver.symbolic.language.numbers import DECADES, PLURAL_MULTIPLIERS
from solver.symbolic.language.wordlists import phrases, wordset


def _meanings(rows: dict[str, str]) -> dict[tuple[str, ...], str]:
    return {phrase: meaning for meaning, row in rows.items() for phrase in phrases(row)}


def _than(comparatives: str) -> str:
    return ", ".join(f"{word} than" for word in comparatives.split())


_MORE = " ".join(word for word, sign in (OF_SIZE | BY_SPEED).items() if sign > 0)
_LESS = " ".join(word for word, sign in (OF_SIZE | BY_SPEED).items() if sign < 0)


def _or_equal(comparatives: str) -> str:
    wordings = "{0} than or equal to, {0} or equal to, {0} or equal than, equal to or {0} than, equal or {0} than"
    return ", ".join(map(wordings.format, comparatives.split()))


BOUNDS = (">", ">=", "<", "<=", "=", "up to")
BEFORE = _meanings(
    {
        ">": f"{_than(_MORE)}, over, above, beyond, in excess of, exceed, exceeds, exceeded, exceeding, "
        "surpass, surpasses, surpassed, surpassing, tops, topped, >, over -, more then, north of",
        ">=": f"at least, atleast, at the least, at the very least, a minimum of, upwards of, upward of, ≥, >=, ⩾,"
        f"{_or_equal(_MORE)}, over or equal to, above or equal to, equal to or above, equal to or over, at or above,"
        "> or =, > / =, > =, > or equal to, at or over,"
        "minimum, at minimum, at a minimum, nothing less than",
        "<": f"{_than(_LESS)}, under, below, short of, shy of, <, under -, sub -, less then, fewer then, south of",
        "<=": f"at most, at the most, within, ≤, <=, =<, ⩽, {_or_equal(_LESS)}, < or =, < / =, < =, < or equal to,"
        "under or equal to, below or equal to, equal to or below, equal to or under, at or under,"
        "at or below, maximum, max, max ., nothing more than,"
        "at the very most, up to and including",
        "up to": "up to, upto, a maximum of, a max of",
        "=": "exactly, precisely, neither more nor less than, no more and no less than",
        "about": "about, around, approximately, approx, approx ., roughly, circa, c ., ca ., some, ~, ≈, ∼,"
        "an estimated, close to, more or less, in the region of, in the order of, on the order of, round about,"
        "something like, near, somewhere around, somewhere near, in the neighborhood of,"
        "in the neighbourhood of",
        "nearly": "nearly, almost, not quite, approaching, virtually, practically, getting on for, nigh on",
        "just over": "just over, just above, slightly over, slightly above, slightly more than,"
        "a little over, a little more than, a bit over, a bit more than, barely over, marginally over,"
        "marginally above, marginally more than, a shade over, a touch over",
        "just under": "just under, just below, just short of, just shy of, slightly under, slightly below,"
        "slightly less than, slightly fewer than, a little under, a little less than, a bit under, a bit less than,"
        "a little short of, marginally under, marginally below, marginally less than, a shade under, a touch under",
    }
)
BEFORE_A_TIME = _meanings(
    {
        "<": "before, prior to, earlier than, pre -",
        ">": "after, later than, post -",
        "about": "about, around, approximately, roughly, circa, c ., ca .",
        "=": "exactly, precisely",
    }
)
AFTER = _meanings(
    {
        ">=": ", ".join(f"or {word}" for word in f"{_MORE} over above later".split())
        + ", and over, and above, and up, and older, and upwards, at least, at the least, minimum, +, plus, - plus",
        "<=": ", ".join(f"or {word}" for word in f"{_LESS} under below earlier".split())
        + ", and under, and below, and younger, at most, at the most, maximum, max, tops",
        "about": "or so, or thereabouts, more or less, ish, - ish, approximately, roughly",
        "just over": "- odd",
        "something": "- something",
        "=": "exactly, precisely",
    }
)
OPPOSITES = {">": "<=", ">=": "<", "<": ">=", "<=": ">"}
MIRRORED = {">": "<", ">=": "<=", "<": ">", "<=": ">="}
BEFORE_AN_EXTRA_UNIT = wordset("more extra additional fewer")  # "3 more miles"
DENIALS = phrases("other than, anything but, far from, nowhere")  # after "to be"
EXCEPTIONS = phrases("all but, everyone but, everybody but, everything but, all bar, all save, except, except for")
PLACES = wordset("near north south")  # no quantifiers before things: "near 3 schools"
INTENSIFIERS = wordset("well far much way considerably significantly substantially")

# After these lemmas the word is a particle or a plain preposition: "handed over $60", "talked about 3 books".
NO_QUANTIFIER_AFTER = {
    "over": wordset("hand fork turn knock trip jump bring spread split look watch preside"),
    "about": wordset("talk think write book story worry ask care complain learn film question"),
    "under": wordset("hide sleep sit stand serve"),
    "short": wordset("cut run"),
    "up": wordset("add sum go come move round bring"),
}
# "Lasted over 3 days" is a bound; "sold 50 cars over 3 days" is a period.
BEFORE_A_BOUNDED_PERIOD = wordset("take last spend wait age serve live work need total")

VAGUE = {  # the fewest that each may mean
    ("some",): 1,
    ("several",): 2,
    ("few",): 1,
    ("a", "few"): 2,
    ("many",): 2,
    ("numerous",): 2,
    ("countless",): 2,
    ("a", "couple", "of"): 2,
    ("a", "couple"): 2,
    ("a", "lot", "of"): 1,
    ("lots", "of"): 1,
    ("plenty", "of"): 1,
    ("a", "bunch", "of"): 2,
    ("a", "handful", "of"): 2,
    ("a", "number", "of"): 2,
}
MULTIPLES = {"twice": 2, "thrice": 3, "double": 2, "triple": 3, "treble": 3, "quadruple": 4}
MULTIPLES |= {"twofold": 2, "threefold": 3, "fourfold": 4, "fivefold": 5, "sixfold": 6, "tenfold": 10}
MULTIPLES |= {"sevenfold": 7, "eightfold": 8, "ninefold": 9, "hundredfold": 100, "thousandfold": 1000}
AGES = {"teenager": (13, 20), "sexagenarian": (60, 70), "septuagenarian": (70, 80), "octogenarian": (80, 90)}
AGES |= {"nonagenarian": (90, 100)}
SLANG_SUMS = {"fiver": (5, "GBP"), "tenner": (10, "GBP"), "grand": (1000, None)}  # after "a"

IDIOM_WORDS = frozenset(
    {phrase[phrase[0] == "a"] for phrase in VAGUE}
    | {*MULTIPLES, *AGES, *SLANG_SUMS, *DECADES, *PLURAL_MULTIPLIERS}
    | {"tens", "most", "majority", "noon", "midday", "midnight"}
)

# A number after one of these names something. The first kind does so even before a plural: "Boeing 737 jets".
NAMES = wordset("""
    boeing airbus route highway interstate apollo windows iphone android formula covid fortune ftse python java ios
    ubuntu bluetooth usb playstation xbox
""")
LABELS = wordset("""
    version v chapter page section article paragraph verse figure fig table room flight platform gate channel episode
    season volume vol act scene grade level phase stage type category model line track bus number no # item step
    terminal building apartment suite zone district ward pier class exit floor unit part round week day game series
    cohort group arm cycle form prop proposition
""")
# Names that end in a number, in any case and before any word.
NUMBERED_NAMES = frozenset(
    phrases("""
        s&p 500, s&p 400, s&p 600, s&p 100, s&p 1500, p 500, sp 500, ftse 100, ftse 250, ftse 350, nasdaq 100,
        russell 1000, russell 2000, russell 3000, nikkei 225, cac 40, dax 30, dax 40, stoxx 50, stoxx 600, ibex 35,
        asx 200, csi 300, nifty 50, wilshire 5000, fortune 100, fortune 500, fortune 1000, forbes 400, hot 100,
        billboard 200, indy 500, indianapolis 500, daytona 500, covid 19, xbox 360, office 365, microsoft 365, area 51,
        boeing 707, boeing 727, boeing 737, boeing 747, boeing 757, boeing 767, boeing 777, boeing 787, formula 1
    """)
)
# Near these, "17-20" is a score and no range.
BEFORE_A_SCORE = wordset("win lose beat score defeat trail tie outscore rout edge upset thrash")
AFTER_A_SCORE = wordset("win loss lead victory defeat draw tie deficit rout record halftime overtime")
GIVING = wordset("give hand pay send show lend owe offer sell buy bring cost take leave earn award make get pass")
CHANGING = wordset("""
    from by up down rise fall grow drop increase decrease climb jump decline slip gain lose add subtract cut raise
    reduce surge soar plunge shrink narrow widen compare vote win beat ratio
""")
BEFORE_A_DIFFERENCE = wordset("by rise fall drop increase decrease climb warming cooling difference change")
AFTER_A_DIFFERENCE = wordset("warmer hotter colder cooler higher lower more less")
# "From 40 to 90" is a range soon after the first kind, and straight after the second unless something is said to move.
RANGING = wordset("range vary anywhere anything somewhere span fluctuate")
MEASURING = wordset("between last age measure weigh cost take be earn run for")
MEASURING_FORMS = wordset("priced pays paid charged numbered scored rated")  # as nouns, these are what changes
MOVING = (CHANGING - wordset("from by compare vote win beat ratio")) | wordset("""
    go move change improve worsen double triple boost lift hike expand extend shift swing revise adjust bring
    push lower slash trim ease halve upgrade growth improvement reduction
""")
PAYING = wordset("""
    cost pay price spend earn worth charge fee salary wage fine owe money budget revenue profit fare bill rent cash
    donate refund
""")
ADJECTIVES = wordset("""
    red blue green yellow black white brown pink purple grey gray big small large little new old young long short tall
    high wide deep thick full empty whole extra additional total different equal single good bad left right last next
    away ago later earlier today yesterday tomorrow altogether together apiece fewer remaining daily overall back
""")
