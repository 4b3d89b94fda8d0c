"""Runs the router on a batch of texts, and turns its decisions into records."""

from collections.abc import Callable, Sequence
from typing import Any

from solver.errors import InputError, SolverError
from solver.pair import Pair
from solver.router import Decision, Deferred, Router
from solver.row import Premise
from solver.settings import Settings
from solver.verdict import Record, judgement

Texts = tuple[Premise, str]
Encoder = Callable[[Record], Any]  # must be picklable, as it runs in the workers
Stage = Callable[[Sequence[Any]], Sequence[Decision | InputError | Deferred]]


class Judge:
    """Each result is an encoded record, an InputError, or (from `triage` only) a Deferred for `resolve`."""

    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.router = Router(settings)

    def triage(self, batch: Sequence[Texts], encode: Encoder) -> list[Any]:
        pairs = [Pair((premise,) if isinstance(premise, str) else premise, claim) for premise, claim in batch]
        return self._run(self.router.triage, pairs, encode)

    def resolve(self, batch: Sequence[Deferred], encode: Encoder) -> list[Any]:
        return self._run(self.router.resolve, batch, encode)

    def _run(self, stage: Stage, batch: Sequence[Any], encode: Encoder) -> list[Any]:
        if not batch:
            return []
        floor = self.settings.min_confidence
        try:
            return [encode(judgement(one, floor)) if isinstance(one, Decision) else one for one in stage(batch)]
        except Exception as error:
            if not _may_be_due_to_one_pair(error):
                raise
            if len(batch) == 1:
                return [_as_input_error(error)]
        # One pair must not cost a long run its other pairs: halve the batch until the culprit is alone.
        half = len(batch) // 2
        return self._run(stage, batch[:half], encode) + self._run(stage, batch[half:], encode)


def _may_be_due_to_one_pair(error: Exception) -> bool:
    return isinstance(error, InputError) or not isinstance(error, SolverError | OSError | ImportError | MemoryError)


def _as_input_error(error: Exception) -> InputError:
    if isinstance(error, InputError):
        return error
    failure = InputError(f"this pair set off a fault in solver itself: {error!r}")
    failure.__cause__ = error
    return failure
