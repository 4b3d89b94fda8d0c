"""Sends each pair to the cheapest stage that can settle it.

The stages are imported on first use: they bring in spaCy, numba and ONNX Runtime, which take seconds to load.
"""

import os
import threading
import weakref
from collections.abc import Callable, Iterable, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

from solver.errors import InputError
from solver.finding import Finding
from solver.pair import Pair
from solver.settings import Settings

if TYPE_CHECKING:
    from solver.neural.encoder import Encoder
    from solver.neural.model import NliModel
    from solver.symbolic.choosers.word_problem.intake import Story
    from solver.symbolic.facts.document import Document
    from solver.symbolic.reading import ReadPair

T = TypeVar("T")


class Decision(NamedTuple):
    finding: Finding
    method: str  # "rule" or "scorer" on the symbolic route; "encoder" or "model" on the neural one


class Deferred(NamedTuple):
    """A pair that needs a network. It is small and picklable, and opaque outside the router."""

    pair: Pair


class _Batch:
    """Pairs on their way through the stages. Each stage sees those that are still open."""

    def __init__(self, pairs: Sequence[Pair], settings: Settings) -> None:
        from solver.symbolic.facts.document import read_document
        from solver.symbolic.reading import ReadPair

        self.outcomes: list[Decision | InputError | None] = [None] * len(pairs)
        self.open: dict[int, ReadPair] = {}
        comma, tolerance = settings.decimal_comma, settings.tolerance
        self.texts: dict[int, tuple[Document, Document]] = {}
        for index, pair in enumerate(pairs):
            try:
                evidence = read_document(pair.passages, comma, tolerance)
                claim = read_document((pair.hypothesis,), comma, tolerance)
                self.texts[index] = evidence, claim
                self.open[index] = ReadPair((evidence.reading,), claim.reading)
            except InputError as error:
                self.outcomes[index] = error

    def pairs(self) -> "list[ReadPair]":
        return list(self.open.values())

    def stories(self, for_encoder: bool = False) -> "dict[int, Story]":
        from solver.symbolic.choosers.word_problem.intake import recognise

        found = recognise(self.pairs(), for_encoder)
        return {index: story for index, story in zip(self.open, found, strict=True) if story}

    def close(self, indices: Iterable[int], findings: Iterable[Finding | InputError | None], method: str) -> None:
        from solver.symbolic.facts.document import placed

        for index, finding in zip(list(indices), findings, strict=True):
            if finding is not None:
                pair = self.open.pop(index)
                if isinstance(finding, InputError):
                    self.outcomes[index] = finding
                else:
                    self.outcomes[index] = Decision(_warned(placed(finding, *self.texts[index]), pair), method)


def _warned(finding: Finding, pair: "ReadPair") -> Finding:
    """The finding with what the reader noticed in either text."""
    notices = [notice for reading in (*pair.passages, pair.claim) for notice in reading.warnings]
    return finding._replace(warnings=tuple(dict.fromkeys([*finding.warnings, *notices]))) if notices else finding


class Router:
    """Cheap to make, lazy and thread-safe."""

    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self._networks: dict[str, Any] = {}
        self._lock = threading.Lock()
        _ROUTERS.add(self)

    def check_device(self) -> None:
        """Raise DeviceError now if the settings ask for a GPU that does not work."""
        if self.settings.device.startswith("cuda"):
            from solver.neural.devices import check_device

            check_device(self.settings.device)

    def triage(self, pairs: Sequence[Pair]) -> list[Decision | InputError | Deferred]:
        """Judge without any network. Nothing is deferred in symbolic mode."""
        if self.settings.mode == "neural":
            return [Deferred(pair) for pair in pairs]
        from solver.symbolic import claims
        from solver.symbolic.choosers import restatement as twins
        from solver.symbolic.choosers import word_problem as stories

        batch = _Batch(pairs, self.settings)
        batch.close(batch.open, twins.judge(batch.pairs(), self.settings), "rule")
        found = batch.stories()
        batch.close(found, stories.judge_by_rule(list(found.values()), self.settings), "rule")
        found = {index: story for index, story in found.items() if index in batch.open}
        batch.close(found, stories.judge_by_scorer(list(found.values()), self.settings), "scorer")
        if batch.open:
            batch.close(
                batch.open, [analysis.finding for analysis in claims.analyse(batch.pairs(), self.settings)], "rule"
            )
        is_final = self.settings.mode == "symbolic"
        return [
            Deferred(pair) if o is None or (isinstance(o, Decision) and not (o.finding.settled or is_final)) else o
            for pair, o in zip(pairs, batch.outcomes, strict=True)
        ]

    def resolve(self, deferred: Sequence[Deferred]) -> list[Decision | InputError]:
        """Judge the pairs that `triage` left, with the networks. Give it many at a time."""
        pairs = [one.pair for one in deferred]
        if self.settings.mode == "neural":
            from solver.fusion import model_alone

            findings = model_alone(self._model(), pairs)
            return [found if isinstance(found, InputError) else Decision(found, "model") for found in findings]
        from solver.fusion import fuse
        from solver.symbolic import claims
        from solver.symbolic.choosers import word_problem as stories

        batch = _Batch(pairs, self.settings)
        if found := batch.stories(for_encoder=True):
            solved = stories.judge_by_scorer(list(found.values()), self.settings, self._encoder().score)
            batch.close(found, solved, "encoder")
        if left := batch.pairs():
            batch.close(batch.open, fuse(self._model(), claims.analyse(left, self.settings)), "model")
        return [outcome for outcome in batch.outcomes if outcome is not None]

    def _model(self) -> "NliModel":
        from solver.neural.model import load_model

        return self._once("model", lambda: load_model(self.settings))

    def _encoder(self) -> "Encoder":
        from solver.neural.encoder import Encoder

        return self._once("encoder", lambda: Encoder(self.settings.device))

    def _once(self, name: str, load: Callable[[], T]) -> T:
        with self._lock:
            if name not in self._networks:
                self._networks[name] = load()
            return self._networks[name]


_ROUTERS: "weakref.WeakSet[Router]" = weakref.WeakSet()


def _renew_locks() -> None:
    # A lock that another thread held at the fork would never be released in the child.
    for router in _ROUTERS:
        router._lock = threading.Lock()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_renew_locks)
