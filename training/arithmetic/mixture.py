"""The training problems: our written stories, generated ones, and GSM8K's steps."""

import zlib
from collections.abc import Iterator
from itertools import cycle, islice
from pathlib import Path
from random import Random

from training.arithmetic import gsm8k, worlds
from training.arithmetic.examples import Example, told
from training.arithmetic.stories import Story, read_stories

WRITTEN, GENERATED = 0.70, 0.25  # GSM8K fills the rest, repeating as needed


def _is_held_out(story: Story) -> bool:
    return zlib.crc32(" ".join(story.sentences).encode()) % 25 == 0


def _retellings(held_out: bool, random: Random) -> Iterator[Example]:
    stories = [story for story in read_stories() if _is_held_out(story) == held_out]
    return told(cycle(random.sample(stories, len(stories))), random)


def training_problems(gsm8k_file: Path, size: int, seed: int) -> list[Example]:
    random = Random(seed)
    examples = list(islice(_retellings(False, random), int(size * WRITTEN)))
    examples += islice(told(worlds.generate(random), random), int(size * GENERATED))
    steps = list(gsm8k.steps(gsm8k_file))
    return examples + list(islice(cycle(random.sample(steps, len(steps))), size - len(examples)))


def held_out_problems(size: int, seed: int) -> list[Example]:
    """Tellings of the one written story in 25 that nothing is trained on."""
    return list(islice(_retellings(True, Random(seed)), size))
