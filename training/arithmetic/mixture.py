"""The training problems: our written stories, generated ones, GSM8K's steps, and real claims to tell them from."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import cycle, islice
from pathlib import Path
from random import Random
from typing import TypeVar

from solver.errors import LimitError
from training.arithmetic import gsm8k, worlds
from training.arithmetic.examples import Example, posed, told
from training.arithmetic.stories import read_stories

WRITTEN, GENERATED, GSM8K = 0.73, 0.17, 0.07  # real claims fill the rest

T = TypeVar("T")


def _endless(items: Iterable[T], random: Random) -> Iterator[T]:
    listed = list(items)
    return cycle(random.sample(listed, len(listed)))


def _reports(claims: Sequence[tuple[str, str]]) -> Iterator[Example]:
    for premise, claim in claims:
        with suppress(LimitError):  # such a pair never reaches the encoder
            if problem := posed(premise, claim):
                yield Example(problem, [], False, premise, claim, astray=None, is_story=False)


def training_problems(gsm8k_file: Path, claims: Sequence[tuple[str, str]], size: int, seed: int) -> list[Example]:
    random = Random(seed)
    examples = list(islice(told(_endless(read_stories(), random), random), int(size * WRITTEN)))
    examples += islice(told(worlds.generate(random), random), int(size * GENERATED))
    examples += islice(_endless(gsm8k.steps(gsm8k_file), random), int(size * GSM8K))
    return examples + list(islice(_endless(_reports(claims), random), size - len(examples)))
