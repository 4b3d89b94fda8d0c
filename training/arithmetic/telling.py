"""Tells a story as one premise and claim: hides amounts, adds distractors, and swaps names and nouns."""

import re
from random import Random
from typing import NamedTuple

from solver.symbolic.arithmetic.expressions import Node, negate, steps
from training.arithmetic import vocabulary
from training.arithmetic.stories import AMOUNT, Claim, Story, letters, slots, worded

_NAME = re.compile(r"\b(" + "|".join(vocabulary.CAST) + r")\b")
_COUNTED = re.compile(r"\} (?:more |fewer )?([a-z]{2,}[^sui]s)\b")
_ASKED_NOUN = re.compile(r"(?<!\$)# (?:more |fewer )?([a-z]{2,}[^sui]s)\b")
_SIDES = re.compile(r"^(?P<one>[A-Z][a-z]+)(?P<middle> .*# .* than )(?P<other>[A-Z][a-z]+)\b(?!'s)")
_NOT_SWAPPED = re.compile(
    r"(time|dollar|cent|euro|pound|second|minute|hour|day|week|month|year|mile|.*met(er|re)|.*gram|.*lit(er|re)|ounce|"
    r"gallon|yard|degree|point|pair|leg|wheel|ton|tonne|acre|.*ie|.*[hxsv]e|wa|ha|doe)s"
)
_SUBJECT = re.compile(r"(?:The|A|Each|Its|Her|His) ([a-z]{3,})(?= |'s)")
_DISTRACTOR, _SECOND_PART = ord("z") - ord("a"), ord("w") - ord("a")
_POOL = "{y}"
_IN_ALL = re.compile(r" (in all|in total|altogether)(?=\.$)")
_DEED = re.compile(r"(?P<opening>(?:[A-Z][a-z]+) [a-z]+) \{[a-z]\} (?P<noun>[a-z]{2,}[^sui]s)(?P<rest>[a-z ]*)\.")
_LONG_WORD = re.compile(r"\b[a-z]{7,}\b")
_ASTRAY_SHARE = 0.33  # of the tellings of a story that has such claims


class Telling(NamedTuple):
    premise: str
    claim: str
    places: dict[int, int]  # for each amount in the premise, stated or vague, its character offset and its letter
    hidden: set[int]
    answer: Node | None
    astray: bool | None  # whether the claim says something that the story does not; None where that is not known


def _last_letters(story: Story) -> set[int]:
    return next((set(letters(sentence)) for sentence in reversed(story.sentences) if letters(sentence)), set())


def _split_an_amount(story: Story, random: Random) -> Story:
    """Give one amount as two parts, which adds a step to every calculation that needs it."""
    text = " / ".join(story.sentences)
    told = letters(" ".join([text, *(claim.text for claim in story.claims)]))
    places = [match for match in _COUNTED.finditer(text) if match[0].count(" ") == 1 and text[match.start() - 2] == "{"]
    if not places or _SECOND_PART in told:
        return story
    match = random.choice(places)
    letter, noun, start = ord(text[match.start() - 1]) - ord("a"), match[1], match.start()
    if letter in story.equations or told.count(letter) > 1 or _NOT_SWAPPED.fullmatch(noun):
        return story
    one, other = random.sample(random.choice(vocabulary.ADJECTIVES).split(), 2)
    parts = random.choice(
        [
            f"{one} {noun} and {{w}} {other} {random.choice([noun, noun, 'ones'])}",
            f"{one} and {{w}} {other} {noun}",
            f"{noun} {random.choice(vocabulary.TWO_SOURCES).format(w='{w}')}",
        ]
    )
    if noun in vocabulary.KINDS_OF or (text.count(noun) > 1 and random.random() < 0.12):
        general = noun if noun in vocabulary.KINDS_OF else random.choice(sorted(vocabulary.THINGS))
        parts = " and {w} ".join(random.sample(vocabulary.members(vocabulary.KINDS_OF[general]), 2))
    else:
        general = noun

    def widen(node: Node) -> Node:
        if node == Node("slot", number=letter):
            return Node("+", (node, Node("slot", number=_SECOND_PART)))
        return node._replace(children=tuple(map(widen, node.children)))

    def rename(words: str) -> str:
        return re.sub(rf"\b{noun}\b", general, words).replace(
            f" {noun[:-1]} ", " item " if general != noun else f" {noun[:-1]} "
        )

    return Story(
        f"{rename(text[:start])}}} {parts}{rename(text[match.end() :])}".split(" / "),
        {result: widen(formula) for result, formula in story.equations.items()},
        [Claim(rename(claim.text), claim.answer and widen(claim.answer), claim.astray) for claim in story.claims],
    )


