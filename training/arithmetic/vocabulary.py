"""Words that the generators swap into stories."""


def members(group: str) -> list[str]:
    return [word.replace("_", " ") for word in group.split()]


WOMEN = members("""
    Abigail Aisha Alice Amara Amy Anita Anna Beth Bianca Carla Carol Chloe Clara Daisy Debbie Diana Elena Ella Emily
    Emma Erin Eva Fatima Fiona Gina Grace Hana Hannah Helen Holly Imani Irene Isabel Jade Jane Janet Jenny Jill Joan
    Julia Karen Kate Keisha Laura Leah Lily Linda Lisa Lucy Maria Martha Mary Maya Megan Mei Mia Molly Nadia Nancy
    Nina Nora Olga Olivia Paula Priya Rachel Rita Rosa Ruth Sally Sara Sofia Susan Tara Tina Vera Wendy Yasmin
    Yolanda Zara Zoe
""")
MEN = members("""
    Aaron Adam Ahmed Alan Alex Andre Anton Arjun Barry Bob Brian Bruno Caleb Carlos Chen Colin David Dennis Diego
    Dylan Edward Eli Ethan Felix Frank Fred Gary George Greg Hassan Henry Hugo Ian Isaac Ivan Jack Jake Jamal James
    Jason Joe John Jorge Kenji Kevin Kofi Leo Liam Lucas Luis Marco Martin Matt Mike Nate Neil Noah Omar Oscar Owen
    Paul Pedro Peter Rafael Ravi Roger Ryan Sam Scott Simon Steve Ted Theo Tim Tom Tony Victor Walter Xavier Yusuf
    Zach
""")
CAST = {"Ann": WOMEN, "Bea": WOMEN, "Cora": WOMEN, "Dina": WOMEN, "Ben": MEN, "Carl": MEN, "Dan": MEN, "Eric": MEN}

# Each has a regular plural. A group's name is a word for all its members.
THINGS = {
    "fruits": "apples pears plums figs oranges lemons bananas melons grapes apricots limes",
    "snacks": "cookies muffins crackers pretzels waffles cupcakes biscuits donuts bagels toffees",
    "flowers": "tulips roses daffodils violets carnations irises sunflowers marigolds",
    "toys": "marbles dolls kites robots puzzles balloons blocks whistles yo-yos toy_cars rubber_ducks",
    "supplies": "pencils pens crayons erasers rulers markers folders notebooks paper_clips glue_sticks",
    "items": """stamps coins stickers shells postcards badges buttons beads comics magnets posters books photos songs
        shirts hats socks candles nails bricks tickets bottles cans files trading_cards key_rings golf_balls""",
}
CREATURES = {
    "animals": "goats cows pigs rabbits horses frogs turtles lizards zebras camels otters",
    "birds": "ducks swans pigeons crows robins herons gulls owls sparrows",
    "insects": "ants bees beetles moths wasps crickets",
    "people": "boys girls adults teachers students tourists hikers players visitors riders",
}
KINDS_OF = (
    THINGS
    | CREATURES
    | {
        "children": "boys girls",
        "students": "boys girls",
        "guests": "adults kids cousins neighbors",
        "customers": "women men",
        "vehicles": "cars trucks vans bikes",
        "clothes": "shirts sweaters socks jackets",
        "coins": "dimes nickels pennies",
    }
)
TWO_SOURCES = (
    "from one place and {w} from another",
    "on Monday and {w} on Tuesday",
    "in the first batch and {w} in the second",
    "before lunch and {w} more in the afternoon",
)
STRANGERS = members("""
    beetle tractor bakery plumber library rival neighbor coach ferry printer hotel clinic goat nephew waitress
    museum pickup orchard ladder senator garage kitten basement festival warehouse uncle
""")
ADJECTIVES = (
    "red green blue yellow black white purple",
    "large small",
    "new old",
    "plain fancy",
    "cheap expensive",
    "sweet sour",
    "round square",
)
VAGUE = (
    ["some"] * 8 + ["several"] * 4 + ["a few", "many", "a lot of", "lots of", "dozens of", "hundreds of", "a number of"]
)
EVASIVE = ["different", "various", "an unknown number of", "a certain number of", "plenty of", "enough"]
MADE_PRECISE = (
    ". {deed} {amount} {noun}.",
    ". {deed} {amount} of them.",
    ", {amount} to be exact.",
    ", {amount} of them.",
    ". There were {amount} of them.",
    " and counted {amount}.",
)
POOLED = (
    "{amount} {things} combined",
    "{amount} {things} altogether",
    "a total of {amount} {things}",
    "a mix of {amount} {things}",
    "{amount} {things} in total",
)

