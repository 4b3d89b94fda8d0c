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
from solver_eval.registry import FRESH, SUBTASKS, Source, sources_of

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
    held_out: frozenset[str] = frozenset()  # the subtasks that are test data as a whole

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

    def is_test(self, example: Example) -> bool:
        return example.half == "test" if self.is_benchmark else example.subtask in self.held_out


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
    """Read a labelled file in any format that `solver predict` takes, or a fresh set. Its stem names its subtask."""
    name = "stdin" if path == "-" else Path(Path(path).name.removesuffix(".gz")).stem
    if fresh := fresh_name(path):
        name, path, layout = fresh, str(FRESH[fresh]), Layout(question="question")
    layout = replace(layout or Layout(), labelled=True, keep=(EVERY_OTHER_FIELD,))
    rows, faults = [], []
    warnings: list[str] = []
    for row in read_rows(path, layout, warnings.append):
        label, columns = row.label or "", row.kept or {}
        rows.append(Example(name, name, row.line, row.id, row.premise, row.hypothesis, label, columns, row.question))
        if row.error:
            faults.append(f"line {row.line} ({row.error})")
    if faults:
        warnings.append(f"rows that cannot be read, and are not scored: {listing(faults)}")
    if unlabelled := sum(not row.label for row in rows) - len(faults):
        warnings.append(f"unlabelled rows, which are not scored: {unlabelled:,}")
    if layout.question and not fresh and not any(row.question for row in rows):
        warnings.append(f"no row has a question in the field {layout.question!r}")
    dataset = Dataset(name, rows, warnings=warnings, bad_rows=len(faults), held_out=frozenset([name] if fresh else []))
    if not dataset.examples:
        raise InputError("; ".join([f"{path} has no labelled pairs", *warnings]))
    return dataset


def load_files(paths: Sequence[str], layout: Layout | None = None) -> Dataset:
    """One data set with a subtask for each file. A file's sample is the one that it has alone."""
    places = [locate(path).resolve() for path in paths]
    if twice := [path for index, path in enumerate(paths) if places[index] in places[:index]]:
        raise InputError(f"{twice[0]} is named twice")
    parts = [load_file(path, layout) for path in paths]
    if len(parts) == 1:
        return parts[0]
    stems = Counter(part.name for part in parts)
    named = {path if stems[part.name] > 1 else part.name: part for path, part in zip(paths, parts, strict=True)}
    return Dataset(
        "+".join(named),
        [replace(row, subtask=name) for name, part in named.items() for row in part.rows],
        warnings=[f"{name}: {warning}" for name, part in named.items() for warning in part.warnings],
        bad_rows=sum(part.bad_rows for part in parts),
        held_out=frozenset(name for name, part in named.items() if part.held_out),
    )


def locate(path: str) -> Path:
    """The file that a path or a fresh set's name means. A file of that name comes first."""
    return FRESH[path] if path in FRESH and not Path(path).is_file() else Path(path)


def fresh_name(path: str) -> str | None:
    """The name of the fresh set that this means, by its name or by its path."""
    return next((name for name, file in FRESH.items() if file.resolve() == locate(path).resolve()), None)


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
