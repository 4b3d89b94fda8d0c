"""Number words and the closed word classes of English."""

from solver.symbolic.language.wordlists import forms, wordset


def _numbered(words: str, start: int, step: int = 1) -> dict[str, int]:
    return {word: start + step * place for place, word in enumerate(words.split())}


ONES = _numbered("zero one two three four five six seven eight nine", 0) | {"nought": 0, "naught": 0}
TEENS = _numbered("ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen", 10)
TENS = _numbered("twenty thirty forty fifty sixty seventy eighty ninety", 20, 10) | {"fourty": 40, "ninty": 90}
SMALL = ONES | TEENS | TENS | {"nil": 0}
SMALL |= {ten + one: TENS[ten] + ONES[one] for ten in TENS for one in ONES if ONES[one]}  # "twentyfive"
SPOKEN_DIGITS = ONES | {"oh": 0, "o": 0}

SCALES = {
    "thousand": 10**3,
    "lakh": 10**5,
    "lac": 10**5,
    "million": 10**6,
    "crore": 10**7,
    "billion": 10**9,
    "milliard": 10**9,
    "trillion": 10**12,
}
SCALES |= {f"{stem}illion": 10**power for stem, power in _numbered("quadr quint sext sept oct non dec", 15, 3).items()}
SCALE_NAMES = {SCALES[word]: word for word in ("thousand", "million", "billion", "trillion")}  # those that we write
MULTIPLIERS = SCALES | {"hundred": 100, "dozen": 12}
PLURAL_MULTIPLIERS = {word + "s": value for word, value in MULTIPLIERS.items()}
# Abbreviated scales follow digits. The second table's letters are also units or labels, so they need a context.
SCALE_SUFFIXES = {"k": 10**3, "grand": 10**3, "mn": 10**6, "mln": 10**6, "mio": 10**6, "bn": 10**9, "bln": 10**9}
SCALE_SUFFIXES |= {"tn": 10**12, "trn": 10**12}
SCALE_LETTERS = {
    "m": 10**6,
    "mm": 10**6,
    "mil": 10**6,
    "mill": 10**6,
    "cr": 10**7,
    "b": 10**9,
    "bil": 10**9,
    "t": 10**12,
}
# Where "m" stands before these and a plural, or soon after those, it is millions and not metres.
AFTER_MILLIONS = wordset("new more fewer extra additional active monthly daily unique other paying registered")
BEFORE_MILLIONS = wordset("population audience readership membership workforce viewership circulation")

ORDINALS = (
    _numbered("first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth", 1)
    | {word + "th": value for word, value in TEENS.items() if value > 12}
    | {word[:-1] + "ieth": value for word, value in TENS.items()}
    | {word + "th": value for word, value in MULTIPLIERS.items() if word not in ("dozen", "lac")}
)
DENOMINATORS = {word: value for word, value in ORDINALS.items() if value > 2} | {"half": 2, "quarter": 4}
PLURAL_DENOMINATORS = {word + "s": value for word, value in DENOMINATORS.items()} | {"halves": 2}
DECADES = {word[:-1] + "ies": value for word, value in TENS.items()}
NUMBER_WORDS = frozenset(SMALL | MULTIPLIERS | ORDINALS | DENOMINATORS | PLURAL_DENOMINATORS)

# Slips too short to be found by likeness: "hours" is one letter from "yours".
MISSPELLINGS = forms("""
    hundred hundered hunderd hundread; thousand thousnad thousend thosand thounsand; million milion millon millioin;
    billion bilion billon; trillion trilion trillon; eighth eigth; twelfth twelth; ninth nineth; nineteen ninteen;
    gallon galon; gallons galons; minutes minuts mintues minuites; seconds secounds; ounces onces; inches inchs;
    percent precent; dollars dollers; several serveral sevral severl severall
""")

MONTHS = (
    _numbered("january february march april may june july august september october november december", 1)
    | _numbered("jan feb mar apr may jun jul aug sep oct nov dec", 1)
    | {"sept": 9}
)

DASHES = wordset("- – — − ~")
TIMES_SIGNS = wordset("x × * · times")
ARTICLES = wordset("a an")
POSSESSIVES = wordset("my your his her its our their whose 's")
DEFINITE = POSSESSIVES | wordset("the this that these those")
NEGATORS = wordset("not n't nt never")
MODALS = wordset("can ca could may might must shall should will wo would 'll 'd")
PREPOSITIONS = wordset("""
    about above across after against along among amongst around as at before behind below beneath beside besides between
    beyond by despite down during except for from in inside into near of off on onto out outside over past per since
    than through throughout till to toward towards under until up upon versus via with within without
""")
CONJUNCTIONS = wordset("""
    and or but nor so yet if unless because although though while whereas whether when whenever where which who whom
    that what how why then
""")
FUNCTION_WORDS = (
    ARTICLES
    | DEFINITE
    | NEGATORS
    | MODALS
    | PREPOSITIONS
    | CONJUNCTIONS
    | wordset("""
        i me you he him she it we us they them yours hers ours theirs myself yourself himself herself itself
        ourselves themselves there here be am is are was were been being 'm 're have has had having 've do does did
        no none all any both each either neither every some such other another also just only very too now still
        already again even ever more most less least much many few own same
    """)
)

CAPITALISED_NAMES = wordset("US IT WHO")  # spelled so, these are no function words

# Abbreviations after which a full stop ends no sentence, and those after which it may.
TITLES = wordset("mr mrs ms dr prof st mt gen gov sen rep rev lt col sgt capt messrs vs approx ca e.g i.e")
ABBREVIATIONS = frozenset(MONTHS) - {"may"} | wordset("""
    no nos rs etc inc ltd co corp jr sr fig vol pp ft in oz lb lbs sq cu fl mi yd yds hr hrs min mins sec gal qt pt tsp
    tbsp est deg yr yrs fr prop
""")

# For the tokenizer.
RUN_TOGETHER = wordset("cannot dont doesnt didnt isnt wasnt werent arent hasnt havent hadnt couldnt wouldnt")
CONTRACTED_ENDINGS = wordset("s t d m ll re ve all am clock ma mon")  # "o'neal" has none, and is a name
CONTRACTIONS = {
    (pronoun, ending)
    for pronouns, endings in (
        ("i", "m ve ll d"),
        ("you we they who what there", "re ve ll d"),
        ("he she it that", "ll d"),
        ("could might must should would", "ve"),
    )
    for pronoun in pronouns.split()
    for ending in endings.split()
}
SPLIT_OFF = wordset("""
    mid early late pre post top under over sub minus to hours years km kg m cm mm ft square kilowatt watt
""")  # from a hyphenated word

MINUS = wordset("- − – — minus negative")
BEFORE_AN_AGE = wordset("aged age ages")
MULTIPLIER_ENDINGS = wordset("times fold x × as")
UNREAD_ENDINGS = wordset("squared cubed factorial thou zillion gazillion bajillion")
