"""Other systems' scores on the benchmark: the paper's, and those of the baselines that we ran."""

import csv
import json
from functools import cache
from importlib.resources import files
from typing import Any, NamedTuple

from solver_eval.registry import MAIN_SUBTASKS

CITATION = (
    "Mahendra, Spina, Cavedon and Verspoor, Evaluating Numeracy of Language Models as a Natural Language Inference "
    "Task, Findings of NAACL 2025"
)
_DATA = files("solver_eval") / "data"


class Score(NamedTuple):
    accuracy: float
    macro_f1: float


class Published(NamedTuple):
    model: str
    table: str
    scores: dict[str, Score]  # by subtask


@cache
def published_models() -> tuple[Published, ...]:
    """Each of the paper's models once. Table 4 comes first, and wins where an appendix differs in the last digit."""
    lines = (_DATA / "published.csv").read_text(encoding="utf-8").splitlines()
    models: dict[str, Published] = {}
    for row in csv.DictReader(line for line in lines if not line.startswith("#")):
        scores = {name: Score(float(row[f"{name}_accuracy"]), float(row[f"{name}_macro_f1"])) for name in MAIN_SUBTASKS}
        models.setdefault(row["model"], Published(row["model"], row["table"], scores))
    return tuple(models.values())


def paper_best(subtask: str) -> dict[str, Any] | None:
    """The paper's most accurate model. None for the subtasks that it shows only in figures."""
    if subtask not in MAIN_SUBTASKS:
        return None
    best = max(published_models(), key=lambda model: model.scores[subtask])
    return {"model": best.model, "table": best.table, **best.scores[subtask]._asdict()}


def rank(subtask: str, accuracy: float) -> int:
    """The place that this accuracy takes among the paper's models."""
    return 1 + sum(model.scores[subtask].accuracy > accuracy for model in published_models())


def stored_baselines() -> list[dict[str, Any]]:
    """The results that `solver baseline --json` gave for the models that take too long to run each time."""
    paths = sorted((_DATA / "baselines").iterdir(), key=lambda path: path.name)
    return [json.loads(path.read_text(encoding="utf-8")) for path in paths if path.name.endswith(".json")]
