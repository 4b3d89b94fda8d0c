"""The `Solver` class."""

import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import closing
from dataclasses import asdict
from functools import partial
from itertools import islice
from typing import Any, Literal

from solver.errors import InputError, SettingsError
from solver.files.fields import Layout, RowMaker
from solver.row import Row, checked_row, describe, is_ordered_collection
from solver.runtime.chunks import chunked
from solver.runtime.pipeline import Pipeline
from solver.settings import Settings
from solver.verdict import Record, Verdict

Passage = str | Mapping[str, Any] | Any  # a text, or a mapping or an object with `text` or `page_content`
PremiseLike = Passage | Sequence[Passage]
PairLike = Sequence[PremiseLike] | Mapping[str, Any]
OnError = Literal["raise", "record"]

_PATIENCE_SECONDS = 0.25  # how long `stream` lets a slow source keep earlier pairs waiting


class Solver:
    """Judges whether a premise entails or contradicts a hypothesis about numbers.

    It is cheap to make and loads nothing until a pair needs it. Threads may share it, and it survives pickling and
    forking.

    Args:
        mode: "hybrid" tries rules and then the model, "symbolic" never runs a network, "neural" uses the model alone.
        model: "base", "large", a Hugging Face id or a folder.
        device: "auto", "cpu", "cuda" or "cuda:N". A GPU that is asked for and does not work is an error.
        precision: "auto" is "fp16" on a GPU. On a CPU it is "fp32", or "int8" for the claim checker if the CPU has
            VNNI. "int8" is faster there, and changes a few labels.
        min_confidence: a verdict below it is marked as abstained.
        workers: how many processes apply the rules in `predict`, `stream` and `score`.
        tolerance: scales how far a hedge such as "about" widens a value.
        unit_slip: whether the same figure with a unit of another size is a contradiction, whatever the bounds say.
        decimal_comma: read "1,234" as a little over one, and "1.234" as over a thousand.
        breakdown: give each verdict its `claims`: every statement of the hypothesis, and what became of its figures.
        calibration: a file from `solver calibrate`, which fits the confidences to your own labelled rows.
    """

    def __init__(
        self,
        *,
        mode: str = "hybrid",
        model: str | os.PathLike[str] = "base",
        device: str = "auto",
        precision: str = "auto",
        min_confidence: float = 0.0,
        workers: int = 1,
        tolerance: float = 1.0,
        unit_slip: bool = True,
        decimal_comma: bool = False,
        breakdown: bool = False,
        calibration: str | os.PathLike[str] | None = None,
    ) -> None:
        self.settings = Settings(
            mode=mode,
            model=os.fspath(model) if isinstance(model, os.PathLike) else model,
            device=device,
            precision=precision,
            min_confidence=min_confidence,
            workers=workers,
            tolerance=tolerance,
            unit_slip=unit_slip,
            decimal_comma=decimal_comma,
            breakdown=breakdown,
            calibration=os.fspath(calibration) if isinstance(calibration, os.PathLike) else calibration,
        )
        self._pipeline = Pipeline(self.settings)

    def check(self, premise: PremiseLike, hypothesis: str, question: str | None = None) -> Verdict:
        """Judge one pair. The premise is a text or a list of passages, and the hypothesis a claim or an answer."""
        result = self._pipeline.run_one(checked_row(1, None, premise, hypothesis, question=question), _unchanged)
        if isinstance(result, InputError):
            raise result
        return Verdict(**result)

    def predict(self, pairs: Iterable[PairLike], *, on_error: OnError = "raise") -> list[Verdict]:
        """Judge (premise, hypothesis) tuples or mappings, and return the verdicts in the same order.

        A bad pair raises an InputError that names its position or, with `on_error="record"`, gets an error verdict.
        """
        _check_arguments(pairs, on_error)
        rows = list(_rows(pairs))
        for row in rows:
            if row.error and on_error == "raise":
                raise _placed(row.error, row)  # now, not after the work on the pairs before it
        return list(self._verdicts(chunked(rows), on_error))

    def stream(self, pairs: Iterable[PairLike], *, on_error: OnError = "raise") -> Iterator[Verdict]:
        """Like `predict`, but lazy and in bounded memory. It reads ahead, always in the caller's thread."""
        _check_arguments(pairs, on_error)
        return self._verdicts(chunked(_rows(pairs), _PATIENCE_SECONDS), on_error)

    def score(self, docs: Iterable[PremiseLike], claims: Iterable[str]) -> list[float]:
        """Return the probability that each document entails the claim at the same position."""
        if not (is_ordered_collection(docs) and is_ordered_collection(claims)):
            raise InputError("score takes a list of documents and a list of claims; for one pair, use check")
        docs, claims = list(docs), list(claims)
        if len(docs) != len(claims):
            raise InputError(f"score needs one document for each claim, and got {len(docs)} for {len(claims)}")
        return [verdict.probabilities["entailment"] for verdict in self.predict(zip(docs, claims, strict=True))]

    def _verdicts(self, chunks: Iterable[list[Row]], on_error: OnError) -> Iterator[Verdict]:
        with closing(self._pipeline.run(chunks, _unchanged)) as results:
            for judged in results:
                for row, result in judged:
                    if not isinstance(result, InputError):
                        yield Verdict(id=row.id, **result)
                    elif on_error == "record":
                        yield Verdict(id=row.id, line=row.line, error=str(result))
                    else:
                        raise _placed(result, row) from result.__cause__

    def __reduce__(self) -> tuple[Any, ...]:
        return partial(type(self), **asdict(self.settings)), ()

    def __repr__(self) -> str:
        defaults = asdict(Settings())
        changed = (f"{name}={value!r}" for name, value in asdict(self.settings).items() if value != defaults[name])
        return f"{type(self).__name__}({', '.join(changed)})"


def _unchanged(record: Record) -> Record:
    return record


def _check_arguments(pairs: object, on_error: str) -> None:
    if on_error not in ("raise", "record"):
        raise SettingsError(f"on_error must be 'raise' or 'record', not {on_error!r}")
    if not (isinstance(pairs, Iterable) or hasattr(pairs, "__getitem__")):
        raise InputError(f"expected a list of pairs, not {describe(pairs)}")
    # These can all be iterated, but yield characters or the names of columns.
    if isinstance(pairs, str | bytes | Mapping) or hasattr(pairs, "columns"):
        raise InputError(
            f"expected a list of pairs, not {describe(pairs)}; for a DataFrame, pass frame.to_dict('records')"
        )


def _rows(pairs: Iterable[Any]) -> Iterator[Row]:
    from_mapping = RowMaker(Layout())
    for line, pair in enumerate(pairs, 1):
        if hasattr(pair, "keys"):
            yield from_mapping(line, pair)
        elif (type(pair) is tuple or is_ordered_collection(pair)) and len(texts := tuple(islice(pair, 3))) == 2:
            yield checked_row(line, None, texts[0], texts[1])
        else:
            yield Row(line, error=InputError("expected a (premise, hypothesis) tuple, or a mapping with those keys"))


def _placed(error: InputError, row: Row) -> InputError:
    placed = type(error)(f"pair {row.line - 1}: {error}")
    placed.position = row.line - 1
    return placed
