"""Matches a file of another system's predictions to the pairs that they are about."""

import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from decimal import Decimal, DecimalException
from itertools import chain
from pathlib import Path
from typing import Any, NamedTuple

from solver.errors import InputError
from solver.files import Layout, Row, read_rows
from solver.files.fields import EVERY_OTHER_FIELD
from solver_eval.baselines.run import FORMAT
from solver_eval.datasets import Dataset, listing
from solver_eval.examples import Example, Selection
from solver_eval.predictions import Prediction
from solver_eval.results import Run

_MISSING, _DOUBLED = Prediction(None, note="missing"), Prediction(None, note="doubled")


class _Entry(NamedTuple):
    id: str | None
    subtask: str | None
    prediction: Prediction


def match_predictions(path: str, layout: Layout, dataset: Dataset, selection: Selection) -> Run:
    """A pair with no prediction, or with too many, is named and counts as wrong."""
    warnings: list[str] = []
    settings: dict[str, object] = {"predictions": Path(path).name}
    entries = list(_read(path, layout, settings, warnings))
    by_id = any(entry.id is not None for entry in entries) and any(row.id is not None for row in dataset.rows)
    chosen = set(selection.apply(dataset.examples))
    if by_id:
        groups, unknown = _group_by_id(entries, dataset.rows)
    elif len(entries) in (len(dataset.rows), len(chosen)):
        groups, unknown = [(list(dataset.rows), entries)], []
    else:
        raise InputError(
            f"{path} has {len(entries):,} predictions for {len(chosen):,} pairs. Without ids on both sides they are "
            "matched by position, so the counts must agree"
        )
    found = dict(chain.from_iterable(_assign(rows, given, chosen) for rows, given in groups))
    examples = [example for example in dataset.examples if example in chosen and example in found]
    if not examples:
        given, wanted = [str(entry.id) for entry in entries], [str(e.id) for e in dataset.examples if e in chosen]
        raise InputError(f"none of the ids in {path} ({listing(given, 3)}) is that of a pair ({listing(wanted, 3)})")
    if absent := sorted({example.subtask for example in chosen} - {example.subtask for example in examples}):
        warnings.append(f"subtasks with no predictions, which are left out: {listing(absent)}")
    if unknown:
        warnings.append(f"predictions for no pair of the data, which are ignored: {listing(unknown)}")
    unmatched = {
        fault.note: [{"subtask": e.subtask, "id": e.id, "line": e.line} for e in examples if found[e] is fault]
        for fault in (_MISSING, _DOUBLED)
    }
    for fault, places in unmatched.items():
        if names := [f"{place['id']} ({place['subtask']} line {place['line']})" for place in places]:
            warnings.append(f"{fault} predictions, which count as wrong: {listing(names)}")
    predictions = [found[example] for example in examples]
    return Run(Path(path).stem, settings, dataset, selection, examples, predictions, None, warnings, unmatched)


def _group_by_id(
    entries: Sequence[_Entry], rows: Sequence[Example]
) -> tuple[list[tuple[list[Example], list[_Entry]]], list[str]]:
    """The rows and the predictions that share each id, in the subtasks that the predictions cover; and stray ids."""
    holders: dict[str | None, list[Example]] = {}
    for row in rows:
        holders.setdefault(_name(row.id), []).append(row)
    places = [[row for row in holders.get(entry.id, []) if entry.subtask in (None, row.subtask)] for entry in entries]
    # Two of the representation files reuse ids of other subtasks. Such an id alone is no sign of which is meant.
    subtasks = [{row.subtask for row in place} for place in places]
    covered = {name for names in subtasks if len(names) == 1 for name in names}
    named = any(entry.subtask for entry in entries)
    groups: dict[tuple[str | None, str | None], tuple[list[Example], list[_Entry]]] = {}
    for row in rows:
        if row.subtask in covered:
            groups.setdefault((_name(row.id), row.subtask if named else None), ([], []))[0].append(row)
    unknown = []
    for entry, names in zip(entries, subtasks, strict=True):
        subtask = entry.subtask or (min(names) if named and len(names) == 1 else None)
        if (entry.id, subtask) in groups:
            groups[entry.id, subtask][1].append(entry)
        else:
            unknown.append(str(entry.id))
    return list(groups.values()), unknown


def _assign(
    rows: Sequence[Example], entries: Sequence[_Entry], chosen: set[Example]
) -> Iterator[tuple[Example, Prediction]]:
    """Rows that share an id take its predictions in order. Those may cover all the rows, or only the chosen ones."""
    for candidates in (rows, [row for row in rows if row in chosen]):
        if len(candidates) == len(entries):
            return zip(candidates, (entry.prediction for entry in entries), strict=True)
    return ((row, _DOUBLED if len(entries) > len(rows) else _MISSING) for row in rows)


def _read(path: str, layout: Layout, settings: dict[str, object], warnings: list[str]) -> Iterator[_Entry]:
    """Also notes, in `settings`, the signature of a file that `solver baseline` wrote."""
    faults, not_probabilities = [], []
    layout = replace(layout, texts=False, keep=(EVERY_OTHER_FIELD,))
    for row in read_rows(path, layout, warnings.append):
        fields = {name.casefold(): value for name, value in (row.kept or {}).items()}
        if fields.get("format") == FORMAT["format"]:
            settings["from"] = f"({fields.get('signature')})"
            continue
        if row.error:
            faults.append(f"line {row.line} ({row.error})")
        elif (given := _name(fields.get("confidence"))) and _probability(given) is None:
            not_probabilities.append(f"line {row.line} ({given[:20]!r})")
        yield _Entry(_name(row.id), _name(fields.get("subtask")), _prediction(row, fields))
    if faults:
        warnings.append(f"predictions that cannot be read, and count as wrong: {listing(faults)}")
    if not_probabilities:
        warnings.append(f"confidences that are not numbers from 0 to 1, and are ignored: {listing(not_probabilities)}")


def _prediction(row: Row, fields: Mapping[str, Any]) -> Prediction:
    if row.label is None:
        return Prediction(None, note=str(row.error or fields.get("error") or fields.get("note") or "no label"))
    probabilities = fields.get("probabilities")
    return Prediction(
        row.label,
        _probability(fields.get("confidence")),
        _probability((probabilities if isinstance(probabilities, dict) else fields).get("entailment")),
        _name(fields.get("route")),
        _name(fields.get("method")),
        str(fields.get("abstained")).lower() == "true",
        str(fields.get("explanation") or ""),
    )


def _probability(value: object) -> float | None:
    """Also as a spreadsheet writes one: 0,95 or 95%. Below 1, a comma can only be decimal."""
    text = unicodedata.normalize("NFKC", str(value)).strip().replace(",", ".")
    try:
        number = float(Decimal(text.removesuffix("%")) / (100 if text.endswith("%") else 1))
    except DecimalException:
        return None
    return number if 0 <= number <= 1 else None


def _name(value: object) -> str | None:
    """As text, since the id 7 of a JSON file is "7" in a CSV one."""
    return None if value is None or value == "" else str(value)
