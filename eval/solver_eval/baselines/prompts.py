"""The zero-shot prompts of Mahendra et al. (2025), Table A5."""

import re
from typing import NamedTuple

from solver.finding import LABELS


class Prompt(NamedTuple):
    template: str
    answers: tuple[str, str, str]  # in the order of LABELS
    asks: bool = True  # the hypothesis stands before a question mark, and so loses its full stop

    def fill(self, premise: str, hypothesis: str) -> str:
        hypothesis = hypothesis.strip()
        if self.asks:
            hypothesis = hypothesis.removesuffix(".").rstrip()
        return self.template.format(premise=premise.strip(), hypothesis=hypothesis)

    def parse(self, reply: str) -> str | None:
        """The label that a free-text reply gives, or None if it gives none for certain.

        It must open with an answer word that stands alone ("False. Sam has 16."), or state only one, as its answer.
        """
        reply = reply.rpartition("</think>")[2]
        choice = "|".join(self.answers)
        alone = rf"[\s*_\"'`\[]*({choice})[*_\"'`\]]*[ \t]*(?:[.!:;(\n–—-]|,(?!\s*(?:{choice}|or)\b)|$)"
        opening = re.match(alone, reply, re.IGNORECASE)
        stated = re.findall(rf"\b(?:answer|label)(?: is:?|\**:){alone}", reply, re.IGNORECASE)
        words = {word.capitalize() for word in [*stated, *(opening.groups() if opening else ())]}
        return LABELS[self.answers.index(words.pop())] if len(words) == 1 else None


PROMPTS = {
    # The one that the paper selected, and reports on.
    "passage": Prompt(
        "{premise} Based on previous passage, is it true that {hypothesis}? True, False, or Maybe? Answer:",
        ("True", "Maybe", "False"),
    ),
    "imply": Prompt(
        "{premise} Question: Does this imply that {hypothesis}? True, False, or Neither? Answer:",
        ("True", "Neither", "False"),
    ),
    "label": Prompt(
        "Premise: {premise} Hypothesis: {hypothesis} NLI label:",
        ("Entailment", "Neutral", "Contradiction"),
        asks=False,
    ),
}
