"""The words that tell a story's quantities apart. The scorers learn what each class implies."""

from solver.symbolic.language.doubt import HEARSAY
from solver_kernels import story_features as flag

# Matched against a token's lemma.
LEMMA_CUES = {
    flag.GAIN: """add adopt arrive bake borrow bring build buy catch collect come deposit earn enter find gain gather
        get grow harvest hire increase inherit join land make order pick plant pour produce purchase put raise receive
        rise save score win""",
    flag.LOSS: """away break burn cut decrease delete destroy die discount donate drink drop eat fall fly give lend lose
        melt off out pay pop reduce remove return sell spend spill steal take throw use waste withdraw""",
    flag.NEED: "finish goal must need require short target want",
    flag.SHARE: """among arrange distribute divide equal equally evenly group organise organize pack same share sort
        split""",
    flag.MONEY: "cent charge cost dollar euro money penny price worth",
}

# Matched against a token as written, in lower case.
FORM_CUES = {
    flag.END: ". ! ? ;",
    flag.BREAK: ", : and but or while whereas who which when if after then so because although",
    flag.THAN: "than compared",
    flag.RATE: "each every per apiece daily weekly monthly hourly yearly average",
    flag.START: "before began begin beginning initially originally previously start started first",
    flag.NOW: "end ended final finally left now remain remained remaining remains rest still leftover",
    flag.TOTAL: "all altogether both combined overall sum together total totally whole",
    flag.NEGATION: "n't n’t never no not",
    flag.PRONOUN: "he her him his i it she their them they we you",
    flag.TIMES: "times",
}

# Each comparative that means "less", with its opposite. Speed is left out: the faster runner has the smaller time.
OPPOSITES = {
    "fewer": "more",
    "less": "more",
    "lesser": "greater",
    "smaller": "bigger",
    "shorter": "longer",
    "lighter": "heavier",
    "younger": "older",
    "cheaper": "dearer",
    "lower": "higher",
    "narrower": "wider",
    "thinner": "thicker",
    "shallower": "deeper",
    "closer": "farther",
    "nearer": "farther",
    "colder": "warmer",
    "cooler": "warmer",
    "poorer": "richer",
}
GREATER = frozenset({*OPPOSITES.values(), "larger", "taller", "further", "hotter", "costlier", "pricier"})
COMPARATIVES = GREATER | frozenset(OPPOSITES)
SUPERLATIVES = {word[:-1] + "st": word for word in COMPARATIVES if word.endswith("er")} | {
    "most": "more",
    "least": "less",
}

# A number in a claim after one of these sets a condition ("in 5 days"); it is not what is claimed.
CONDITION_WORDS = frozenset({"after", "among", "at", "between", "for", "if", "in", "into", "of", "over", "with"})
POINTERS = frozenset({"all", "the", "these", "those"})

CURRENCY_WORDS = {"$": "dollars", "£": "pounds", "€": "euros", "¥": "yen", "₹": "rupees", "¢": "cents"}

# Words that make a unit the denominator of a rate, as in "an hour".
PER_WORDS = frozenset({"/", "a", "an", "each", "every", "per"})
PER_ADVERBS = {"hourly": "hour", "daily": "day", "weekly": "week", "monthly": "month", "yearly": "year"}

COINS = {"penny": 1, "nickel": 5, "dime": 10, "quarter": 25}  # in cents

LOOSE_MEASURES = frozenset({"buck", "cup", "degree", "pound", "point", "unit"})  # these are read as counted things

# For completing the second half of a comparison.
PREPOSITIONS = frozenset({"after", "at", "by", "during", "for", "from", "in", "into", "on", "to", "with"})
BEFORE_A_TIME = frozenset(
    """( , - a after an before between born by during early for from his her in its late of since than the their through
    to until year""".split()  # noqa: SIM905
)
TIME_WORDS = frozenset({"before", "earlier", "initially", "last", "left", "now", "this", "today", "yesterday"})
SUBJECTS = frozenset({"he", "i", "it", "she", "there", "they", "we", "you"})
DETERMINERS = frozenset({"a", "an", "her", "his", "its", "my", "our", "the", "their"})
AUXILIARIES = frozenset({"are", "did", "do", "does", "had", "has", "have", "is", "was", "were"})
PARTICLES = frozenset({"away", "off", "out", "up"})
DIMENSIONS = frozenset({"deep", "high", "long", "old", "tall", "wide"})  # these close a clause: "9 pages long"

# A claim may bring these nouns without changing the subject.
GENERAL_NOUNS = frozenset(
    """adult amount animal answer area bill bird child class creature customer difference distance family flower food
    fruit group guest height individual insect item job journey kid length member number object other passenger people
    person piece player point price product pupil result score size student sum team thing time toy treat trip unit
    vegetable vehicle visitor weight width worker""".split()  # noqa: SIM905
)
# Each of these picks out one of several, so a claim that has it and a story that lacks it are about different things.
CONTRASTS = frozenset(
    """black blue brown green pink purple red white yellow aunt brother cousin daughter father husband mother neighbor
    neighbour sister son uncle wife monday tuesday wednesday thursday friday saturday sunday next tomorrow eldest oldest
    youngest""".split()  # noqa: SIM905
)
_ALIKE = (
    "pic picture photo photograph",
    "mother mom mum parent",
    "father dad parent",
    "bike bicycle",
    "candy sweet",
    "film movie",
    "pack package packet",
)
SYNONYMS = {word: group.split() for group in _ALIKE for word in group.split()}
AFTER_A_NAME = AUXILIARIES | {"'s", "and", "can", "could", "now", "still", "will", "would"}

# A count that does not come out whole is rounded up when things are needed, and down when they are made or afforded.
ROUNDING_WORDS = dict.fromkeys(("need", "require", "must"), "up") | dict.fromkeys(
    ("can", "could", "full", "complete", "afford"), "down"
)

UNSIZED = frozenset({"more", "numerous", "different", "various", "additional"})  # before a plural, with no number
LEADS = {"ahead": "more", "behind": "less"}
GIVING = frozenset({"give", "lend", "sell"})  # what one person loses by these, another gains

# A claim that brings one of these says no more than its story does.
ANSWER_WORDS = frozenset({"amount", "item", "number", "people", "piece", "thing"})
# A story with one of these may not have happened.
MOODS = HEARSAY | frozenset(
    """according claim deny expect hope if intend may might offer plan promise propose refuse say threaten unless want
    wish""".split()  # noqa: SIM905
)
# A claim that brings one of these may turn a direction, a time or the truth round.
TELLING_WORDS = frozenset(
    "away by each every from into last n't never next no not off one out per this to up".split()  # noqa: SIM905
)