def _choose_claim(story: Story, random: Random) -> Claim:
    """Favour the question that a textbook would ask: the story's outcome."""

    def weight(claim: Claim) -> float:
        if claim.answer is None:
            return 0 if claim.astray else 0.55
        if claim.answer.operation != "slot":
            return 1.5 if " than " in claim.text else 1
        if claim.answer.number in story.equations:
            return 3.5
        return 0.8 if any(claim.answer.number in slots(formula) for formula in story.equations.values()) else 0.4

    return random.choices(story.claims, [weight(claim) for claim in story.claims])[0]


def _nearest_true_claim(story: Story, claim: Claim) -> Claim:
    words = set(claim.text.split())
    true = (other for other in story.claims if other.answer)
    return min(true, key=lambda other: len(words ^ set(other.text.split())), default=claim)


def _hide(story: Story, claim: Claim, random: Random) -> tuple[set[int], set[int]]:
    """The letters to hide, and those of them whose sentence may go without changing what happened."""
    related = set(story.equations).union(*map(slots, story.equations.values()))
    wanted = slots(claim.answer) if claim.answer else set()
    if claim.answer and claim.answer.operation == "slot":
        hidden = wanted & related if random.random() < 0.97 else set()
    else:
        hidden = {letter for letter in story.equations if letter not in wanted and random.random() < 0.75}
    droppable = {
        h for h in hidden if random.random() < (0.95 if h in story.equations or h in _last_letters(story) else 0.25)
    }
    others = sorted((related | wanted) - hidden)
    if claim.answer and others and random.random() < 0.2:
        letter = random.choice(others)
        hidden = hidden | {letter}
        formulas = [claim.answer, *story.equations.values()]
        factors = {
            c.number
            for f in formulas
            for s in steps(f)
            if s.operation not in "+-"
            for c in s.children
            if c.operation == "slot"
        }
        if (letter in factors or letter in story.equations) and random.random() < 0.6:
            droppable.add(letter)
    return hidden - set(letters(claim.text)), droppable


def _add_distractor(text: str, claim: str, random: Random) -> str:
    asked, noun = _ASKED_NOUN.search(claim), random.choice(vocabulary.NOUNS)
    if (
        not asked
        or f" {asked[1]}" not in text
        or noun in text + claim
        or re.search(r"\b(them|rest|total|in all)\b", text)
    ):
        return text
    places = [
        match for match in _COUNTED.finditer(text) if not _NOT_SWAPPED.fullmatch(match[1]) and match[0].count(" ") == 1
    ]
    elided = re.search(r"\}(?! (\w+ ){0,2}[a-z]{2,}s\b)", text)
    if not places or elided or random.random() < 0.25:
        return f"{text} {random.choice(['There are also', 'A neighbor has', 'The shop next door sells'])} {{z}} {noun}."
    match = random.choice(places)
    if random.random() < 0.5:
        return f"{text[: match.end()]} and {{z}} {noun}{text[match.end() :]}"
    return f"{text[: match.start() - 2]}{{z}} {noun} and {text[match.start() - 2 :]}"


def _swap_nouns(text: str, random: Random) -> str:
    for noun in sorted(set(_COUNTED.findall(text))):
        other = random.choice(vocabulary.NOUNS)
        if (
            not _NOT_SWAPPED.fullmatch(noun)
            and other[:-1] not in text
            and f"{noun} of" not in text
            and random.random() < 0.7
        ):
            text = re.sub(rf"\b{noun[:-1]}(?=s?\b)", other[:-1], text)
    return text


