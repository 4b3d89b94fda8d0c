"""Cuts GSM8K's worked solutions (Cobbe et al. 2021, MIT licence) into problems: each step's sentence is a claim."""

import json
import re
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from solver.symbolic.choosers.word_problem.calculation import operand_value
from training.arithmetic.examples import Example, constants, posed, reaching, shortest, used

# Lines of train.jsonl whose problems share a run of ten words with the benchmark, EQUATE or VitaminC.
OVERLAPPING = frozenset({1255, 3653, 5138})

# Numbers that a step may take from words.
_IMPLIED = {2: r"\b(pairs?|both|and back|round trip|doubl\w+)\b", 7: r"\bweek(ly)?\b", 12: r"\b(year|annual)(ly)?\b"}
_NUMBER = r"\d[\d,]*(?:\.\d+)?|\.\d+"
_STEP = re.compile(rf"(?P<before>.*?)<<(?P<sum>[^=>]+)=(?P<result>[\d.]+)>>(?:{_NUMBER})(?P<after>[^<=]*)")
_REASON = re.compile(r",? (because|since)\b.*")
_QUESTION = re.compile(r"(?:,? |(?<=[.!]) +)(?:how|what|calculate|find|determine)\b[^.!]*[.?]?\s*$", re.IGNORECASE)
_OPENING = re.compile(r"^(so|thus|therefore|then|this means|that means|hence)( that)?,? ", re.IGNORECASE)
_AN_ORDER = re.compile(r"\b(add|subtract|multiply|divide|find|calculate|we|let|figure|plus|minus)\b|:", re.IGNORECASE)


def _claim(step: re.Match[str], line: str) -> str | None:
    """The step as a sentence with # for its result, and none of its working."""
    if reason := _REASON.search(line):
        sentence = re.sub(_NUMBER, "#", line[: reason.start()])
    else:
        sign = "$" if step["before"].rstrip().endswith("$") else ""
        sentence = re.split(r"[\d$(=]|\.\d", step["before"])[0] + sign + "#" + step["after"]
    plain = sentence.count("#") == 1 and not re.search(r"\d", sentence) and not _AN_ORDER.search(sentence)
    return _OPENING.sub("", sentence).strip().rstrip(".") + "." if plain and len(sentence.split()) > 4 else None


def _example(premise: str, claim: str, numbers: list[float], result: float) -> Example | None:
    """The step as a problem, if one equation over the premise's amounts has just its numbers and its result."""
    problem = posed(premise, claim.replace("#", "7"))
    if problem is None or problem.question.conditions or problem.question.claimed.value != 7:
        return None
    values = np.array([float(operand_value(operand) or "nan") for operand in problem.operands])
    spellings = [
        {round(form, 6) for form in (v, v * 100, 1 / v, *v.as_integer_ratio()) if v == form or v < 1}
        if v > 0
        else set()
        for v in values.tolist()
    ]
    answer = result / 100 if problem.question.claimed.kind == "percent" else result
    implied = set(numbers) - {1, 100} - set().union(*spellings)
    converts = any(o.mention.unit and o.mention.kind != "money" for o in problem.operands)  # the evaluator's job
    supplied = {number for number, words in _IMPLIED.items() if re.search(words, f"{premise} {claim}")}
    if implied - (supplied - {7, 12} if converts else supplied):
        return None
    right = [
        candidate
        for candidate in reaching(values, -answer if problem.question.reversed else answer)
        if all(spellings[operand] & set(numbers) for operand in used(candidate))
        and set(numbers) - {1, 100} <= implied.union(*(spellings[operand] for operand in used(candidate)))
        and constants(candidate) - {1} == implied
        and 1 - len(implied) < len(used(candidate)) <= len(numbers)
    ]
    right = shortest(right)
    return Example(problem, right, True, premise, claim.replace("#", "7")) if 0 < len(right) <= 2 else None


def solutions(path: Path) -> list[dict[str, str]]:
    lines = path.read_text(encoding="utf-8").splitlines()
    return [json.loads(line) for number, line in enumerate(lines, 1) if number not in OVERLAPPING]


def steps(row: dict[str, str]) -> Iterator[Example]:
    premise = _QUESTION.sub("", row["question"]).rstrip(".") + "."
    sources: dict[float, list[float]] = {}
    said: dict[float, str] = {}
    for line in row["answer"].splitlines():
        step = _STEP.fullmatch(line)
        if step is None or not re.fullmatch(r"\d+\.?\d*|\.\d+", step["result"]):
            continue
        result, own = float(step["result"]), [float(n.replace(",", "")) for n in re.findall(_NUMBER, step["sum"])]
        numbers = [source for n in own for source in sources.get(n, [n])]
        sources.setdefault(result, numbers)
        if claim := _claim(step, line):
            earlier = " ".join(said[n] for n in own if n in said)
            example = _example(premise, claim, numbers, result)
            if example := example or (_example(f"{premise} {earlier}", claim, own, result) if earlier else None):
                yield example
            said[result] = claim[0].upper() + claim[1:].replace("#", step["result"])
