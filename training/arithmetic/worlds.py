"""Generated stories whose difficulty is keeping track of who has what, and when."""

from collections.abc import Iterator
from itertools import pairwise, permutations
from random import Random

from training.arithmetic import vocabulary
from training.arithmetic.stories import Story, parse_story


class _Draft:
    def __init__(self, random: Random) -> None:
        self.random = random
        self.sentences: list[str] = []
        self.equations: list[str] = []
        self.claims: list[str] = []
        self._letters = iter("abcdefghijklmnop")

    def letter(self) -> str:
        return next(self._letters)

    def pick(self, *options: str) -> str:
        return self.random.choice(options)

    def say(self, sentence: str) -> None:
        self.sentences.append(_sentence(sentence))

    def claim(self, answer: str, *wordings: str) -> None:
        self.claims.append(f"{answer}: " + " | ".join(map(_sentence, wordings)))

    def listed(self, parts: list[str]) -> str:
        return parts[0] if len(parts) == 1 else self.pick(", ", ", ", " ").join(parts[:-1]) + " and " + parts[-1]

    def amounts(self, letters: dict[str, str]) -> str:
        return self.listed([f"{{{letters[kind]}}} {kind}" for kind in self.random.sample(list(letters), len(letters))])

    def kinds(self, count: int, groups: dict[str, str]) -> tuple[str, list[str]]:
        """Some kinds of thing, and a word for them all."""
        name, group = self.random.choice(list(groups.items()))
        nouns = self.random.sample(vocabulary.members(group), count)
        adjectives = self.random.choice(vocabulary.ADJECTIVES).split()
        if 1 < count <= len(adjectives) and self.random.random() < 0.35:
            return nouns[0], [f"{adjective} {nouns[0]}" for adjective in self.random.sample(adjectives, count)]
        return name, nouns

    def story(self) -> Story:
        return parse_story(
            "\n".join(["S " + " / ".join(self.sentences), "E " + ";".join(self.equations), *self.claims])
        )


def _sentence(text: str) -> str:
    text = " ".join(text.split())
    return text[0].upper() + text[1:] + "."