NOUNS = [noun for group in (*THINGS.values(), *CREATURES.values()) for noun in members(group)]

# verb (with @ for its object), then what may follow it
GAINS = (
    ("found @", "at the beach", "in the attic", "on the way home"),
    ("bought @", "at the market", "online", "from a neighbor"),
    ("got @", "from an aunt", "as a present", "for helping out"),
    ("won @", "at the fair", "in a contest"),
    ("received @", "from a cousin", "in the mail"),
    ("collected @", "at school", "over the weekend"),
    ("added @", "to the pile", "to the collection"),
    ("picked up @", "at a yard sale"),
    ("made @", "in class", "at home"),
)
LOSSES = (
    ("lost @", "on a trip", "during the summer"),
    ("gave @", "to a friend", "to the neighbors", "to a classmate"),
    ("gave away @", "at the party"),
    ("sold @", "at the fair", "to a shop"),
    ("used @", "for a project", "to make a gift"),
    ("threw away @", "while tidying"),
    ("ate @", "for lunch", "after school"),
    ("removed @", "from the box"),
    ("donated @", "to charity"),
    ("broke @", "by accident"),
    ("deleted @", "last week"),
)
# where, then ways to arrive, then ways to go
SCENES = (
    ("on the train", ("got on", "boarded"), ("got off", "left")),
    ("in the field", ("came in", "arrived", "came to join them"), ("ran off", "went away", "left")),
    ("by the pond", ("joined them", "turned up", "landed"), ("flew away", "wandered off")),
    ("in the hall", ("entered", "were let in", "came"), ("went home", "walked out", "were sent out")),
    ("in the pool", ("jumped in", "got in"), ("got out", "climbed out")),
)
OCCASIONS = (
    ("on Monday", "on Tuesday", "on Wednesday", "on Thursday", "on Friday", "on Saturday", "on Sunday"),
    ("in the morning", "in the afternoon", "in the evening", "at night"),
    ("yesterday", "today", "last week"),
    ("in the first round", "in the second round", "in the third round", "in the fourth round"),
    ("on the first day", "on the second day", "on the third day", "on the last day"),
    ("in March", "in April", "in June", "in July"),
    ("at the zoo", "at the park", "at school", "at the museum", "at home"),
    ("for the tower", "for the bridge", "for the fence", "for the roof"),
    ("with Carl", "with Dina", "with Eric", "with a cousin"),
    ("before lunch", "after lunch", "after dinner"),
)
DEEDS = [
    "counted",
    "saw",
    "sold",
    "picked",
    "used",
    "packed",
    "drew",
    "washed",
    "baked",
    "collected",
    "painted",
    "ordered",
    "delivered",
    "carried",
    "chose",
]
UNTOLD = ("stole", "polished", "hid", "photographed", "dreamt of", "wrapped", "insured", "will order", "dislikes")
MEASURES = (
    ("years old", "years", "older", "younger"),
    ("inches tall", "inches", "taller", "shorter"),
    ("cm tall", "cm", "taller", "shorter"),
    ("kg", "kg", "heavier", "lighter"),
)
CONTAINERS = members("""
    box:boxes bag:bags jar:jars crate:crates basket:baskets tray:trays pack:packs shelf:shelves
""")
