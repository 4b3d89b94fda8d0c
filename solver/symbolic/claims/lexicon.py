"""The words that say what a figure is about. Entries are lemmas, with the forms that a lemmatiser may leave."""


def _set(text: str) -> frozenset[str]:
    return frozenset(text.split())


def _signed(up: str, down: str) -> dict[str, int]:
    return dict.fromkeys(up.split(), 1) | dict.fromkeys(down.split(), -1)


# Words of change, with their direction.
CHANGES = _signed(
    "rise rose risen raise grow grew grown growth increase climb jump surge soar gain up expand expansion improve "
    "improvement lift hike boost widen advance rally leap spike swell strengthen accelerate uptick rebound",
    "fall fell fallen drop decline decrease down shrink shrank shrunk slip slide slid plunge tumble cut reduce "
    "reduction lower narrow contract contraction ease dip sink sank slump plummet shed slash trim weaken dwindle "
    "lose lost slow",
)
# These also name plain amounts ("raised $2m", "a $5m contract"), so they mark a change only with by, to, from or a %.
WEAK_CHANGES = _set("raise contract lose lost cut lift advance shed sink sank drop fall fell fallen lower slow")
CHANGE_NOUNS = _set("rise increase jump gain hike raise growth fall drop decline decrease cut reduction improvement")
MULTIPLYING_VERBS = {"double": (2, 1), "triple": (3, 1), "treble": (3, 1), "quadruple": (4, 1), "halve": (1, 2)}
RANK_WORDS = {"runner-up": 2, "runners-up": 2}

# Comparatives and superlatives, with the direction in which they order amounts.
COMPARATIVES = _signed(
    "more higher larger bigger greater longer taller heavier older wider deeper faster quicker warmer hotter dearer "
    "costlier richer busier stronger farther further above ahead better later outnumber outnumbered outsell outsold "
    "outscore outscored outweigh outweighed exceed exceeded",
    "less fewer lower smaller shorter lighter younger narrower shallower slower cooler colder cheaper poorer weaker "
    "closer nearer below behind worse earlier",
)
COMPARING_WITHOUT_THAN = _set(
    "above ahead below behind outnumber outnumbered outsell outsold outscore outscored outweigh outweighed exceed "
    "exceeded"
)
SUPERLATIVES = _signed(
    "most highest largest biggest greatest longest tallest heaviest oldest widest deepest fastest warmest hottest "
    "richest busiest best higher larger bigger longer taller",
    "least fewest lowest smallest shortest lightest youngest slowest coolest coldest cheapest poorest worst lower "
    "smaller shorter cheaper",
)
SPEED_WORDS = _set("faster quicker slower fastest slowest ahead behind")  # the faster time is the smaller one
AGE_WORDS = _set("older younger oldest youngest")
# What an adjective measures, as a unit of that dimension.
MEASURED_IN = {
    word: unit
    for unit, words in {
        "meter": "taller tallest wider widest deeper deepest shallower narrower farther",
        "kilogram": "heavier heaviest lighter lightest",
        "kelvin": "warmer hotter cooler colder warmest hottest coolest coldest",
        "money": "cheaper cheapest dearer costlier expensive",
    }.items()
    for word in words.split()
}

# Words that ask for a calculation.
TOTALS = _set("total totalled totaled altogether combine combined together overall sum aggregate jointly")
TOTAL_PHRASES = {("in", "all"), ("between", "them"), ("add", "up"), ("all", "told")}
AVERAGES = _set("average averaged mean")
DIFFERENCES = _set("deficit surplus gap difference shortfall lead margin")
REMAINDERS = _set("remaining remainder rest other lack without miss fail neither")
DISTRIBUTIVES = _set("each per apiece every")
WHOLE_MARKERS = _set("of among amongst")
AGES = _set("age aged old teenager twenties thirties forties fifties sixties seventies eighties nineties")
BIRTHS = _set("born bear birth")
DEATHS = _set("die died death live lived")