def _stock(draft: _Draft) -> None:
    """One owner's things, or a place's creatures, before and after some changes."""
    random, pick = draft.random, draft.pick
    owned = random.random() < 0.7
    general, kinds = draft.kinds(random.choice((1, 1, 2, 2)), vocabulary.THINGS if owned else vocabulary.CREATURES)
    if owned:
        name, pronoun = random.choice((("Ann", "she"), ("Ben", "he")))
        had, has = f"{name} had @", f"{name} has @"
        changes = [
            (sign, f"{name} {verb}", pick(*tails))
            for sign, verbs in (("+", vocabulary.GAINS), ("-", vocabulary.LOSSES))
            for verb, *tails in verbs
        ]
    else:
        (place, comings, goings), name, pronoun = random.choice(vocabulary.SCENES), "", ""
        had, has = pick(f"there were @ {place}", f"@ were {place}"), pick(f"there are @ {place}", f"@ are {place}")
        changes = [(sign, f"@ {verb}", "") for sign, verbs in (("+", comings), ("-", goings)) for verb in verbs]
    before = {kind: draft.letter() for kind in kinds}
    after = dict(before)
    draft.say(had.replace("@", draft.amounts(before)))

    events: list[tuple[str, str, str, str, str]] = []
    for sign, frame, tail in random.sample(changes, random.choice((1, 2, 2, 3) if len(kinds) == 1 else (1, 1, 2))):
        moved = {kind: draft.letter() for kind in random.sample(kinds, random.randint(1, len(kinds)))}
        told = draft.amounts(moved)
        if len(kinds) == 1 and random.random() < 0.4:
            told = told.split()[0] + pick("", " more" if sign == "+" else " of them")
        elif sign == "+" and random.random() < 0.4:
            told = told.replace("} ", "} more ")
        clause = f"{frame.replace(name, pronoun).replace('@', told)} {pick(tail, tail, '')}"
        if events and random.random() < 0.5:
            draft.sentences[-1] = (
                f"{draft.sentences[-1][:-1]} {pick('and', 'while', 'and then', 'but')} {clause.strip()}."
            )
        else:
            draft.say(pick("", "", "then ", "later ") + clause)
        for kind, letter in moved.items():
            after[kind] += sign + letter
            events.append((letter, sign, frame, tail if tail in clause else "", kind))
    stated = {kind: draft.letter() for kind in kinds if after[kind] != before[kind]} if random.random() < 0.55 else {}
    if stated:
        draft.equations += [f"{letter}={after[kind]}" for kind, letter in stated.items()]
        draft.say(
            pick("now @", "@ now", "in the end @").replace(
                "@", has.replace(name, pronoun).replace("@", draft.amounts(stated))
            )
        )
    after |= stated

    then, now = (
        pick("at first", "initially", "to begin with", "before"),
        pick("now", "now", "left", "in the end", "", ""),
    )
    for kind in kinds:
        draft.claim(before[kind], f"{had.replace('@', f'# {kind}')} {then}")
        draft.claim(after[kind], f"{has.replace('@', f'# {kind}')} {now}")
        if random.random() < 0.3:
            draft.claim(f"{before[kind]}-({after[kind]})", f"{had.replace('@', f'# more {kind}')} {then} than now")
    for one, other in permutations(kinds, 2):
        draft.claim(f"{after[one]}-({after[other]})", f"{has.replace('@', f'# more {one} than {other}')} {now}")
        if random.random() < 0.3:
            draft.claim(f"{before[one]}-{before[other]}", f"{had.replace('@', f'# more {one} than {other}')} {then}")
    if len(kinds) == 2:
        both = pick(general, " and ".join(kinds))
        draft.claim(
            "+".join(after.values()), f"{has.replace('@', f'# {both}')} {pick('in all', 'altogether', '')} {now}"
        )
    if owned and not stated and random.random() < 0.4:
        draft.claim("?", f"{name} {pick(*vocabulary.UNTOLD)} # {kinds[0]}")
    for letter, _, frame, tail, kind in events:
        draft.claim(letter, f"{frame.replace('@', f'# {kind}')} {pick(tail, '')}")
    for (one, sign, frame, tail, kind), (other, other_sign, other_frame, other_tail, other_kind) in permutations(
        events, 2
    ):
        rival = f"{pick('', 'those ' if owned else 'those that ')}{other_frame.replace(name, pronoun).replace('@', '')}"
        if frame == other_frame:
            draft.claim(f"{one}-{other}", f"{frame.replace('@', f'# more {kind} than {other_kind}')} {pick(tail, '')}")
        elif kind == other_kind:
            draft.claim(
                f"{one}-{other}",
                f"{frame.replace('@', f'# more {kind}')} {pick(tail, '')} than {rival} {pick(other_tail, '')}",
            )
            if sign == other_sign and owned and one < other:
                verbs = frame.replace("@", "") + pick(" and ", " or ") + other_frame.replace(name, "")
                draft.claim(f"{one}+{other}", f"{verbs.replace('@', f'# {kind}')} {pick('in all', '')}")


