"""Runs the router on the statements of a batch of rows, and turns its decisions into records."""

from collections.abc import Callable, Sequence
from itertools import islice
from typing import Any, NamedTuple

from solver.answers.joining import as_claim, broken_down, joined
from solver.answers.statements import Statement, statements_against
from solver.calibration import Calibration
from solver.errors import InputError, LimitError, ModelError, SolverError
from solver.pair import Pair
from solver.router import Decision, Deferred, Router
from solver.row import Premise
from solver.settings import Settings
from solver.verdict import Record, claim_record, judgement

Texts = tuple[Premise, str, str | None]  # the premise, the hypothesis and the question
Encoder = Callable[[Record], Any]  # must be picklable, as it runs in the workers
Outcome = Decision | InputError | Deferred


class Pending(NamedTuple):
    """A row with a statement that needs a network."""

    hypothesis: str
    statements: list[Statement]
    outcomes: list[Outcome]

    @property
    def deferred(self) -> list[Deferred]:
        return [outcome for outcome in self.outcomes if isinstance(outcome, Deferred)]


class Judge:
    """Each result is an encoded record, an InputError, or (from `triage` only) a Pending for `resolve`."""

    def __init__(self, settings: Settings, calibration: Calibration | None = None) -> None:
        self.settings = settings
        self.calibration = calibration
        self.router = Router(settings)

    def triage(self, batch: Sequence[Texts], encode: Encoder) -> list[Any]:
        return _guarded(self._triage, batch, encode)

    def resolve(self, batch: Sequence[Pending], encode: Encoder) -> list[Any]:
        return _guarded(self._resolve, batch, encode)

    def _triage(self, batch: Sequence[Texts], encode: Encoder) -> list[Any]:
        answers: list[tuple[str, list[Statement]]] = []
        pairs = []
        for premise, hypothesis, question in batch:
            passages = (premise,) if isinstance(premise, str) else premise
            found = statements_against(passages, hypothesis, question)
            answers.append((hypothesis, found))
            for statement in found:
                pairs.append(Pair(passages, statement.text, statement.borrowed))
        outcomes = iter(self.router.triage(pairs))
        return [self._result(text, found, list(islice(outcomes, len(found))), encode) for text, found in answers]

    def _resolve(self, batch: Sequence[Pending], encode: Encoder) -> list[Any]:
        resolved = iter(self.router.resolve([deferred for pending in batch for deferred in pending.deferred]))
        return [
            self._result(text, found, [next(resolved) if isinstance(o, Deferred) else o for o in outcomes], encode)
            for text, found, outcomes in batch
        ]

    def _result(self, hypothesis: str, found: list[Statement], outcomes: list[Outcome], encode: Encoder) -> Any:
        floor, only = self.settings.min_confidence, outcomes[0]
        if isinstance(only, Decision) and not found[0].origins and not self.settings.breakdown:  # a plain sentence
            return encode(judgement(self._calibrated(only), floor))
        decisions = [outcome for outcome in outcomes if isinstance(outcome, Decision)]
        if len(decisions) < len(outcomes):
            errors = (outcome for outcome in outcomes if isinstance(outcome, InputError))
            return next(errors, None) or Pending(hypothesis, found, outcomes)
        claims = [as_claim(hypothesis, *judged) for judged in zip(found, decisions, strict=True)]
        record = judgement(self._calibrated(joined(claims)), floor)
        if self.settings.breakdown:
            shown = claims if found[0].origins else broken_down(claims[0])
            record["claims"] = [claim_record(claim.span, self._calibrated(claim.decision)) for claim in shown]
        return encode(record)

    def _calibrated(self, decision: Decision) -> Decision:
        if self.calibration is None:
            return decision
        probabilities = self.calibration.apply(decision.finding.probabilities)
        return decision._replace(finding=decision.finding._replace(probabilities=probabilities))


def _guarded(stage: Callable[[Sequence[Any], Encoder], list[Any]], batch: Sequence[Any], encode: Encoder) -> list[Any]:
    if not batch:
        return []
    try:
        return stage(batch, encode)
    except Exception as error:
        if not _may_be_due_to_one_row(error):
            raise
        if len(batch) == 1:
            return [_as_input_error(error)]
    # One row must not cost a long run its other rows: halve the batch until the culprit is alone.
    half = len(batch) // 2
    return _guarded(stage, batch[:half], encode) + _guarded(stage, batch[half:], encode)


def _may_be_due_to_one_row(error: Exception) -> bool:
    is_the_runs = isinstance(error, SolverError | OSError | ImportError)
    return isinstance(error, InputError) or _is_out_of_memory(error) or not is_the_runs


def _is_out_of_memory(error: Exception) -> bool:
    if not isinstance(error, ModelError):
        return isinstance(error, MemoryError)
    from solver.neural.session import OutOfMemoryError  # symbolic mode never loads ONNX Runtime

    return isinstance(error, OutOfMemoryError)


def _as_input_error(error: Exception) -> InputError:
    if isinstance(error, InputError):
        return error
    if _is_out_of_memory(error):  # with no cause, whose traceback would keep that memory
        return LimitError("memory ran out on this pair: shorten it, or free some memory")
    failure = InputError(f"this pair set off a fault in solver itself: {error!r}")
    failure.__cause__ = error
    return failure