# Words of time and status.
EARLIER = _set("previously earlier ago prior previous formerly originally initially baseline beforehand")
LATER = _set("now currently today current new")
FORECASTS = _set(
    "forecast expect project projection predict guide guidance anticipate target aim plan outlook hope want "
    "demand seek propose"
)
FUTURE = _set("will would 'll")
NEGATIONS = _set("not n't no never none nobody neither nor without cannot lack")
# A sentence with one of these does not assert its figures as plain fact.
DOUBTS = _set(
    "if unless may might could would should allege allegedly claim deny rumour rumor reportedly suppose whether "
    "false falsely wrongly incorrectly mistakenly dispute doubt unconfirmed retract myth ? except excluding exclude "
    "instead rather"
)
# A claim with one of these says more than a figure does.
RESTRICTIONS = _set("only all every each per both another other also again still first last because")

CLAUSE_BREAKS = _set(", ; : ( ) [ ] — -- and but while whereas against versus vs vs. compare although though which")
STRONG_LINKS = _set("to from after before than up down base when as that who if")
WEAK_LINKS = _set("by with for at")

# Words that carry a figure without saying what it is about.
EMPTY = _set(
    "say said tell told accord according report reported stand stood come came reach hit post record totalled "
    "totaled amount number figure get got take took make made bring brought see saw go went run ran put hold held "
    "receive base level use give gave find found show compare mr mrs ms -lrb- -rrb- include including time "
    "approximately roughly nearly almost exactly about around altogether combine combined together percent cent "
    "percentage point have manage achieve measure count remain period"
)

# Each row is one concept. A word is in one row at most.
SYNONYMS = """
revenue sale turnover sell sold
profit earnings earn income
employee staff worker workforce employ headcount personnel
job post position role
population resident inhabitant populous
people person individual
die died death dead kill fatality toll
injure injury hurt wound wounded
cost price priced bill fare fee charge pay paid
wage salary
spend spent spending expenditure outlay
buy bought purchase acquire acquisition order
home house household dwelling
company firm group business corporation
shop store outlet
car vehicle
plane jet aircraft
film movie
review critic reviewer
rating score rate rated scored
survey poll respondent
student pupil enrolment enrollment enrol enroll
patient participant volunteer
visitor visit attendance attend crowd spectator fan audience
customer client subscriber user
unemployment jobless unemployed
electricity power
produce production output generate generation supply provide
begin began begun start launch open
end finish close shut stop conclude
found founded establish founding create
release publish premiere debut
build built construct construction
win won victory winner
length long
height tall high
weight weigh heavy
depth deep
area cover
worldwide global globally world
nationwide national nationally
annual annually yearly
daily day
weekly week
monthly month
quarterly quarter
support back favour favor approve approval
oppose opposition
dividend payout
debt owe borrowing
copy unit
gross box
case infection infect
abroad overseas foreign
cancel scrap
child kid
woman female
man male
doctor physician
big large
total overall whole
average mean
quit leave resign
match game
"""

NUMBERED_THINGS = _set(
    "room bus route line platform terminal gate flight version season series chapter section article part volume "
    "episode type phase stage category grade level class group model highway runway apollo studio formula"
)
PARTICLE_VERBS = _set("make set rack take pick sign add end use dig give open draw turn shut hand lay break close put")
PARTS_OF_A_PERIOD = _set("early late mid middle end beginning start half quarter spring summer autumn winter")
CONTRASTS = _set("against versus vs vs. compare")
PRONOUNS = _set("it its he his she her they their")
SAMPLES = _set("out survey poll study sample")
EARLIER_PHRASES = {("start", "out"), ("use", "to")}
LINKING = _set("leave up down compare versus vs take bring total rise fall increase decrease drop decline")
FIXED_POINTS = _set("zero freezing sea surface ground")
RANK_STEPS = _set("place spot position point")
EVENTS = _set("change move that then")
ADDITIONS = _set("further another additional extra")
THE_REST = _set("remaining remainder rest")
