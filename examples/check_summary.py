"""Checks a summary against its source, statement by statement, as a fact-checking pipeline would.

python examples/check_summary.py [hybrid|symbolic]
"""

import sys

from solver import Solver

SOURCE = [
    "Norwick Ferries carried 2.4 million passengers in 2024, up from 2 million in 2023. Sales rose 9% to £61 million.",
    "Its rival, Skerry Line, carried 1.1 million passengers in 2024.",
    "Of Norwick's 40 routes, 10 lost money. The company expects sales of £66 million in 2025.",
]
SUMMARY = """Here is a summary:

Norwick Ferries carried more than 2 million passengers in 2024. Its passenger numbers rose 20% in 2024.

- A quarter of Norwick's routes lost money.
- Skerry Line carried 2.4 million passengers in 2024.
- Norwick's profit rose 9%.
"""
ACTIONS = {"entailment": "keep", "contradiction": "correct", "neutral": "find a source"}
LEAST_CONFIDENCE = 0.7


def main(mode: str = "hybrid") -> None:
    verdict = Solver(mode=mode, breakdown=True).check(SOURCE, SUMMARY)
    print(f"The summary as a whole: {verdict.label}")
    for claim in verdict.claims or []:
        action = ACTIONS[claim["label"]] if claim["confidence"] >= LEAST_CONFIDENCE else "ask a person"
        print(f"[{action}] {claim['text']}\n    {claim['explanation']}")
        for figure in claim["figures"]:
            sources = ", ".join(f"{span['text']} (passage {span['passage']})" for span in figure["evidence"])
            print(f"    {figure['text']} is {figure['status']}. Evidence: {sources or 'none'}")


if __name__ == "__main__":
    main(*sys.argv[1:])