def _table(draft: _Draft) -> None:
    """Like amounts that differ in owner, occasion or kind, and perhaps their total."""
    random, pick = draft.random, draft.pick
    count, verb = random.choice((2, 2, 3, 3, 3, 4)), pick(*vocabulary.DEEDS)
    general, kinds = draft.kinds(count + 1, vocabulary.THINGS | vocabulary.CREATURES)
    axis = pick("owner", "occasion", "occasion", "kind")
    if axis != "kind" and random.random() < 0.06:
        verb, kinds = pick("jumped", "won", "rode", "called", "practised"), ["times"]
    if axis == "owner":
        verb = verb if kinds == ["times"] else pick(verb, "has", "has")
        keys, frame, whole = (
            random.sample(list(vocabulary.CAST), count + 1),
            f"@ {verb} # {kinds[0]}",
            f"they {verb} # {kinds[0]}",
        )
    elif axis == "occasion":
        occasions = random.choice([group for group in vocabulary.OCCASIONS if len(group) > count])
        keys = list(occasions[: count + 1]) if random.random() < 0.6 else random.sample(occasions, count + 1)
        whole = pick(
            f"Ann {verb} # {kinds[0]}",
            f"the club {verb} # {kinds[0]}",
            f"# {kinds[0]} were counted",
            f"there were # {kinds[0]}",
        )
        frame = f"{whole} @"
    else:
        frame = pick(f"Ben {verb} # @", "Ann has # @", "there are # @ in the shed", "# @ are in the picture")
        keys, whole = kinds, frame.replace("@", general)
    *keys, absent = keys
    letters = {key: draft.letter() for key in keys}
    clauses = [frame.replace("@", key).replace("#", f"{{{letter}}}") for key, letter in letters.items()]
    if axis == "kind" and random.random() < 0.8:
        draft.say(frame.replace("# @", draft.amounts(letters)))
    elif axis == "occasion" and random.random() < 0.5:
        noun = pick(kinds[0], "")
        draft.say(draft.listed([clauses[0], *(f"{{{letters[key]}}} {noun} {key}" for key in keys[1:])]))
    else:
        for clause in clauses if random.random() < 0.5 else [draft.listed(clauses)]:
            draft.say(clause)

    total, in_all = "+".join(letters.values()), pick("in all", "altogether", "in total")
    if random.random() < 0.35:
        letter = draft.letter()
        draft.equations.append(f"{letter}={total}")
        draft.say(f"{whole.replace('#', f'{{{letter}}}')} {in_all}")
        total = letter
        for key, letter in letters.items():
            draft.claim(letter, frame.replace("@", key))
    draft.claim(total, f"{whole} {in_all}", whole.replace("#", "a total of #"))

    def versus(one: str, other: str) -> str:
        if axis == "kind" and random.random() < 0.7:
            return frame.replace("# @", f"# more {one} than {other}")
        return f"{frame.replace('@', one).replace('#', '# more')} {pick('than', 'than', 'than', 'compared to')} {other}"

    for one, other in random.sample(list(permutations(keys, 2)), min(count, 3)):
        draft.claim(f"{letters[one]}-{letters[other]}", versus(one, other))
    if count > 2:
        one, other, third = random.sample(keys, 3)
        shares_preposition = axis == "occasion" and len(other.split()) == 2 and one[:2] == other[:2]
        both = f"{one} and {other.split()[-1] if shares_preposition else other}"
        draft.claim(
            f"{letters[one]}+{letters[other]}", frame.replace("@", both), f"{frame.replace('@', both)} {in_all}"
        )
        if random.random() < 0.5:
            draft.claim(f"{letters[one]}+{letters[other]}-{letters[third]}", versus(both, third))
        else:
            draft.claim(f"{letters[third]}-{letters[one]}-{letters[other]}", versus(third, both))
    if verb != "has" and verb in whole and random.random() < 0.25:
        draft.claim("?", f"{whole.replace(verb, pick(*vocabulary.UNTOLD))} {in_all}")
    if not draft.equations:
        draft.claim(
            "?", pick(versus(absent, keys[0]), versus(keys[-1], absent), frame.replace("@", f"{keys[0]} and {absent}"))
        )


def _relations(draft: _Draft) -> None:
    """People whose amounts are given in terms of each other's."""
    random, pick = draft.random, draft.pick
    people = random.sample(list(vocabulary.CAST), random.choice((2, 2, 3)))
    _, kinds = draft.kinds(random.choice((1, 1, 2)) if len(people) == 2 else 1, vocabulary.THINGS)
    verb = pick("has", "has", "has", "did", *random.sample(vocabulary.DEEDS, 2))
    wordings = [
        (
            f"{verb} # {k}",
            f"{verb} # more {k}",
            f"{verb} # {pick('fewer', 'less')} {k}",
            f"{verb} # times as many {k} as",
        )
        for k in kinds
    ]
    if len(kinds) == 1 and random.random() < 0.25:
        size, unit, more, less = random.choice(vocabulary.MEASURES)
        wordings = [(f"is # {size}", f"is # {unit} {more}", f"is # {unit} {less}", "")]
    links = [random.sample(couple, 2) for couple in pairwise(people)]
    anchor, values = random.choice(people), []
    relations: list[list[str]] = [[] for _ in links]
    anchors = []
    for amount, more, less, times in wordings:
        value = {anchor: draft.letter()}
        anchors.append(amount.replace("#", f"{{{value[anchor]}}}"))
        for index in sorted(range(len(links)), key=lambda index: anchor not in links[index]):
            (one, other), letter = links[index], draft.letter()
            wording, forward, backward = random.choice(
                [(f"{more} than", "+", "-"), (f"{less} than", "-", "+")] * 3 + [(times, "*", "/")] * bool(times)
            )
            relations[index].append(f"{wording.replace('#', f'{{{letter}}}')} {other}")
            value |= (
                {one: f"({value[other]}){forward}{letter}"}
                if other in value
                else {other: f"({value[one]}){backward}{letter}"}
            )
        values.append(value)
        for person in people:
            if person != anchor or random.random() < 0.2:
                draft.claim(value[person], *[f"{person} {amount}"] * 2)
        one, other = random.sample(people, 2)
        draft.claim(f"{value[one]}-({value[other]})", f"{one} {more} than {other}")
        if times:
            draft.claim(
                f"{value[one]}+{value[other]}",
                f"{one} and {other} {amount.replace('has', 'have')} {pick('together', 'in all')}",
            )
    if len(kinds) == 2:
        person, (this, that) = random.choice(people), random.sample(range(2), 2)
        draft.claim(
            f"{values[this][person]}-({values[that][person]})",
            f"{person} {verb} # more {kinds[this]} than {kinds[that]}",
        )

    facts = []
    for (one, other), parts in zip(links, relations, strict=True):
        if len(parts) == 2:
            parts = [
                parts[0].removesuffix(f" than {other}") if " than " in parts[1] else parts[0],
                parts[1].removeprefix(verb),
            ]
        facts.append(f"{one} " + pick(" and ", " but ").join(parts))
    if len(links) == 2 and random.random() < 0.6:
        if links[0][1] == links[1][0]:
            facts = [facts[0] + facts[1].replace(links[1][0], pick(" who", ", who"), 1)]
        elif links[0][0] == links[1][0] and wordings[0][3]:
            facts = [facts[0] + facts[1].replace(f"{links[1][0]} {verb}", " and", 1)]
    facts.insert(
        random.choice((0, len(facts))),
        f"{anchor} " + " and ".join([anchors[0], *(a.removeprefix(verb) for a in anchors[1:])]),
    )
    for fact in facts:
        draft.say(fact)


