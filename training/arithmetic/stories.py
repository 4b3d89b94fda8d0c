"""Reads the story files, whose format stories/README.md gives."""

import math
import re
from collections.abc import Iterator, Mapping
from pathlib import Path
from random import Random
from typing import NamedTuple

from solver.symbolic.arithmetic.expressions import Node, parse, steps

FOLDER = Path(__file__).parent / "stories"
AMOUNT = re.compile(r"\{([a-z])(:part)?\}")
_CHOICES = re.compile(r"\[(.*?)\]")


class Claim(NamedTuple):
    text: str
    answer: Node | None  # its slots are the story's letters; None when the story cannot settle it
    astray: bool = False  # it speaks of something that the story does not say


class Story(NamedTuple):
    sentences: list[str]
    equations: Mapping[int, Node]
    claims: list[Claim]


def letters(text: str) -> list[int]:
    return [ord(match[1]) - ord("a") for match in AMOUNT.finditer(text)]


def slots(node: Node) -> set[int]:
    return {step.number for step in steps(node) if step.operation == "slot"}


def parse_story(block: str) -> Story:
    first, *lines = block.strip().splitlines()
    equations, claims = {}, []
    for line in lines:
        if line.startswith("E "):
            for equation in filter(str.strip, line[2:].split(";")):
                letter, formula = equation.split("=")
                equations[parse(letter).number] = parse(formula)
        else:
            formula, texts = line.split(": ", 1)
            answer = None if formula in ("?", "!") else parse(formula)
            claims += [Claim(text.strip(), answer, formula == "!") for text in texts.split(" | ")]
    if not first.startswith("S ") or not claims or any(claim.text.count("#") != 1 for claim in claims):
        raise ValueError(f"not a story: {block}")
    return Story(first[2:].split(" / "), equations, claims)


def _choice_sizes(story: Story) -> list[int]:
    texts = " ".join([*story.sentences, *(claim.text for claim in story.claims)])
    return sorted({choices.count("|") + 1 for choices in _CHOICES.findall(texts)})


def wordings(story: Story) -> int:
    return math.prod(_choice_sizes(story))


def worded(story: Story, random: Random) -> Story:
    """The story with one choice from each bracket. Brackets with as many choices go together."""
    taken = {size: random.randrange(size) for size in _choice_sizes(story)}

    def choose(text: str) -> str:
        return _CHOICES.sub(lambda match: match[1].split("|")[taken[match[1].count("|") + 1]], text)

    claims = [claim._replace(text=choose(claim.text)) for claim in story.claims]
    return Story([choose(sentence) for sentence in story.sentences], story.equations, claims)


def read_stories() -> Iterator[Story]:
    for path in sorted(FOLDER.glob("*.txt")):
        yield from map(parse_story, path.read_text(encoding="utf-8").strip().split("\n\n"))
