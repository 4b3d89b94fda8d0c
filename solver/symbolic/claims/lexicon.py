"""The words that say what a figure is about. Entries are lemmas, with the forms that a lemmatiser may leave."""

from solver.symbolic.language.wordlists import wordset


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
WEAK_CHANGES = wordset("raise contract lose lost cut lift advance shed sink sank drop fall fell fallen lower slow")
CHANGE_NOUNS = wordset("rise increase jump gain hike raise growth fall drop decline decrease cut reduction improvement")
# After these, "up" and "down" mark no change.
PARTICLE_VERBS = wordset(
    "make set rack take pick sign add end use dig give open draw turn shut hand lay break close put"
)
# These add nothing to the subject of the figure before: "9 million, compared with 7 million".
LINKING = wordset("leave up down compare versus vs take bring total rise fall increase decrease drop decline")
MULTIPLYING_VERBS = {"double": (2, 1), "triple": (3, 1), "treble": (3, 1), "quadruple": (4, 1), "halve": (1, 2)}
RANK_WORDS = {"runner-up": 2, "runners-up": 2}
RANK_STEPS = wordset("place spot position point")

# Comparatives and superlatives, with the direction in which they order amounts.
COMPARATIVES = _signed(
    "more higher larger bigger greater longer taller heavier older wider deeper faster quicker warmer hotter dearer "
    "costlier richer busier stronger farther further above ahead better later outnumber outnumbered outsell outsold "
    "outscore outscored outweigh outweighed exceed exceeded",
    "less fewer lower smaller shorter lighter younger narrower shallower slower cooler colder cheaper poorer weaker "
    "closer nearer below behind worse earlier",
)
COMPARING_WITHOUT_THAN = wordset(
    "above ahead below behind outnumber outnumbered outsell outsold outscore outscored outweigh outweighed exceed "
    "exceeded"
)
SUPERLATIVES = _signed(
    "most highest largest biggest greatest longest tallest heaviest oldest widest deepest fastest warmest hottest "
    "richest busiest best higher larger bigger longer taller",
    "least fewest lowest smallest shortest lightest youngest slowest coolest coldest cheapest poorest worst lower "
    "smaller shorter cheaper",
)
SPEED_WORDS = wordset("faster quicker slower fastest slowest ahead behind")  # the faster time is the smaller one
AGE_WORDS = wordset("older younger oldest youngest")
# "5 degrees below zero" is a level, not a gap.
FIXED_POINTS = wordset("zero freezing sea surface ground")

# Words that ask for a calculation.
STATED_TOTALS = wordset("total overall combine")  # in the evidence, these mark a figure that is a sum already
DIFFERENCES = wordset("deficit surplus gap difference shortfall lead margin")
REMAINDERS = wordset("remaining remainder rest other lack without miss fail neither")
THE_REST = wordset("remaining remainder rest")
ADDITIONS = wordset("further another additional extra")
# Figures that these join are not added up.
CONTRASTS = wordset("against versus vs vs. compare")
EVEN_SPLITS = wordset("equally evenly equal identical same")
WHOLE_MARKERS = wordset("of among amongst")
SAMPLES = wordset("out survey poll study sample")
AGES = wordset("age aged old teenager twenties thirties forties fifties sixties seventies eighties nineties")
DEATHS = wordset("die died death live lived")

# Words of time and status.
EARLIER = wordset("previously earlier ago prior previous formerly originally initially baseline beforehand")
EARLIER_PHRASES = {("start", "out"), ("use", "to")}
# "Before the move" marks an earlier level, as "before the rise" does.
EVENTS = wordset("change move that then")
PARTS_OF_A_PERIOD = wordset("early late mid middle end beginning start half quarter spring summer autumn winter")
FORECASTS = wordset(
    "forecast expect project projection predict guide guidance anticipate target aim plan outlook hope want "
    "demand seek propose"
)
INTENTIONS = wordset("intend promise pledge threaten offer consider")
FUTURE = wordset("will would 'll")
NEGATIONS = wordset("not n't no never none nobody neither nor without cannot lack")
# A sentence with one of these does not assert its figures as plain fact.
DOUBTS = wordset(
    "if unless may might could would should allege allegedly claim deny rumour rumor reportedly suppose whether "
    "false falsely wrongly incorrectly mistakenly dispute doubt unconfirmed retract myth ? except excluding exclude "
    "instead rather"
)
REPORTING = wordset("say tell think believe insist argue estimate")
# A claim with one of these says more than a figure does.
RESTRICTIONS = wordset("only all every each per both another other also again still first last because")
DIRECTED = wordset("give receive get take to from into against before after until since outside inside most least")
HANDING_OVER = wordset("award bill charge fine give grant lend loan offer owe pay promise refund repay send")
PRONOUNS = wordset("it its he his she her they their")

# Where a clause ends, and where the words between two figures turn to the second.
CLAUSE_BREAKS = wordset(", ; : ( ) [ ] — -- and but while whereas against versus vs vs. compare although though which")
STRONG_LINKS = wordset("to from after before than up down base when as that who if")
WEAK_LINKS = wordset("by with for at")
# A number after one of these names the thing, and counts nothing.
NUMBERED_THINGS = wordset(
    "room bus route line platform terminal gate flight version season series chapter section article part volume "
    "episode type phase stage category grade level class group model highway runway apollo studio formula"
)

# Words that carry a figure without saying what it is about.
EMPTY = wordset(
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