def _rates(draft: _Draft) -> None:
    """Two kinds of thing, each with a count and a rate."""
    random, pick = draft.random, draft.pick
    general, kinds = draft.kinds(2, vocabulary.THINGS)
    counts, rates = ({kind: draft.letter() for kind in kinds} for _ in range(2))
    shared = random.random() < 0.3
    if shared:
        rates = dict.fromkeys(kinds, rates[kinds[0]])
    rated = {general: rates[kinds[0]]} if shared else dict(random.sample(list(rates.items()), 2))
    if random.random() < 0.55:
        who, deed, outcome = random.choice(
            (("the stall", "sold", pick("made", "earned", "took in")), ("Ann", "bought", pick("spent", "paid")))
        )
        price = pick(
            "each @ costs $#", "one @ is # dollars", "@s are $# each", *[f"{who} gets $# for each @"] * (deed == "sold")
        )
        facts = [
            draft.listed([price.replace("@", k.removesuffix("s")).replace("#", f"{{{r}}}") for k, r in rated.items()]),
            f"{who} {deed} {draft.amounts(counts)}",
        ]
        frame = f"{who} {outcome} {pick('$#', '# dollars')} "
        frame += pick("from the @", "from selling the @") if deed == "sold" else "on the @"
        whole = f"{who} {outcome} $# {pick('in all', 'in total', '')}"
        for one, other in permutations(rated, 2):
            draft.claim(
                f"{rates[one]}-{rates[other]}",
                f"one {one.removesuffix('s')} costs $# more than one {other.removesuffix('s')}".replace("one ", "a "),
            )
    else:
        one_box, boxes = pick(*vocabulary.CONTAINERS).split(":")
        holds = pick(
            f"each {one_box} of @ holds # @",
            f"there are # @ in each {one_box}",
            f"@ come # to a {one_box}",
            f"every {one_box} has # @",
        )
        facts = [
            draft.listed([holds.replace("@", kind).replace("#", f"{{{rate}}}") for kind, rate in rated.items()]),
            "Ben has " + draft.amounts({f"{boxes} of {kind}": count for kind, count in counts.items()}),
        ]
        frame, whole = "Ben has # @", f"Ben has # {general} {pick('in all', 'in total', '')}"
        draft.claim("+".join(counts.values()), f"Ben has # {boxes} in all")
    for fact in random.sample(facts, 2):
        draft.say(fact)
    products = {kind: f"{counts[kind]}*{rates[kind]}" for kind in kinds}
    draft.claim("+".join(products.values()), whole)
    for kind in kinds:
        draft.claim(products[kind], frame.replace("@", kind))
    one, other = random.sample(kinds, 2)
    draft.claim(
        f"{products[one]}-{products[other]}",
        frame.replace("#", "# more").replace("more dollars", "dollars more").replace("@", f"{one} than {other}"),
    )


def generate(random: Random) -> Iterator[Story]:
    while True:
        draft = _Draft(random)
        random.choices((_stock, _table, _relations, _rates), (8, 5, 5, 2))[0](draft)
        yield draft.story()
