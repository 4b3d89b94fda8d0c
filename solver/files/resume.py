"""The state file that lets an interrupted run go on.

It is written once, before the first record, and says which input and options the output came from. How far the run
got is read from the output itself, so no kill can leave the two out of step.
"""

import hashlib
import json
import os
from collections.abc import Iterator
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import IO, Any, NamedTuple

from solver.errors import InputError
from solver.files.fields import Layout
from solver.files.formats import OutputFormat, Written
from solver.row import Row
from solver.settings import Settings

FORMAT = 1

_MAY_CHANGE = ("workers", "device")
_START_AGAIN = "or leave out --resume to start again"


class Done(NamedTuple):
    """What an earlier run left in the output."""

    rows: int = 0
    failed: int = 0
    size: int = 0  # in bytes


@dataclass(frozen=True, slots=True)
class RunState:
    input_sha256: str
    options: dict[str, Any]  # those that differ from their defaults, so that a new option leaves old states valid

    @classmethod
    def of(cls, source: str, settings: Settings, layout: Layout, output_format: str) -> "RunState":
        defaults = asdict(Settings()) | asdict(Layout())
        given = asdict(settings) | asdict(layout)
        options = {name: value for name, value in given.items() if value != defaults[name] and name not in _MAY_CHANGE}
        if settings.calibration:  # a new fit may have the old one's name
            options["calibration"] = f"the file with SHA-256 {_sha256(settings.calibration)}"
        return cls(_sha256(source), json.loads(json.dumps(options | {"output_format": output_format})))

    @classmethod
    def load(cls, output: str) -> "RunState":
        path = state_path(output)
        try:
            stored = json.loads(path.read_bytes())
            version = stored["format"]
            if version == FORMAT:
                return cls(stored["input_sha256"], dict(stored["options"]))
        except FileNotFoundError:
            raise InputError(f"cannot resume, as {path} is missing: put it back, {_START_AGAIN}") from None
        except (ValueError, KeyError, TypeError):
            raise InputError(f"cannot resume, as {path} is damaged: restore it, {_START_AGAIN}") from None
        raise InputError(f"cannot resume, as {path} has format {version!r}: upgrade solver, {_START_AGAIN}")

    def save(self, output: str) -> None:
        with state_path(output).open("w", encoding="utf-8") as file:
            json.dump({"format": FORMAT, **asdict(self)}, file, indent=2)
            file.write("\n")
            file.flush()
            os.fsync(file.fileno())

    def check_same_run(self, earlier: "RunState") -> None:
        if self.input_sha256 != earlier.input_sha256:
            raise InputError(f"cannot resume, as the input has changed: use the earlier input, {_START_AGAIN}")
        for name in sorted(self.options | earlier.options):
            was, now = (state.options.get(name, "the default") for state in (earlier, self))
            if was != now:
                raise InputError(
                    f"cannot resume, as the settings have changed ({name} was {was}, and is now {now}): "
                    f"use the earlier ones, {_START_AGAIN}"
                )


def _sha256(path: str) -> str:
    with open(path, "rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def state_path(output: str) -> Path:
    return Path(f"{output}.resume")


def skip_done(rows: Iterator[Row], file: IO[bytes], format: OutputFormat) -> Done:
    """Take from `rows` those that already have a whole record in `file`."""
    start = file.read(len(format.header))
    if start != format.header:
        if format.header.startswith(start):
            return Done()
        raise _edited("its header is not the expected one")
    done = Done(size=len(start))
    for record in format.written(file):
        row = next(rows, None)
        if row is None or not _is_the_record_of(row, record, format):
            raise _edited(f"record {done.rows + 1} is not that of the input's row")
        done = Done(done.rows + 1, done.failed + record.failed, record.end)
    return done


def _is_the_record_of(row: Row, record: Written, format: OutputFormat) -> bool:
    """solver 0.1 wrote no id where pandas had stored the ids as a range."""
    return record.id == format.id_of(row) or record.id == format.id_of(row._replace(id=None))


def _edited(sign: str) -> InputError:
    return InputError(f"cannot resume, as the output has been edited ({sign}): restore it, {_START_AGAIN}")
