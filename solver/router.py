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
    from solver.symbolic.reading import ReadPair
    from solver.symbolic.stories.intake import Story

T = TypeVar("T")


class Decision(NamedTuple):
    finding: Finding
    method: str  # "rule" or "scorer" on the symbolic route; "encoder" or "model" on the neural one


class _Batch:
    """Pairs on their way through the stages. Each stage sees those that are still open."""

    def __init__(self, pairs: Sequence[Pair], settings: Settings) -> None:
        from solver.symbolic.reader import read
        from solver.symbolic.reading import ReadPair

        self.outcomes: list[Decision | InputError | None] = [None] * len(pairs)
        self.open: dict[int, ReadPair] = {}
        comma, tolerance = settings.decimal_comma, settings.tolerance
        for index, (passages, hypothesis) in enumerate(pairs):
            try:
                readings = tuple([read(passage, comma, tolerance) for passage in passages])
                self.open[index] = ReadPair(readings, read(hypothesis, comma, tolerance))
            except InputError as error:
                self.outcomes[index] = error

    def pairs(self) -> "list[ReadPair]":
        return list(self.open.values())

    def stories(self, for_encoder: bool = False) -> "dict[int, Story]":
        from solver.symbolic.stories.intake import recognise

        found = recognise(self.pairs(), for_encoder)
        return {index: story for index, story in zip(self.open, found, strict=True) if story}

    def close(self, indices: Iterable[int], findings: Iterable[Finding | InputError | None], method: str) -> None:
        for index, finding in zip(list(indices), findings, strict=True):
            if finding is not None:
                pair = self.open.pop(index)
                self.outcomes[index] = (
                    finding if isinstance(finding, InputError) else Decision(_warned(finding, pair), method)
                )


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

    def triage(self, pairs: Sequence[Pair]) -> list[Decision | InputError | None]:
        """Judge without any network. None marks a pair for `resolve`, and never occurs in symbolic mode."""
        if self.settings.mode == "neural":
            return [None] * len(pairs)
        from solver.symbolic import claims, stories, twins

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
        if self.settings.mode == "symbolic":
            return batch.outcomes
        return [None if isinstance(o, Decision) and not o.finding.settled else o for o in batch.outcomes]

    def resolve(self, pairs: Sequence[Pair]) -> list[Decision | InputError]:
        """Judge the pairs that `triage` left, with the networks. Give it many at a time."""
        if self.settings.mode == "neural":
            from solver.fusion import model_alone

            findings = model_alone(self._model(), pairs)
            return [found if isinstance(found, InputError) else Decision(found, "model") for found in findings]
        from solver.fusion import fuse
        from solver.symbolic import claims, stories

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
