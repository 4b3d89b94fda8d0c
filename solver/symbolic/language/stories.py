"""The words that tell a word problem's amounts apart."""

from solver.symbolic.language.comparatives import OF_SIZE, SUPERLATIVE_OF
from solver.symbolic.language.doubt import HEARSAY
from solver.symbolic.language.wordlists import wordset

# Speed is read apart from these: the faster runner has the smaller time.
COMPARATIVES = frozenset(OF_SIZE)
SUPERLATIVES = {SUPERLATIVE_OF[word]: word for word in COMPARATIVES - {"lesser"}}

# A number in a claim after one of these sets a condition ("in 5 days"); it is not what is claimed.
CONDITION_WORDS = wordset("after among at between for if in into of over with")
POINTERS = wordset("all the these those")

CURRENCY_WORDS = {"$": "dollars", "£": "pounds", "€": "euros", "¥": "yen", "₹": "rupees", "¢": "cents"}

# Words that state a rate's period by themselves.
PER_ADVERBS = {"hourly": "hour", "daily": "day", "weekly": "week", "monthly": "month", "yearly": "year"}

COINS = {"penny": 1, "nickel": 5, "dime": 10, "quarter": 25}  # in cents

LOOSE_MEASURES = wordset("buck cup degree pound point unit")  # these are read as counted things

# For completing the second half of a comparison.
PREPOSITIONS = wordset("after at by during for from in into on to with")
BEFORE_A_TIME = wordset("""
    ( , - a after an before between born by during early for from his her in its late of since than the their through to
    until year
""")
TIME_WORDS = wordset("before earlier initially last left now this today yesterday")
SUBJECTS = wordset("he i it she there they we you")
DETERMINERS = wordset("a an her his its my our the their")
AUXILIARIES = wordset("are did do does had has have is was were")
PARTICLES = wordset("away off out up")
DIMENSIONS = wordset("deep high long old tall wide")  # these close a clause: "9 pages long"

# A claim may bring these nouns without changing the subject.
GENERAL_NOUNS = wordset("""
    adult amount animal answer area bill bird child class creature customer difference distance family flower food fruit
    group guest height individual insect item job journey kid length member number object other passenger people person
    piece player point price product pupil result score size student sum team thing time toy treat trip unit vegetable
    vehicle visitor weight width worker
""")
# Each of these picks out one of several, so a claim that has it and a story that lacks it are about different things.
CONTRASTS = wordset("""
    black blue brown green pink purple red white yellow aunt brother cousin daughter father husband mother neighbor
    neighbour sister son uncle wife monday tuesday wednesday thursday friday saturday sunday next tomorrow eldest oldest
    youngest
""")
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

# These only tie a figure to its subject.
STATING = wordset("a an the be have hold contain include cost measure weigh stand at total of")
UNSIZED = wordset("more numerous different various additional")  # before a plural, with no number
LEADS = {"ahead": "more", "behind": "less"}
GIVING = wordset("give lend sell")  # what one person loses by these, another gains

# A claim that brings one of these says no more than its story does.
ANSWER_WORDS = wordset("amount item number people piece thing")
# A story with one of these may not have happened.
MOODS = HEARSAY | wordset("""
    according claim deny expect hope if intend may might offer plan promise propose refuse say threaten unless want wish
""")
# A claim that brings one of these may turn a direction, a time or the truth round.
TELLING_WORDS = wordset("""
    away by each every from into last n't never next no not off one out per this to up
""")
