"""The training problems: our written stories, generated ones, GSM8K's steps, and real claims to tell them from."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import cycle, islice
from pathlib import Path
from random import Random
from typing import Any, TypeVar

from solver.errors import LimitError
from solver.neural.encoder import Speller
from training.arithmetic import gsm8k, worlds
from training.arithmetic.examples import Example, posed, told
from training.arithmetic.lessons import Lesson, lesson
from training.arithmetic.stories import read_stories, wordings
from training.stages import each

WRITTEN, GENERATED, GSM8K, REPORTS = 0.83, 0.10, 0.04, 0.03
MOST_TURNS = 3  # a story with several wordings is told this many times as often
_LOT = 500  # stories that are told with one seed

T = TypeVar("T")


def _repeated(items: Sequence[T], count: float, random: Random) -> list[T]:
    return list(islice(cycle(random.sample(items, len(items))), int(count)))


def _report(texts: tuple[str, str]) -> Iterator[Example]:
    with suppress(LimitError):  # such a pair never reaches the encoder
        if problem := posed(*texts):
            yield Example(problem, [], False, *texts, astray=None, is_story=False)


def lessons(
    gsm8k_file: Path, claims: Sequence[tuple[str, str]], speller: Speller, size: int, seed: int
) -> list[Lesson]:
    """Nearly `size` of them: a few tellings cannot be labelled."""

    def made(source: Callable[[Any], Iterable[Example]], items: Sequence[Any], chunk: int) -> list[Lesson]:
        return each(lambda item: (lesson(example, speller) for example in source(item)), items, chunk)

    def retold(start: int) -> Iterator[Example]:
        return told(written[start : start + _LOT], Random(f"{seed} written {start}"))

    def generated(start: int) -> Iterator[Example]:
        own = Random(f"{seed} generated {start}")
        return told(islice(worlds.generate(own), _LOT), own)

    random = Random(seed)
    turns = [story for story in read_stories() for _ in range(min(wordings(story), MOST_TURNS))]
    written = _repeated(turns, size * WRITTEN, random)
    return [
        *made(retold, range(0, len(written), _LOT), 1),
        *made(generated, range(0, int(size * GENERATED), _LOT), 1),
        *_repeated(made(gsm8k.steps, gsm8k.solutions(gsm8k_file), 100), size * GSM8K, random),
        *_repeated(made(_report, claims, 200), size * REPORTS, random),
    ]
