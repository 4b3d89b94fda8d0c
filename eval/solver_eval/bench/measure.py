"""Takes every measurement of `solver bench`, each in a process of its own."""

import json
import platform
import statistics
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import asdict, dataclass
from importlib import metadata
from pathlib import Path
from typing import Any

import orjson
import psutil

from solver.settings import MODES
from solver.version import __version__
from solver_eval.bench.probes import WARM_UP
from solver_eval.bench.process import run_module
from solver_eval.bench.workload import distinct_pairs, spread, write_pairs
from solver_eval.examples import Example

FORMAT = 1
SCALE = 10  # the long run has this many times the pairs
_PROBE_PAIRS = {"symbolic": 20_000, "hybrid": 2_000, "neural": 32}
_LATENCY_PAIRS = {"symbolic": 2_000, "neural": 32}
_LIBRARIES = ("numba", "spacy", "onnxruntime", "onnxruntime-gpu", "torch", "transformers")


@dataclass(frozen=True, kw_only=True)
class Plan:
    model: str
    peer_model: str
    device: str
    workers: int
    pairs: int
    benchmark_pairs: int | None
    model_pairs: int
    repeats: int
    million: bool
    peer: bool


class Bench:
    def __init__(self, plan: Plan, examples: Sequence[Example], folder: Path, announce: Callable[[str], None]) -> None:
        self.plan, self.folder, self.announce = plan, folder, announce
        self.examples = spread(examples, plan.benchmark_pairs or len(examples))
        self.all_texts = [(example.premise_text, example.hypothesis) for example in examples]

    def measure(self) -> dict[str, Any]:
        self._warm_caches()
        return {
            "format": FORMAT,
            "version": __version__,
            "hardware": hardware(),
            "plan": asdict(self.plan),
            "start_up_seconds": self._start_up(),
            **self._throughput(),
            "latency_ms": self._latency(),
        }

    def _warm_caches(self) -> None:
        """Compile the kernels and convert the models, which is done once for good and so is not timed."""
        self.announce("filling the caches")
        sample = write_pairs(self.folder / "warm-up.jsonl", [*WARM_UP, *spread(self.all_texts, 500)])
        run_module("solver", "predict", sample, *self._flags("hybrid", self.plan.model))
        for model in dict.fromkeys((self.plan.peer_model, self.plan.model)):  # Hybrid may have deferred nothing.
            run_module("solver", "check", *WARM_UP[0], *self._flags("neural", model))

    def _start_up(self) -> dict[str, float]:
        self.announce("start-up")
        commands = {"help": ["--help"], "first_verdict": ["check", *WARM_UP[0], "--mode", "symbolic"]}
        return {
            name: statistics.median(run_module("solver", *command).seconds for _ in range(self.plan.repeats))
            for name, command in commands.items()
        }

    def _throughput(self) -> dict[str, Any]:
        plan = self.plan
        few = spread(self.examples, plan.model_pairs)
        runs, stages = {}, {}
        if plan.peer:
            runs["peer"], stages["peer"] = self._peer(few)
        runs["neural, peer's model"] = self._scored(few, self._flags("neural", plan.peer_model))
        runs["neural"] = self._scored(few, self._flags("neural", plan.model))
        runs["hybrid"] = self._scored(self.examples, self._flags("hybrid", plan.model))
        runs["symbolic"] = self._scored(self.examples, ["--mode", "symbolic"])
        runs["symbolic, workers"] = self._distinct(plan.pairs)
        if plan.million:
            runs["symbolic, workers, long"] = self._distinct(SCALE * plan.pairs)
        for mode in MODES:
            stages[mode] = self._probe("stages", _PROBE_PAIRS[mode], mode)
        stages["spaCy's tokenizer"] = self._probe("tokenizer", _PROBE_PAIRS["symbolic"], "symbolic")
        return {"runs": runs, "stages": stages}

    def _latency(self) -> dict[str, float]:
        medians: dict[str, float] = {}
        for mode, size in _LATENCY_PAIRS.items():
            medians |= self._probe("latency", size, mode)
        return medians

    def _peer(self, examples: Sequence[Example]) -> tuple[dict[str, Any], dict[str, Any]]:
        self.announce(f"the peer on {len(examples):,} pairs")
        options = json.dumps({"model": self.plan.peer_model, "device": self.plan.device})
        measured = run_module("solver_eval.bench.probes", "peer", self._file(examples), options)
        return _run(len(examples), measured.seconds, measured.peak_mb), json.loads(measured.output)

    def _scored(self, examples: Sequence[Example], flags: Sequence[object]) -> dict[str, Any]:
        run, output = self._predict(self._file(examples), len(examples), flags)
        records = [orjson.loads(line) for line in output.read_bytes().splitlines()]
        right = sum(record["label"] == example.label for record, example in zip(records, examples, strict=True))
        by_model = sum(record["method"] == "model" for record in records)
        return run | {"accuracy": right / len(records), "share_by_model": by_model / len(records)}

    def _distinct(self, size: int) -> dict[str, Any]:
        source = write_pairs(self.folder / "pairs.jsonl", distinct_pairs(self.all_texts, size))
        return self._predict(source, size, ["--mode", "symbolic", "--workers", self.plan.workers])[0]

    def _predict(self, source: Path, size: int, flags: Sequence[object]) -> tuple[dict[str, Any], Path]:
        self.announce(f"predict {' '.join(map(str, flags))} on {size:,} pairs")
        output = self.folder / "records.jsonl"
        output.unlink(missing_ok=True)
        measured = run_module("solver", "predict", source, "-o", output, *flags)
        return _run(size, measured.seconds, measured.peak_mb), output

    def _probe(self, name: str, size: int, mode: str) -> dict[str, Any]:
        self.announce(f"{name}, {mode}")
        options = json.dumps({"mode": mode, "model": self.plan.model, "device": self.plan.device})
        sample = self._file(spread(self.examples, size))
        return json.loads(run_module("solver_eval.bench.probes", name, sample, options).output)

    def _flags(self, mode: str, model: str) -> list[str]:
        return ["--mode", mode, "--model", model, "--device", self.plan.device]

    def _file(self, examples: Sequence[Example]) -> Path:
        return write_pairs(self.folder / "pairs.jsonl", ((one.premise_text, one.hypothesis) for one in examples))


def _run(pairs: int, seconds: float, peak_mb: list[int]) -> dict[str, Any]:
    return {"pairs": pairs, "seconds": seconds, "pairs_per_second": pairs / seconds, "peak_mb": peak_mb}


def hardware() -> dict[str, Any]:
    from solver.neural.session import thread_count

    versions = {}
    for name in _LIBRARIES:
        with suppress(metadata.PackageNotFoundError):
            versions[name] = metadata.version(name)
    return {
        "cpu": _cpu_name(),
        "cores": thread_count(),
        "memory_gb": round(psutil.virtual_memory().total / 1e9),
        "system": f"{platform.system()} {platform.machine()}",
        "python": platform.python_version(),
        "libraries": versions,
    }


def _cpu_name() -> str:
    with suppress(OSError):  # On Linux, `platform` gives only the architecture.
        for line in Path("/proc/cpuinfo").read_text().splitlines():
            if line.startswith("model name"):
                return line.partition(":")[2].strip()
    return platform.processor() or platform.machine()
