"""Measurements taken inside a fresh process: `python -m solver_eval.bench.probes NAME FILE OPTIONS` prints JSON."""

import json
import statistics
import sys
import time
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from functools import partial
from typing import Any
from unittest.mock import patch

from solver.api import Solver
from solver.errors import InputError
from solver.files import Row, read_rows
from solver.files.formats import JsonLines
from solver.runtime.chunks import chunked
from solver.runtime.judge import Judge, Pending, Texts
from solver.runtime.startup import collect_garbage_rarely, import_spacy, import_spacy_without_torch
from solver.runtime.workers import Workers
from solver.settings import Settings
from solver_eval.bench.stopwatch import Stopwatch

PEER_BATCH = 16  # faster on a CPU than the pipeline's default of 1, on short pairs
PEER_TOKENS = 512  # all that the model was trained to read
_TRIAGE_BATCH = 32  # small, so that a few hundred rows keep every worker busy to the end
# One pair for each stage, so that none is loaded on the clock.
WARM_UP = [
    ("The trail is 5 km long.", "The trail is over 3 miles long."),
    ("Mira had 12 plums. She gave 5 plums away.", "Mira has 7 plums left."),
    ("The hall was crowded.", "Few people came."),
    ("Odo packed 48 buns in 6 trays. He sold 2 trays and ate 3 buns.", "Each tray held 8 buns."),
    ("| year | sales |\n|---|---|\n| 2023 | 200 |\n| 2024 | 220 |", "Sales grew. They were up 10% in 2024."),
]
_WARM_BATCH: list[Texts] = [(premise, hypothesis, None) for premise, hypothesis in WARM_UP]
# An unusual contraction loads spaCy, which most runs never do. It belongs neither to the load nor to a warm speed.
_RARE_BATCH: list[Texts] = [("The dog'll bury 3 bones.", "The dog'll bury 3 bones.", None)]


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
        source = Source.of(options["model"])
        loading = {"revision": source.revision, "device": device, "dtype": dtype, "trust_remote_code": False}
        classify = pipeline("text-classification", source.name, **loading)
    inputs = [
        {"text": " ".join(row.passages), "text_pair": " ".join(filter(None, (row.question, row.hypothesis)))}
        for row in read_rows(path)
    ]
    # Real claims differ so much in length that a CPU would spend much of a batch on padding.
    batch_size = 1 if options["real"] and device == "cpu" else PEER_BATCH
    with timed("networks"):
        answers = classify(inputs, batch_size=batch_size, truncation=True, max_length=PEER_TOKENS)
    return {"pairs": len(answers), "seconds": timed.seconds}


def stages(path: str, options: dict[str, Any]) -> dict[str, Any]:
    """The seconds of each stage, run one after the other. A real run overlaps them."""
    timed = Stopwatch()
    settings = Settings(**options)
    with timed("load"):
        import_spacy_without_torch()
        judge = Judge(settings)
        judge.resolve(_pending(judge.triage(_WARM_BATCH, JsonLines.encode)), JsonLines.encode)
    judge.triage(_RARE_BATCH, JsonLines.encode)
    with timed("input"):
        batches = [_batch(rows) for rows in chunked(read_rows(path))]
    encode = timed.timing("output", JsonLines.encode)
    with _inner_stages(timed, settings.mode):
        with timed("rules"):
            pending = [row for batch in batches for row in _pending(judge.triage(batch, encode))]
        if pending:
            with timed("around networks"):
                _pending(judge.resolve(pending, encode))
    return {"pairs": sum(map(len, batches)), "seconds": timed.seconds}


@contextmanager
def _inner_stages(timed: Stopwatch, mode: str) -> Iterator[None]:
    """Time the two doors that all reading and all networks are behind, wherever the router opens them."""
    with ExitStack() as patches:
        if mode != "neural":
            from solver.symbolic.facts import document

            read = timed.timing("reading", document.read_documents)
            patches.enter_context(patch.object(document, "read_documents", read))
        if mode != "symbolic":
            from solver.neural.session import Session

            for name in ("run", "run_each"):
                patches.enter_context(patch.object(Session, name, timed.timing("networks", getattr(Session, name))))
        yield


def triage(path: str, options: dict[str, Any]) -> dict[str, Any]:
    """All that comes before the networks, warm: the input, the rules and, with workers, the hand-over."""
    settings, timed = Settings(**options), Stopwatch()
    import_spacy_without_torch()
    judge = Judge(settings)
    stage = judge.triage if settings.workers == 1 else Workers(settings, None).triage
    run: Callable[[Sequence[Texts]], list[Any]] = partial(stage, encode=JsonLines.encode)
    with ThreadPoolExecutor(settings.workers) as threads:
        list(threads.map(run, [_WARM_BATCH + _RARE_BATCH] * settings.workers))  # at once: one for each worker
        with timed("rules"):
            texts = _batch(read_rows(path))
            batches = (texts[start : start + _TRIAGE_BATCH] for start in range(0, len(texts), _TRIAGE_BATCH))
            deferred = sum(len(_pending(results)) for results in threads.map(run, batches))
    return {"pairs": len(texts), "deferred": deferred, "seconds": timed.seconds["rules"]}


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
    import_spacy()
    import spacy

    tokenize, pairs, timed = spacy.blank("en").tokenizer, _texts(path), Stopwatch()
    with timed("reading"):
        for premise, hypothesis in pairs:
            tokenize(premise)
            tokenize(hypothesis)
    return {"pairs": len(pairs), "seconds": timed.seconds}


def _texts(path: str) -> list[tuple[str, str]]:
    return [(str(row.premise), row.hypothesis) for row in read_rows(path)]


def _batch(rows: Iterable[Row]) -> list[Texts]:
    return [(row.premise, row.hypothesis, row.question) for row in rows]


def _pending(results: Sequence[Any]) -> list[Pending]:
    """The rows that wait for a network. A row that failed is an error, since its time would mean nothing."""
    for result in results:
        if isinstance(result, InputError):
            raise result
    return [result for result in results if isinstance(result, Pending)]


if __name__ == "__main__":
    collect_garbage_rarely()
    probe = {function.__name__: function for function in (peer, stages, triage, latency, tokenizer)}[sys.argv[1]]
    print(json.dumps(probe(sys.argv[2], json.loads(sys.argv[3]))))
