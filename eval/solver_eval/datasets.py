"""Loads labelled pairs: the benchmark, from a folder or the cache, or any labelled file."""

import csv
import hashlib
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

from solver.errors import InputError
from solver.files import Layout, read_rows
from solver.files.fields import EVERY_OTHER_FIELD
from solver.finding import LABELS
from solver_eval.examples import Example
from solver_eval.registry import SUBTASKS, Source, sources_of

BENCHMARK = "numeracy-nli"
UPSTREAM = "https://raw.githubusercontent.com/rmahendra/numeracyNLI"
_COLUMNS = ("problem-id", "NLI Premise", "NLI Hypothesis", "Gold Label")


@dataclass(frozen=True)
class Dataset:
    name: str
    rows: Sequence[Example]
    is_benchmark: bool = False
    warnings: Sequence[str] = ()
    bad_rows: int = 0

    @cached_property
    def examples(self) -> list[Example]:
        """The rows that can be scored."""
        return [row for row in self.rows if row.label]

    @cached_property
    def digest(self) -> str:
        """A short hash of the texts and labels, whatever the files' format."""
        digest = hashlib.sha256()
        for example in self.examples:
            digest.update(f"{example.premise_text}\0{example.hypothesis}\0{example.label}\0".encode(errors="replace"))
        return digest.hexdigest()[:8]


def load_benchmark(folder: Path | None = None, subtasks: Iterable[str] = SUBTASKS) -> Dataset:
    """Read `folder` (the upstream repository, or its data/), or else the cache, downloading what that lacks."""
    examples: list[Example] = []
    warnings = []
    for source in sources_of(subtasks):
        rows = _read(_fetch(source) if folder is None else _find(source, folder), source)
        if mismatch := _count_mismatch(rows, source):
            warnings.append(f"{mismatch}, so its figures cannot be compared with the paper's")
        examples += rows
    return Dataset(BENCHMARK, examples, is_benchmark=True, warnings=warnings)


def load_file(path: str, layout: Layout | None = None) -> Dataset:
    """Read a labelled file in any format that `solver predict` takes. Its stem names its one subtask."""
    name = "stdin" if path == "-" else Path(Path(path).name.removesuffix(".gz")).stem
    layout = replace(layout or Layout(), labelled=True, keep=(EVERY_OTHER_FIELD,))
    rows, faults = [], []
    warnings: list[str] = []
    for row in read_rows(path, layout, warnings.append):
        rows.append(Example(name, name, row.line, row.id, row.premise, row.hypothesis, row.label or "", row.kept or {}))
        if row.error:
            faults.append(f"line {row.line} ({row.error})")
    if faults:
        warnings.append(f"rows that cannot be read, and are not scored: {listing(faults)}")
    if unlabelled := sum(not row.label for row in rows) - len(faults):
        warnings.append(f"unlabelled rows, which are not scored: {unlabelled:,}")
    dataset = Dataset(name, rows, warnings=warnings, bad_rows=len(faults))
    if not dataset.examples:
        raise InputError("; ".join([f"{path} has no labelled pairs", *warnings]))
    return dataset


def listing(names: Sequence[str], most: int = 10) -> str:
    return ", ".join(names[:most]) + (f" and {len(names) - most:,} more" if len(names) > most else "")


def _find(source: Source, folder: Path) -> Path:
    for path in (folder / "data" / source.path, folder / source.path):
        if path.is_file():
            return path
    raise InputError(
        f"{folder} has no {source.path}. --data takes a clone of github.com/rmahendra/numeracyNLI, or its data/ "
        "folder; use --subtask to score a part of it"
    )


def _fetch(source: Source) -> Path:
    from solver.cache import cache_dir
    from solver_eval.download import download

    def check(path: Path) -> None:
        if mismatch := _count_mismatch(_read(path, source), source):
            raise InputError(mismatch)

    path = cache_dir() / BENCHMARK / source.commit / source.path
    try:
        check(path)
    except InputError:  # absent, or damaged since
        download(f"{UPSTREAM}/{source.commit}/data/{source.path}", path, check)
    return path


def _read(path: Path, source: Source) -> list[Example]:
    examples = []
    try:
        with path.open(encoding="utf-8-sig", newline="") as file:
            reader = csv.DictReader(file, restval="")
            if missing := [name for name in _COLUMNS if name not in (reader.fieldnames or ())]:
                raise InputError(f"{path} has no column {missing[0]!r}")
            for row in reader:
                name, premise, hypothesis, label = (row.pop(column) for column in _COLUMNS)
                label = label.strip().lower()
                if label not in LABELS:
                    raise InputError(f"{path}, line {reader.line_num}: {label!r} is not a label")
                examples.append(
                    Example(source.subtask, source.stem, reader.line_num, name, premise, hypothesis, label, row)
                )
    except (OSError, UnicodeDecodeError, csv.Error) as error:
        raise InputError(f"cannot read {path}: {error}") from error
    return examples


def _count_mismatch(examples: Sequence[Example], source: Source) -> str | None:
    # Counts, not hashes: the upstream repository publishes none.
    labels = Counter(example.label for example in examples)
    counts = tuple(labels[label] for label in LABELS)
    if counts == source.counts:
        return None
    return (
        f"{source.stem}.csv has {len(examples)} rows ({'/'.join(LABELS)} {counts}), "
        f"where the paper has {sum(source.counts)} {source.counts}"
    )
