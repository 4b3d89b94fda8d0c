"""Checks each sentence of a summary against its source, as a fact-checking pipeline would.

python examples/check_summary.py [hybrid|symbolic]
"""

import sys

from solver import Solver

SOURCE = [
    "Norwick Ferries carried 2.4 million passengers in 2024, up from 2 million in 2023. Sales rose 9% to £61 million.",
    "Its rival, Skerry Line, carried 1.1 million passengers in 2024.",
    "Of Norwick's 40 routes, 10 lost money. The company expects sales of £66 million in 2025.",
]
SUMMARY = [
    "Norwick Ferries carried more than 2 million passengers in 2024.",
    "Norwick's passenger numbers rose 20% in 2024.",
    "A quarter of Norwick's routes lost money.",
    "Skerry Line carried 2.4 million passengers in 2024.",
    "Norwick's profit rose 9%.",
]
ACTIONS = {"entailment": "keep", "contradiction": "correct", "neutral": "find a source"}


def main(mode: str = "hybrid") -> None:
    nli = Solver(mode=mode, min_confidence=0.7)
    for sentence, verdict in zip(SUMMARY, nli.predict([(SOURCE, sentence) for sentence in SUMMARY]), strict=True):
        action = "ask a person" if verdict.abstained or verdict.warnings else ACTIONS[str(verdict.label)]
        print(f"[{action}] {sentence}\n    {verdict.explanation}")
        for span in verdict.evidence:
            if span["in"] == "premise":
                print(f"    passage {span['passage']}: {span['text']}")


if __name__ == "__main__":
    main(*sys.argv[1:])
