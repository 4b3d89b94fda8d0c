"""Takes every measurement of `solver bench`, each in a process of its own."""

import json
import statistics
from collections.abc import Callable, Mapping, Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Any

import orjson

from solver.files import Row
from solver.settings import MODES
from solver.version import __version__
from solver_eval.bench.hardware import hardware
from solver_eval.bench.plan import BESIDE_THE_PEER, SCALE, Plan
from solver_eval.bench.probes import WARM_UP
from solver_eval.bench.process import run_module
from solver_eval.bench.real_claims import equal_mix, of_every_length, write_claims
from solver_eval.bench.workload import distinct_pairs, spread, write_pairs
from solver_eval.examples import Example

FORMAT = 1  # fields may be added within a format
_PROBE_PAIRS = {"symbolic": 20_000, "hybrid": 2_000, "neural": 32}
_REAL_STAGE_PAIRS = 48
_LATENCY_PAIRS = {"symbolic": 2_000, "neural": 32}


class Bench:
    def __init__(
        self,
        plan: Plan,
        examples: Sequence[Example],
        real: Mapping[str, Sequence[Row]],
        folder: Path,
        announce: Callable[[str], None],
    ) -> None:
        self.plan, self.real, self.folder, self.announce = plan, real, folder, announce
        self.examples = spread(examples, plan.benchmark_pairs or len(examples))
        self.all_texts = [(example.premise_text, example.hypothesis) for example in examples]
        self.runs: dict[str, Any] = {}  # whole processes
        self.stages: dict[str, Any] = {}

    def measure(self) -> dict[str, Any]:
        has = self.plan.has
        self._warm_caches()
        start_up = self._start_up() if has("start-up") else {}
        self._on_the_benchmark()
        self._on_distinct_pairs()
        if has("stages"):
            self._stages()
        if has("real"):
            self._on_real_claims()
        return {
            "format": FORMAT,
            "version": __version__,
            "hardware": hardware(),
            "plan": asdict(self.plan),
            "real_sets": list(self.real),
            "start_up_seconds": start_up,
            "ceiling": self._ceiling() if has("ceiling") else {},
            "runs": self.runs,
            "stages": self.stages,
            "latency_ms": self._latency() if has("latency") else {},
        }

    def _warm_caches(self) -> None:
        """Compile the kernels and convert the models, which is done once for good and so is not timed."""
        plan = self.plan
        self.announce("filling the caches")
        mode = "hybrid" if plan.has("hybrid", "real", "ceiling", "stages") else "symbolic"
        sample = write_pairs(self.folder / "warm-up.jsonl", [*WARM_UP, *spread(self.all_texts, 200)])
        run_module("solver", "predict", sample, *self._flags(mode, plan.model))
        uses = [(plan.peer_model, plan.has("neural")), (plan.model, plan.has("neural", "stages", "latency"))]
        for model in dict.fromkeys(model for model, is_run_alone in uses if is_run_alone):
            run_module("solver", "check", *WARM_UP[0], *self._flags("neural", model))

    def _start_up(self) -> dict[str, float]:
        self.announce("start-up")
        commands = {"help": ["--help"], "first_verdict": ["check", *WARM_UP[0], "--mode", "symbolic"]}
        return {
            name: statistics.median(run_module("solver", *command).seconds for _ in range(self.plan.repeats))
            for name, command in commands.items()
        }

    def _on_the_benchmark(self) -> None:
        plan, runs = self.plan, self.runs
        few = spread(self.examples, plan.model_pairs)
        if plan.peer and plan.has(*BESIDE_THE_PEER):
            runs["peer"], self.stages["peer"] = self._peer(self._file(few), len(few), real=False)
        if plan.has("neural"):
            runs["neural, peer's model"] = self._scored(few, self._flags("neural", plan.peer_model))
            runs["neural"] = self._scored(few, self._flags("neural", plan.model))
        if plan.has("hybrid"):
            runs["hybrid"] = self._scored(self.examples, self._flags("hybrid", plan.model))
        if plan.has("symbolic"):
            runs["symbolic"] = self._scored(self.examples, ["--mode", "symbolic"])

    def _on_distinct_pairs(self) -> None:
        plan, runs = self.plan, self.runs
        short = plan.memory_pairs or plan.pairs
        if plan.has("workers"):
            runs["symbolic, workers"] = self._distinct(plan.pairs)
        if plan.has("memory"):
            if not (plan.has("workers") and short == plan.pairs):
                runs["symbolic, workers, short"] = self._distinct(short)
            runs["symbolic, workers, long"] = self._distinct(SCALE * short)

    def _on_real_claims(self) -> None:
        plan, rows = self.plan, equal_mix(self.real, self.plan.real_pairs)
        if plan.peer:
            few = of_every_length(rows, plan.real_peer_pairs or len(rows))
            self.runs["peer, real"], self.stages["peer, real"] = self._peer(self._claims(few), len(few), real=True)
        run, output = self._predict(self._claims(rows), len(rows), self._flags("hybrid", plan.model))
        self.runs["hybrid, real"] = run | {"share_by_model": _share_by_model(_records(output))}

    def _ceiling(self) -> dict[str, Any]:
        """The speed on real claims if the networks took no time, by the number of workers.

        Triage is timed on many rows. What the main process does around the networks can be timed only while they run,
        so on a few, and is added as if no worker went on meanwhile.
        """
        rows = equal_mix(self.real, self.plan.ceiling_pairs)
        few = self._claims(of_every_length(rows, _REAL_STAGE_PAIRS))
        self.stages["hybrid, real"] = probe = self._probe("stages", few, "hybrid")
        around = probe["seconds"].get("around networks", 0) / probe["pairs"]
        ceiling = {}
        for workers in dict.fromkeys((1, self.plan.workers)):
            triage = self._probe("triage", self._claims(rows), "hybrid", workers)
            before = triage["seconds"] / triage["pairs"]
            ceiling[str(workers)] = {
                "pairs": triage["pairs"],
                "deferred": triage["deferred"] / triage["pairs"],
                "triage_pairs_per_second": 1 / before,
                "pairs_per_second": 1 / (before + around),
            }
        return ceiling

    def _stages(self) -> None:
        for mode in MODES:
            self.stages[mode] = self._probe("stages", self._sample(_PROBE_PAIRS[mode]), mode)
        self.stages["spaCy's tokenizer"] = self._probe("tokenizer", self._sample(_PROBE_PAIRS["symbolic"]), "symbolic")

    def _latency(self) -> dict[str, float]:
        medians: dict[str, float] = {}
        for mode, size in _LATENCY_PAIRS.items():
            medians |= self._probe("latency", self._sample(size), mode)
        return medians

    def _peer(self, source: Path, size: int, real: bool) -> tuple[dict[str, Any], dict[str, Any]]:
        self.announce(f"the peer on {size:,} {'real claims' if real else 'pairs'}")
        options = json.dumps({"model": self.plan.peer_model, "device": self.plan.device, "real": real})
        measured = run_module("solver_eval.bench.probes", "peer", source, options)
        return _run(size, measured.seconds, measured.peak_mb), json.loads(measured.output)

    def _scored(self, examples: Sequence[Example], flags: Sequence[object]) -> dict[str, Any]:
        run, output = self._predict(self._file(examples), len(examples), flags)
        records = _records(output)
        right = sum(record["label"] == example.label for record, example in zip(records, examples, strict=True))
        return run | {"accuracy": right / len(records), "share_by_model": _share_by_model(records)}

    def _distinct(self, size: int) -> dict[str, Any]:
        source = write_pairs(self.folder / "pairs.jsonl", distinct_pairs(self.all_texts, size))
        return self._predict(source, size, ["--mode", "symbolic", "--workers", self.plan.workers])[0]

    def _predict(self, source: Path, size: int, flags: Sequence[object]) -> tuple[dict[str, Any], Path]:
        self.announce(f"predict {' '.join(map(str, flags))} on {size:,} pairs")
        output = self.folder / "records.jsonl"
        output.unlink(missing_ok=True)
        measured = run_module("solver", "predict", source, "-o", output, *flags)
        return _run(size, measured.seconds, measured.peak_mb), output

    def _probe(self, name: str, source: Path, mode: str, workers: int = 1) -> dict[str, Any]:
        self.announce(f"{name}, {mode}" + (f", {workers} workers" if workers > 1 else ""))
        options = json.dumps({"mode": mode, "model": self.plan.model, "device": self.plan.device, "workers": workers})
        return json.loads(run_module("solver_eval.bench.probes", name, source, options).output)

    def _flags(self, mode: str, model: str) -> list[str]:
        return ["--mode", mode, "--model", model, "--device", self.plan.device]

    def _sample(self, size: int) -> Path:
        return self._file(spread(self.examples, size))

    def _file(self, examples: Sequence[Example]) -> Path:
        return write_pairs(self.folder / "pairs.jsonl", ((one.premise_text, one.hypothesis) for one in examples))

    def _claims(self, rows: Sequence[Row]) -> Path:
        return write_claims(self.folder / "claims.jsonl", rows)


def _records(output: Path) -> list[dict[str, Any]]:
    return [orjson.loads(line) for line in output.read_bytes().splitlines()]


def _share_by_model(records: Sequence[Mapping[str, Any]]) -> float:
    return sum(record["method"] == "model" for record in records) / len(records)


def _run(pairs: int, seconds: float, peak_mb: list[int]) -> dict[str, Any]:
    return {"pairs": pairs, "seconds": seconds, "pairs_per_second": pairs / seconds, "peak_mb": peak_mb}
