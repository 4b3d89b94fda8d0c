"""Holds the measurements against the project's targets, and lays them out as text."""

import operator
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from solver_eval.reports.document import Table
from solver_eval.reports.render import as_text

_COMPARISONS = {">=": operator.ge, "<": operator.lt, "<=": operator.le}
_STAGES = ("input", "reading", "rules", "networks", "output")


def targets(result: Mapping[str, Any]) -> list[dict[str, Any]]:
    """One entry for each target. `value` and `met` are None where it was not measured."""
    runs, start_up = result["runs"], result["start_up_seconds"]
    speed = {name: run["pairs_per_second"] for name, run in runs.items()}
    memory = {name: max(run["peak_mb"], default=None) for name, run in runs.items() if name.startswith("symbolic")}
    # The peer runs on so few pairs that its start-up would flatter us, so it is left out. Ours is counted.
    peer = _warm_speed(result["stages"].get("peer"))
    short, long = "symbolic, workers", "symbolic, workers, long"
    rows = [
        ("symbolic with workers, x the peer", _ratio(speed[short], peer), ">=", 3000),
        ("hybrid, x the peer", _ratio(speed["hybrid"], peer), ">=", 100),
        ("neural with the peer's model, x the peer", _ratio(speed["neural, peer's model"], peer), ">=", 1.3),
        ("symbolic in one process, pairs/s", speed["symbolic"], ">=", 2000),
        ("ten times the pairs, x the speed", _ratio(speed.get(long), speed[short]), ">=", 0.95),
        ("ten times the pairs, x the peak memory", _ratio(memory.get(long), memory[short]), "<=", 1.2),
        ("largest symbolic process, MB", max(filter(None, memory.values()), default=None), "<", 500),
        ("warm check() by rule, median ms", result["latency_ms"].get("rule"), "<", 1),
        ("solver --help, s", start_up["help"], "<", 0.3),
        ("first symbolic verdict, s", start_up["first_verdict"], "<", 3),
    ]
    return [
        {
            "measure": measure,
            "value": value,
            "target": f"{sign} {bound:,}",
            "met": None if value is None else _COMPARISONS[sign](value, bound),
        }
        for measure, value, sign, bound in rows
    ]


def summary(result: Mapping[str, Any]) -> str:
    machine, plan = result["hardware"], result["plan"]
    heading = (
        f"solver {result['version']} on {machine['cpu']}, {machine['cores']} cores, {machine['memory_gb']} GB; "
        f"device {plan['device']}, model {plan['model']}, peer's model {plan['peer_model']}, {plan['workers']} workers"
    )
    runs, stages = list(_runs(result)), list(_stages(result))
    latency = [(method, _number(median)) for method, median in result["latency_ms"].items()]
    verdicts = {True: "met", False: "MISSED", None: "not measured"}
    goals = [(row["measure"], _number(row["value"]), row["target"], verdicts[row["met"]]) for row in result["targets"]]
    tables = [
        Table("Whole processes", ("run", "pairs", "s", "pairs/s", "accuracy", "by model", "peak MB each"), runs),
        Table("Stages, in µs a pair", ("run", *_STAGES, "warm pairs/s", "load s"), stages),
        Table("One warm check()", ("decided by", "median ms"), latency),
        Table("Targets", ("measure", "value", "target", ""), goals),
    ]
    return f"{heading}\n\n{as_text(tables).rstrip()}"


def _runs(result: Mapping[str, Any]) -> Iterator[Sequence[str]]:
    for name, run in result["runs"].items():
        shares = (f"{run[key]:.3f}" if key in run else "-" for key in ("accuracy", "share_by_model"))
        memory = " + ".join(map(str, run["peak_mb"]))
        yield name, f"{run['pairs']:,}", _number(run["seconds"]), _number(run["pairs_per_second"]), *shares, memory


def _stages(result: Mapping[str, Any]) -> Iterator[Sequence[str]]:
    for name, probe in result["stages"].items():
        each = (_number(_ratio(probe["seconds"].get(stage), probe["pairs"] / 1e6)) for stage in _STAGES)
        yield name, *each, _number(_warm_speed(probe)), _number(probe["seconds"].get("load"))


def _warm_speed(probe: Mapping[str, Any] | None) -> float | None:
    return None if probe is None else probe["pairs"] / sum(probe["seconds"].get(stage, 0) for stage in _STAGES)


def _ratio(part: float | None, whole: float | None) -> float | None:
    return part / whole if part is not None and whole else None


def _number(value: float | None) -> str:
    return "-" if value is None else f"{value:,.0f}" if value >= 100 else f"{value:.3g}"
