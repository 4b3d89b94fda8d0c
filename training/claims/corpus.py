"""The labelled claims that the weights are fitted and checked on."""

import json
from pathlib import Path
from typing import NamedTuple

from solver.finding import LABELS

OWN = Path(__file__).parent / "data"
_LETTERS = {label[0]: label for label in LABELS}


class Row(NamedTuple):
    source: str
    group: str  # rows that share evidence or a page, which cross-validation keeps together
    premise: str
    hypothesis: str
    label: str


def read_own(name: str) -> list[Row]:
    """Read one of our files: "# skill", then "> evidence", then a claim a line after its label's first letter."""
    rows = []
    premise = group = skill = ""
    for number, line in enumerate((OWN / f"{name}.txt").read_text(encoding="utf-8").splitlines()):
        mark, _, text = line.partition(" ")
        if mark == "#":
            skill = text
        elif mark == ">":
            premise, group = text, f"{skill}-{name}-{number}"
        else:
            rows.append(Row(name, group, premise, text, _LETTERS[mark]))
    return rows


def read_jsonl(path: Path, source: str) -> list[Row]:
    records = map(json.loads, path.read_text(encoding="utf-8").strip().split("\n"))
    return [Row(source, r.get("group", r["id"]), r["premise"], r["hypothesis"], r["label"]) for r in records]
