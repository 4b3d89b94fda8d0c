"""Words that the generators swap into stories."""

WOMEN = """Abigail Aisha Alice Amara Amy Anita Anna Beth Bianca Carla Carol Chloe Clara Daisy Debbie Diana Elena Ella Emily
    Emma Erin Eva Fatima Fiona Gina Grace Hana Hannah Helen Holly Imani Irene Isabel Jade Jane Janet Jenny Jill Joan Julia
    Karen Kate Keisha Laura Leah Lily Linda Lisa Lucy Maria Martha Mary Maya Megan Mei Mia Molly Nadia Nancy Nina Nora Olga
    Olivia Paula Priya Rachel Rita Rosa Ruth Sally Sara Sofia Susan Tara Tina Vera Wendy Yasmin Yolanda Zara Zoe""".split()
MEN = """Aaron Adam Ahmed Alan Alex Andre Anton Arjun Barry Bob Brian Bruno Caleb Carlos Chen Colin David Dennis Diego Dylan
    Edward Eli Ethan Felix Frank Fred Gary George Greg Hassan Henry Hugo Ian Isaac Ivan Jack Jake Jamal James Jason Joe John
    Jorge Kenji Kevin Kofi Leo Liam Lucas Luis Marco Martin Matt Mike Nate Neil Noah Omar Oscar Owen Paul Pedro Peter Rafael
    Ravi Roger Ryan Sam Scott Simon Steve Ted Theo Tim Tom Tony Victor Walter Xavier Yusuf Zach""".split()
CAST = {"Ann": WOMEN, "Bea": WOMEN, "Cora": WOMEN, "Dina": WOMEN, "Ben": MEN, "Carl": MEN, "Dan": MEN, "Eric": MEN}

# Each has a regular plural. A group's name is a word for all its members.
THINGS = {
    "fruits": "apples pears plums figs oranges lemons bananas melons grapes apricots limes",
    "snacks": "cookies muffins crackers pretzels waffles cupcakes biscuits donuts bagels toffees",
    "flowers": "tulips roses daffodils violets carnations irises sunflowers marigolds",
    "toys": "marbles dolls kites robots puzzles balloons blocks whistles yo-yos toy_cars rubber_ducks",
    "supplies": "pencils pens crayons erasers rulers markers folders notebooks paper_clips glue_sticks",
    "items": """stamps coins stickers shells postcards badges buttons beads comics magnets posters books photos songs shirts
        hats socks candles nails bricks tickets bottles cans files trading_cards key_rings golf_balls""",
}
CREATURES = {
    "animals": "goats cows pigs rabbits horses frogs turtles lizards zebras camels otters",
    "birds": "ducks swans pigeons crows robins herons gulls owls sparrows",
    "insects": "ants bees beetles moths wasps crickets",
    "people": "boys girls adults teachers students tourists hikers players visitors riders",
}
ADJECTIVES = (
    "red green blue yellow black white purple",
    "large small",
    "new old",
    "plain fancy",
    "cheap expensive",
    "sweet sour",
    "round square",
)
VAGUE = ["some"] * 8 + ["several"] * 4 + ["a few", "many", "a lot of", "lots of", "dozens of", "hundreds of", "a number of"]
EVASIVE = ["different", "various", "an unknown number of", "a certain number of", "plenty of", "enough"]


def members(group: str) -> list[str]:
    return [word.replace("_", " ") for word in group.split()]


NOUNS = [noun for group in (*THINGS.values(), *CREATURES.values()) for noun in members(group)]
