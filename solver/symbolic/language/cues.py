"""Small sets of words by which the reader tells one reading of a figure from another.

Most names say where the word stands. The rule that uses a set gives an example.
"""

from solver.symbolic.language.numbers import DASHES, DEFINITE, MODALS, MONTHS, MULTIPLIERS
from solver.symbolic.language.wordlists import wordset

# Signs, scales, currencies and compound amounts
MONEY_SYMBOLS = wordset("$ € £ ¥")
BEFORE_A_RESULT = wordset("be of to from at : total")
LOSSES = wordset("loss deficit shortfall")  # "a loss of ($5)" says its sign twice
AFTER_A_PRICE = wordset(". , ; ! ? each for per a an") | {""}
AFTER_A_COMPOUND = wordset("long tall high wide deep old ago")
IN_PIECES = wordset("set kit suit pack game games")  # "a 3 pc set"
BEFORE_A_SPACED_MINUS = wordset("be of to at than")
ALWAYS_SCALES = wordset("cr bil mil")
PLURAL_PRONOUNS = wordset("them us whom these those")
OPENS_A_LATE_QUANTIFIER = wordset("or + plus odd")
IN_A_REMARK = wordset("than which that it them")
CONTINUES_AN_AMOUNT = wordset("of to and at")
AFTER_A_HEIGHT = wordset("tall long high")
HAVE_SMALL_CHANGE = wordset("dollar euro pound quid buck")
BEFORE_A_PLUS_SIGN = wordset("( [ :")

# Amounts without a numeral
BEFORE_ONE_UNIT = wordset("""
    for than about around nearly almost over under within least most exactly roughly approximately just only after take
    last spend wait cost weigh walk run
""")
AFTER_ONE_UNIT = wordset(". long wide deep high tall away old")
AFTER_AN_ADJECTIVE = wordset("- and , but")
BEFORE_A_DEGREE = wordset("how as so too")
SINGLE_COINS = wordset("dollar pound euro")

# Names, labels and the pronoun "one"
BEFORE_A_HOLDER = wordset("and , give hand lend sell send offer pay owe")
BEFORE_THE_PRONOUN = DEFINITE | wordset("each every which no any another other last next either neither")
AFTER_THE_PRONOUN = MODALS | wordset("another 's who that")
PICKS_ONE = wordset("next last previous following same other each every per this that one")
WORKS = wordset("film movie sequel game album")
OCCASIONS = wordset("monday tuesday wednesday thursday friday saturday sunday day eve christmas") | frozenset(MONTHS)
BEFORE_THE_UNIT_SECOND = wordset("per a every each /")
SHORT_LABELS = wordset("no fig vol prop")
BEFORE_ANOTHER_HOLDER = wordset("and , but")
AFTER_A_COUNT = wordset("more fewer less of")
AFTER_ONE_IN_A_WORD = wordset("off way sided time on to")
NOT_BEFORE_THE_PRONOUN = wordset("left back away today yesterday")

# Counted nouns
BEFORE_THE_NOUN = wordset("more fewer less other such own")
NOT_NOUNS = wordset("worldwide nationwide overseas abroad overall altogether globally domestically internationally")

# Fractions
HOLDS_COINS = wordset("have find give get spend save receive borrow pay use contain")
AFTER_A_SHARE = wordset("more less fewer full empty higher lower larger smaller bigger longer shorter cheaper said")
PICKS_A_PART = wordset("last next each every latter this per")
AFTER_HALF_IN_A_WORD = wordset("time marathon brother sister")
BEFORE_WHOLE_QUARTERS = wordset("first last past next for the and ,")
COUNTS_OF_SCORES = wordset("two three four")
ENDS_A_LONG_DENOMINATOR = wordset("first firsts second")

# Bounds and denials
DENIES_A_BOUND = wordset("no not never")  # "n't" is part of its verb, and negates through it
NEGATES_IN_PLACE = wordset("not never neither nor ≠")
NOT_A_DENIAL = wordset("only just even yet including counting until")
NEGATED_AUXILIARIES = wordset("do can will could would")
AFTER_A_MARGIN = wordset("short shy beyond")
AFTER_A_SURPLUS = wordset("more less fewer")
AFTER_AN_OPEN_GROUP = wordset("be have can in")

# Ranges and lists
PLUS_MINUS = wordset("± +/- +-")
LINKS = DASHES | PLUS_MINUS | wordset("to and or through plus give")
IN_A_LIST = wordset(", and or to → x × by")
BEFORE_A_SHORT_RANGE = wordset("be of between")
HANDING_TO = wordset("give hand lend")

# Ranks and spelled numbers
BEFORE_A_RANK = wordset("at rank reach to world")
BEFORE_A_POINT = wordset("be of by minus negative") | {""}
BEFORE_A_BARE_SCALE = wordset("per the every -")
OPENS_A_RANK = wordset("top number no #")

# Units
ALSO_WORDS = wordset("A B H N J t s p st bar stone bit")
ENDS_A_UNIT = wordset(". , of to and on for") | {""}
BEFORE_INCHES = wordset("sq square cu cubic / per .")
AFTER_INCHES = wordset("long wide tall high deep thick across in of by x × and or to")
AFTER_A_LAPSE = wordset("ago earlier later")

# Dates
AFTER_AN_AMOUNT = frozenset(MULTIPLIERS) | wordset("% percent more / x ×")
BETWEEN_DAYS = DASHES | wordset("to through")
AFTER_A_DAY = BETWEEN_DAYS | wordset("of and")
YEAR_PREFIXES = wordset("mid pre post")
OPENS_A_SPAN = wordset("from between (")
PLURAL_VERBS = wordset("are were have")
AFTER_A_BARE_COUNT = wordset("are were have in on at")
OPENS_DAYS = wordset("on between from the")
AFTER_A_FRACTION = wordset("of ( a an")