def _vary_claim(premise: str, claim: Claim, random: Random) -> tuple[str, Claim]:
    """Reword who or what the claim is about, sometimes so that the story no longer settles it."""
    text, answer, astray = claim
    if astray:
        return premise, claim
    cast, chance = set(_NAME.findall(premise)), random.random()
    sides, name, noun = _SIDES.match(text), _NAME.match(text), _ASKED_NOUN.search(text)
    if answer and sides and {sides["one"], sides["other"]} <= cast and " times " not in text and random.random() < 0.4:
        return premise, Claim(sides["other"] + sides["middle"] + sides["one"] + text[sides.end() :], negate(answer))
    if name and name[1] in cast and not text[name.end() :].startswith(("'", " and")):
        pronoun = "She" if vocabulary.CAST[name[1]] is vocabulary.WOMEN else "He"
        strangers = sorted(set(vocabulary.CAST) - cast)
        if chance < 0.03 and strangers:
            return premise, Claim(random.choice(strangers) + text[name.end() :], None, True)
        if chance > 0.88 and sum(vocabulary.CAST[other] is vocabulary.CAST[name[1]] for other in cast) == 1:
            return premise, Claim(pronoun + text[name.end() :], answer)
        if chance > 0.82 and len(cast) == 1 and f"{name[1]}'" not in premise:
            return premise.replace(name[1], pronoun), claim
    other = random.choice(vocabulary.NOUNS)
    if noun and noun[1] in premise and other[:-1] not in premise and 0.03 <= chance < 0.05:
        return premise, Claim(text.replace(noun[1], other), None, True)
    if chance < 0.1 and (subject := _SUBJECT.match(text)) and f" {subject[1]} " in premise:
        stranger = random.choice(vocabulary.STRANGERS)
        return premise, claim if stranger in premise else Claim(text.replace(subject[1], stranger, 1), None, True)
    if noun and 0.1 < chance < 0.16:  # as after the number 1
        return premise, Claim(text.replace(noun[1], noun[1][:-1], 1), answer)
    if answer and answer.operation == "+" and 0.16 < chance < 0.36:
        return premise, Claim(_IN_ALL.sub("", text), answer)
    if 0.36 < chance < 0.39 and (word := _LONG_WORD.search(text)):  # a slip of the pen
        at = random.randrange(word.start() + 2, word.end() - 1)
        return premise, Claim(text[:at] + random.choice(["", *"aeiou"]) + text[at + 1 :], answer)
    return premise, claim


def _announce(sentence: str, random: Random) -> str:
    """Speak of an amount vaguely before giving it, which looks like a gap and is none."""
    deed = _DEED.fullmatch(sentence)
    if not deed or _NOT_SWAPPED.fullmatch(deed["noun"]) or re.search(r"\b(each|every|per|than|a|an)\b", deed["rest"]):
        return sentence
    vague = f"{deed['opening']} {random.choice(vocabulary.VAGUE)} {deed['noun']}{deed['rest']}"
    amount = sentence[deed.end("opening") + 1 : deed.start("noun") - 1]
    precise = random.choice(vocabulary.MADE_PRECISE).format(deed=deed["opening"], amount=amount, noun=deed["noun"])
    return vague + precise


def _pool(premise: str, letter: int, random: Random) -> str:
    """Give a hidden amount only as part of a total with something else, which looks like no gap and is one."""
    found = re.search(rf"\{{{chr(ord('a') + letter)}\}} ([a-z]{{2,}}[^sui]s)\b(?! of| and)", premise)
    other = random.choice(vocabulary.NOUNS)
    if not found or _NOT_SWAPPED.fullmatch(found[1]) or found[1] in vocabulary.KINDS_OF:
        return premise
    if _POOL in premise or other in premise:
        return premise
    pooled = random.choice(vocabulary.POOLED).format(amount=_POOL, things=f"{found[1]} and {other}")
    return premise[: found.start()] + pooled + premise[found.end() :]


