"""Measurements taken inside a fresh process: `python -m solver_eval.bench.probes NAME FILE OPTIONS` prints JSON."""

import json
import statistics
import sys
import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from solver.api import Solver
from solver.files import read_rows
from solver.files.formats import JsonLines
from solver.pair import Pair
from solver.router import Decision, Router
from solver.runtime.chunks import chunked
from solver.runtime.startup import collect_garbage_rarely, import_spacy_without_torch
from solver.settings import Settings
from solver.verdict import judgement

PEER_BATCH = 16  # faster on a CPU than the pipeline's default of 1
WARM_UP = [
    ("The trail is 5 km long.", "The trail is over 3 miles long."),
    ("Mira had 12 plums. She gave 5 plums away.", "Mira has 7 plums left."),
    ("The hall was crowded.", "Few people came."),
]


class Stopwatch:
    def __init__(self) -> None:
        self.seconds: dict[str, float] = defaultdict(float)

    @contextmanager
    def __call__(self, stage: str) -> Iterator[None]:
        started = time.perf_counter()
        yield
        self.seconds[stage] += time.perf_counter() - started


def peer(path: str, options: dict[str, Any]) -> dict[str, Any]:
    """What a user would run instead: the model through the transformers pipeline."""
    timed = Stopwatch()
    with timed("load"):
        import torch
        from transformers import pipeline

        from solver.neural.sources import Source

        device = options["device"].replace("auto", "cuda" if torch.cuda.is_available() else "cpu")
        # Left to itself it would run the checkpoint's fp16, which most CPUs are slower at.
        dtype = torch.float32 if device == "cpu" else torch.float16
        name = Source.of(options["model"]).name
        classify = pipeline("text-classification", name, device=device, dtype=dtype, trust_remote_code=False)
    inputs = [{"text": premise, "text_pair": hypothesis} for premise, hypothesis in _texts(path)]
    with timed("networks"):
        answers = classify(inputs, batch_size=PEER_BATCH)
    return {"pairs": len(answers), "seconds": timed.seconds}


def stages(path: str, options: dict[str, Any]) -> dict[str, Any]:
    """The seconds of each stage, run one after the other. A real run overlaps them."""
    timed = Stopwatch()
    settings = Settings(**options)
    with timed("load"):
        if settings.mode != "neural":
            import_spacy_without_torch()
        router = Router(settings)
        warm_up = [Pair((premise,), hypothesis) for premise, hypothesis in WARM_UP]
        router.triage(warm_up)
        if settings.mode != "symbolic":
            router.resolve(warm_up)
    with timed("input"):
        chunks = [[Pair((str(row.premise),), row.hypothesis) for row in rows] for rows in chunked(read_rows(path))]
    results = []
    for chunk in chunks:
        if settings.mode != "neural":
            with timed("reading"):
                _read(chunk, settings)
        with timed("rules"):  # They find the readings in the cache.
            results += router.triage(chunk)
    pairs = [pair for chunk in chunks for pair in chunk]
    if deferred := [pair for pair, result in zip(pairs, results, strict=True) if result is None]:
        with timed("networks"):
            results += router.resolve(deferred)
    with timed("output"):
        for result in results:
            if isinstance(result, Decision):
                JsonLines.encode(judgement(result, settings.min_confidence))
    return {"pairs": len(pairs), "seconds": timed.seconds}


def latency(path: str, options: dict[str, Any]) -> dict[str, Any]:
    """The median time of `check` on a warm solver, by the method that decided the pair."""
    nli = Solver(**options)
    nli.predict(WARM_UP)
    times = defaultdict(list)
    for premise, hypothesis in dict(_texts(path)).items():  # each premise once, so that no reading is cached
        started = time.perf_counter()
        verdict = nli.check(premise, hypothesis)
        elapsed = time.perf_counter() - started
        if not verdict.abstained:
            times[str(verdict.method)].append(elapsed)
    return {method: 1000 * statistics.median(seconds) for method, seconds in times.items()}


def tokenizer(path: str, options: dict[str, Any]) -> dict[str, Any]:
    """spaCy's tokenizer alone, on both texts of every pair."""
    import_spacy_without_torch()
    import spacy

    tokenize, pairs, timed = spacy.blank("en").tokenizer, _texts(path), Stopwatch()
    with timed("reading"):
        for premise, hypothesis in pairs:
            tokenize(premise)
            tokenize(hypothesis)
    return {"pairs": len(pairs), "seconds": timed.seconds}


def _texts(path: str) -> list[tuple[str, str]]:
    return [(str(row.premise), row.hypothesis) for row in read_rows(path)]


def _read(pairs: list[Pair], settings: Settings) -> None:
    from solver.symbolic.reader import read

    for pair in pairs:
        for text in (*pair.passages, pair.hypothesis):
            read(text, settings.decimal_comma, settings.tolerance)


if __name__ == "__main__":
    collect_garbage_rarely()
    probe = {function.__name__: function for function in (peer, stages, latency, tokenizer)}[sys.argv[1]]
    print(json.dumps(probe(sys.argv[2], json.loads(sys.argv[3]))))
