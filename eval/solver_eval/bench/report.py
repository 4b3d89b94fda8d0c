"""Holds the measurements against the project's targets, and lays them out as text."""

import operator
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from solver_eval.reports.document import Table
from solver_eval.reports.render import as_text

_COMPARISONS = {">=": operator.ge, "<": operator.lt, "<=": operator.le}
_CEILING = ("workers", "pairs", "deferred", "triage alone, pairs/s", "pairs/s")
_STAGES = ("input", "reading", "rules", "around networks", "networks", "output")


def targets(result: Mapping[str, Any]) -> list[dict[str, Any]]:
    """One entry for each target. `value` and `met` are None where it was not measured."""
    runs, start_up = result["runs"], result["start_up_seconds"]
    speed = {name: run["pairs_per_second"] for name, run in runs.items()}
    memory = {name: max(run["peak_mb"], default=None) for name, run in runs.items() if name.startswith("symbolic")}
    # The peer runs on so few pairs that its start-up would flatter us, so it is left out. Ours is counted.
    peer, real_peer = (_warm_speed(result["stages"].get(name)) for name in ("peer", "peer, real"))
    spread, long = "symbolic, workers", "symbolic, workers, long"
    short = "symbolic, workers, short" if "symbolic, workers, short" in runs else spread
    ceiling = {int(workers): row["pairs_per_second"] for workers, row in result.get("ceiling", {}).items()}
    most = max(ceiling, default=1)
    gain_a_worker = ceiling[most] / ceiling[1] / most if most > 1 else None
    rows = [
        ("symbolic with workers, x the peer", _ratio(speed.get(spread), peer), ">=", 6000),
        ("hybrid, x the peer", _ratio(speed.get("hybrid"), peer), ">=", 300),
        ("neural with the peer's model, x the peer", _ratio(speed.get("neural, peer's model"), peer), ">=", 1.3),
        ("symbolic in one process, pairs/s", speed.get("symbolic"), ">=", 2000),
        ("ten times the pairs, x the speed", _ratio(speed.get(long), speed.get(short)), ">=", 0.95),
        ("ten times the pairs, x the peak memory", _ratio(memory.get(long), memory.get(short)), "<=", 1.2),
        ("largest symbolic process, MB", max(filter(None, memory.values()), default=None), "<", 500),
        ("warm check() by rule, median ms", result["latency_ms"].get("rule"), "<", 1),
        ("solver --help, s", start_up.get("help"), "<", 0.3),
        ("first symbolic verdict, s", start_up.get("first_verdict"), "<", 2),
        ("hybrid on real claims, x the peer", _ratio(speed.get("hybrid, real"), real_peer), ">=", 25),
        ("real claims without the networks, one process, pairs/s", ceiling.get(1), ">=", 680),
        ("the same for each worker, x one process", gain_a_worker, ">=", 0.8),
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
        Table("Real claims with the networks' time left out", _CEILING, list(_ceiling(result))),
        Table("One warm check()", ("decided by", "median ms"), latency),
        Table("Targets", ("measure", "value", "target", ""), goals),
    ]
    return f"{heading}\n\n{as_text(table for table in tables if table.rows).rstrip()}"


def _runs(result: Mapping[str, Any]) -> Iterator[Sequence[str]]:
    for name, run in result["runs"].items():
        shares = (f"{run[key]:.3f}" if key in run else "-" for key in ("accuracy", "share_by_model"))
        memory = " + ".join(map(str, run["peak_mb"]))
        yield name, f"{run['pairs']:,}", _number(run["seconds"]), _number(run["pairs_per_second"]), *shares, memory


def _stages(result: Mapping[str, Any]) -> Iterator[Sequence[str]]:
    for name, probe in result["stages"].items():
        each = (_number(_ratio(probe["seconds"].get(stage), probe["pairs"] / 1e6)) for stage in _STAGES)
        yield name, *each, _number(_warm_speed(probe)), _number(probe["seconds"].get("load"))


def _ceiling(result: Mapping[str, Any]) -> Iterator[Sequence[str]]:
    for workers, row in result.get("ceiling", {}).items():  # solver 0.1 measured none
        speeds = (_number(row[key]) for key in ("triage_pairs_per_second", "pairs_per_second"))
        yield workers, f"{row['pairs']:,}", f"{row['deferred']:.3f}", *speeds


def _warm_speed(probe: Mapping[str, Any] | None) -> float | None:
    return None if probe is None else probe["pairs"] / sum(probe["seconds"].get(stage, 0) for stage in _STAGES)


def _ratio(part: float | None, whole: float | None) -> float | None:
    return part / whole if part is not None and whole else None


def _number(value: float | None) -> str:
    return "-" if value is None else f"{value:,.0f}" if value >= 100 else f"{value:.3g}"
