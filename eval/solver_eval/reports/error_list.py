"""Writes the wrong answers of a run, in the format that the file's name asks for."""

import csv
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from solver.errors import SettingsError
from solver.files.formats import DELIMITERS, UNWRITTEN, cell, format_by_suffix
from solver.files.jsontext import to_json


def check_error_list(path: Path) -> None:
    if format_by_suffix(path) in UNWRITTEN:
        raise SettingsError(f"--errors cannot write {path.suffix}: name a .jsonl, .csv or .tsv file")


def write_errors(path: Path, errors: Iterable[Mapping[str, Any]]) -> None:
    """With no errors, the file is empty."""
    if not (delimiter := DELIMITERS.get(format_by_suffix(path))):
        path.write_bytes(b"".join(to_json(error) + b"\n" for error in errors))
        return
    with path.open("w", encoding="utf-8", errors="backslashreplace", newline="") as file:
        writer = csv.writer(file, delimiter=delimiter)
        for number, error in enumerate(errors):
            if number == 0:
                writer.writerow(error.keys())
            writer.writerow(map(cell, error.values()))