def _loosen(sentences: list[str], random: Random) -> str:
    """Join the sentences, now and then as carelessly as people do."""
    chance = random.random()
    if chance < 0.08:
        return " and ".join(sentence.rstrip(".") for sentence in sentences)
    if chance < 0.14 and len(sentences) > 1:
        return " ".join([*sentences[:-1], "If " + sentences[-1].rstrip(".")])
    return " ".join(sentences).replace(",", "" if chance < 0.25 else ",")


def _amount(match: re.Match[str], hidden: bool, before: str, after: str, random: Random) -> str:
    if not hidden:
        return (
            random.choice(["a third", "a quarter", "two fifths", "half"]) if match[2] else str(random.randint(13, 99))
        )
    if re.search(r"\b(the|its|his|her|their|all|a|an|another|remaining|other) $", before, re.IGNORECASE):
        return ""
    if (
        re.match(r" ([a-z]+ )?[a-z]{2,}s\b| more\b| fewer\b", after)
        and not after.startswith(" of")
        and random.random() < 0.25
    ):
        return random.choice(["", "", "", random.choice(vocabulary.EVASIVE)])
    vague = random.choice(vocabulary.VAGUE)
    return vague if re.match(r" [a-z]{2,}s\b", after) else vague.removesuffix(" of").replace("a number", "some")


def vary(story: Story, random: Random) -> Story:
    story = worded(story, random)
    is_short = len(letters(" ".join(story.sentences))) <= 4
    return _split_an_amount(story, random) if is_short and random.random() < 0.25 else story


def tell(story: Story, random: Random) -> Telling:
    strays = [claim for claim in story.claims if claim.astray]
    claim = random.choice(strays) if strays and random.random() < _ASTRAY_SHARE else _choose_claim(story, random)
    # What is hidden must not give a look-alike away.
    hidden, droppable = _hide(story, _nearest_true_claim(story, claim) if claim.astray else claim, random)
    kept = [s for s in story.sentences if not letters(s) or not set(letters(s)) <= droppable & hidden]
    kept = [_announce(s, random) if hidden.isdisjoint(letters(s)) and random.random() < 0.07 else s for s in kept]
    premise, claim = _vary_claim(_loosen(kept, random), claim, random)
    if claim.answer and (gaps := sorted(hidden - set(story.equations))) and random.random() < 0.1:
        gap = random.choice(gaps)
        premise = premise if claim.answer == Node("slot", number=gap) else _pool(premise, gap, random)
    if _DISTRACTOR not in letters(premise) and random.random() < 0.15:
        premise = _add_distractor(premise, claim.text, random)
        hidden = hidden | {_DISTRACTOR} if random.random() < 0.25 else hidden
    text = f"{premise}\n{claim.text}"
    astray = claim.astray if claim.astray or claim.answer else None
    if not astray and random.random() < 0.2:
        text, astray = _swap_nouns(text, random), None  # "fruit" no longer stands for what replaced the figs
    names = {
        role: random.choice(pool[i::4])
        for i, (role, pool) in zip([0, 1, 2, 3] * 2, vocabulary.CAST.items(), strict=True)
    }
    text = _NAME.sub(lambda match: names[match[1]], text)
    for letter in hidden:
        blank = "{" + chr(ord("a") + letter) + "}"
        text = re.sub(rf"[$£€]{re.escape(blank)}", f"{blank} {random.choice(['dollars', 'money'])}", text)

    told, places, shown, done = "", {}, {}, 0
    for match in AMOUNT.finditer(text):
        letter = ord(match[1]) - ord("a")
        told += text[done : match.start()]
        if letter not in shown or letter in hidden:
            shown[letter] = _amount(match, letter in hidden, told, text[match.end() :], random)
        if shown[letter] and "\n" not in told:
            places[len(told)] = letter
        told += shown[letter]
        done = match.end() + (not shown[letter] and text[match.end()] == " ")
    premise, asked = (told + text[done:]).split("\n")
    return Telling(premise, asked.replace("#", "7"), places, hidden, claim.answer, astray)
