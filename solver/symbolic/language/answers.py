"""The words by which an answer is cut into statements, and a question is turned into one."""

from solver.symbolic.language.wordlists import phrases, wordset

# Whole sentences that claim nothing, as regular expressions.
COURTESIES = (
    r"sure(?: thing)?|certainly|of course|absolutely|ok(?:ay)?|alright|got it|no problem|hello|hi(?: there)?",
    r"(?:that(?:'s| is) an? )?(?:great|good|excellent) question|you(?:'re| are) welcome|good luck|enjoy",
    r"(?:thanks|thank you)(?: for (?:asking|(?:your|the) question))?",
    r"(?:i(?:'d|'m| am| would)(?: be)? )?(?:happy|glad) to help(?: you)?(?: with that)?|i can help(?: you)? with that",
    r"(?:i )?hope (?:this|that|it)(?: \w+)? (?:helps|is helpful|is useful|answers your question)",
    r"(?:please |just )?(?:let me know|feel free to (?:ask|reach out|let me know)|do(?:n't| not) hesitate to)\b[^;:]*",
    r"if you (?:have|need|want|would like)[^,;:]*, (?:please |just )?(?:let me know|feel free to [a-z ]+|ask)",
    r"(?:would you like|do you want|do you need|is there anything else|anything else|shall i|can i help)\b[^;:]*",
)
# What may stand before an answer without being part of it.
PREAMBLES = (
    r"(?:sure|certainly|of course|well|in short|in summary|to summari[sz]e)\s*[,:]",
    r"(?:based on|according to) (?:the|this|these|your) (?:provided |given )?"
    r"(?:context|passages?|documents?|text|table|information|data|sources?)(?: provided| given| above)?\s*,",
)
ANSWER_OPENINGS = (*PREAMBLES, r"(?:so,? |therefore,? )?the (?:final |short )?answer is:?")  # after a question
QUESTION_TAGS = ("q", "question")
ANSWER_TAGS = ("a", "answer", "final answer", "short answer")
SOURCE_TAGS = ("sources", "source", "references", "citations")
YES = ("yes", "yeah", "yep", "correct", "true", "that is correct", "that's correct", "that's right")
NO = ("no", "nope", "incorrect", "false", "not quite")

# Words about the answer itself. A heading or a lead-in made of these alone gives no context.
ABOUT_THE_ANSWER = wordset("""
    here here's below above following follows is are the a an of in on for from to and as some few my your i you it this
    these that what we sure certainly based according provided given requested context passage passages document
    documents text article source sources information data table list answer answers response question summary overview
    brief short quick concise key main top important notable financial takeaway takeaways point points highlight
    highlights result results finding findings figure figures number numbers fact facts detail details metric metrics
    value values amount breakdown conclusion introduction note notes bullet bullets sentence sentences words step steps
    tl dr found
""")
PRESENTERS = wordset("here here's below following based according sure certainly summary overview")
EMPTY_CELLS = wordset("- -- – — n/a na null")

# After these, a full stop ends a sentence only if a word that usually opens one comes next.
NAME_ABBREVIATIONS = wordset("bros dept univ ave blvd rd ste ph.d pt ch art")
# Titles that are no units in lower case either, unlike "ms".
LOWER_CASE_TITLES = wordset("vs v approx ca c e.g i.e cf incl excl")

BE = wordset("is are was were")
DO = wordset("do does did")
AUXILIARIES = BE | DO | wordset("has have had will would can could should may might must")
NEGATED_AUXILIARIES = wordset("""
    isn't aren't wasn't weren't don't doesn't didn't hasn't haven't hadn't won't wouldn't can't cannot couldn't
""")
QUESTION_WORDS = wordset("what which who whom whose when where why how")
SUBJECT_PRONOUNS = wordset("i you he she it we they there")
SHARES = wordset("percent percentage share proportion fraction portion")
TIMES = wordset("year month quarter day date time")
DIMENSIONS = wordset("long tall high wide deep thick old")
STRANDED = wordset("by for at to with of from")
# Words that open what a yes-or-no question asks of its subject: "Was revenue | above $2 billion?"
PREDICATE_OPENERS = wordset("""
    more less fewer over under above below at about around roughly approximately nearly almost exactly up down between
    within a an the ever still also already been be
""")

# Verbs whose subject is a person or an organisation.
ACTS = wordset("""
    report say announce expect plan forecast guide employ hire run operate own buy acquire sell pay spend earn post
    generate open close launch repurchase invest raise cut serve carry ship deliver produce make win lose score beat
    enrol enroll recruit offer charge book record issue borrow build give receive add eat find save play catch
""")
VERBS = ACTS | wordset("""
    be have do grow rise fall drop decline increase decrease change exceed reach total cost last take weigh hold contain
    include cover use need require measure improve shrink gain climb jump go get come begin start end finish expire
    occur happen live work die leave remain stay account represent amount average lead meet miss top surpass double
    triple support allow provide show see become travel move join complete experience achieve reduce contribute consume
    draw throw kick attend visit vote owe bring keep drive walk read write release retire arrive depart return
    outperform expand widen narrow differ pass fail respond apply
""")
_PAST_FORMS = phrases("""
    say said, forecast forecast, run ran, buy bought, sell sold, pay paid, spend spent, cut cut, make made, win won,
    lose lost, beat beat, build built, give gave, eat ate, find found, catch caught, be was, have had, do did,
    grow grew, rise rose, fall fell, cost cost, take took, hold held, shrink shrank, go went, get got, come came,
    begin began, leave left, lead led, meet met, see saw, become became, draw drew, throw threw, bring brought,
    keep kept, drive drove, read read, write wrote, plan planned, ship shipped, drop dropped, top topped,
    occur occurred, enrol enrolled
""")
PAST = {pair[0]: pair[1] for pair in _PAST_FORMS}
MOVED = wordset("rose fell grew increased decreased declined dropped climbed totalled totaled reached")
PARTICIPLES = wordset("born grown risen fallen taken given gone seen written driven shown drawn thrown begun eaten")

OWNERS = wordset("company firm business group bank retailer organisation organization")  # as in "the company"
DEMONSTRATIVES = wordset("this that these those")
NO_REFERENTS = SUBJECT_PRONOUNS | DEMONSTRATIVES | wordset("who which if when")  # a subject with one names nothing
# "It" stands for nothing before these: "It is worth noting", "It seems".
AFTER_AN_EMPTY_IT = wordset("""
    worth important possible likely unlikely clear unclear true false necessary recommended advisable best seems appears
    noted rained snowed takes took
""")
# Common subjects of a report, which a capital at the start of a sentence does not make into names.
MEASURED_THINGS = wordset("""
    revenue revenues sales profit profits income earnings margin margins costs cost expenses spending debt cash growth
    eps ebitda capex prices price output production demand headcount employment unemployment inflation turnover volume
    shares dividends orders bookings attendance traffic mortality exports imports guidance today yesterday overall
""")
