"""A calibration: for each label, a curve from the solver's confidence to how often that verdict is right."""

import json
import math
import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple, Self

from solver.errors import SettingsError
from solver.finding import LABELS
from solver.version import __version__

FORMAT, FORMAT_VERSION = "solver-calibration", 1

# The settings that change a confidence. A device or a precision changes only its last digits.
SETTINGS = ("mode", "model", "tolerance", "unit_slip", "decimal_comma")

_STEPS = 10_000  # records have four decimals
_LEAST, _MOST = 0.34, 1 - 1 / _STEPS  # under a third, a label could not stay the likeliest of three
_LEAD = 0.001  # what the label keeps over the runner-up


class Curve(NamedTuple):
    """Platt scaling: a straight line between log-odds. The default changes nothing."""

    slope: float = 1.0
    bias: float = 0.0

    def at(self, confidence: float) -> float:
        fitted = (1 + math.tanh((self.slope * log_odds(confidence) + self.bias) / 2)) / 2
        return min(max(round(fitted, 4), _LEAST), _MOST)


def log_odds(confidence: float) -> float:
    confidence = min(confidence, _MOST)
    return math.log(confidence / (1 - confidence))


@dataclass(frozen=True, slots=True)
class Calibration:
    curves: tuple[Curve, ...]  # in the order of LABELS
    settings: Mapping[str, Any] = field(default_factory=dict)
    solver_version: str = __version__

    def apply(self, probabilities: Sequence[float]) -> tuple[float, float, float]:
        """Return the calibrated probabilities. The likeliest label stays the likeliest."""
        best, second, third = sorted(range(len(LABELS)), key=lambda index: -probabilities[index])
        # Rounded as in a record, which is what the curve was fitted on: a threshold then means the same rows.
        doubts = [int(probabilities[index] * _STEPS + 0.01) for index in (second, third)]
        confidence = self.curves[best].at(1 - sum(doubts) / _STEPS)
        rest = round((1 - confidence) * _STEPS)
        share = doubts[0] / sum(doubts) if any(doubts) else 0.5
        runner_up = round(min(share * rest, (confidence - _LEAD) * _STEPS))
        result = {best: confidence, second: runner_up / _STEPS, third: (rest - runner_up) / _STEPS}
        return result[0], result[1], result[2]

    def mismatch(self, settings: object) -> str | None:
        """Say how a solver's settings or version differ from those of the fit, if they do."""
        then = {**self.settings, "version": self.solver_version}
        now = {**{name: getattr(settings, name) for name in SETTINGS}, "version": __version__}
        changes = [
            f"{name} {then[name]!r}, not {now[name]!r}" for name in now if then.get(name, now[name]) != now[name]
        ]
        if not changes:
            return None
        return f"the calibration was fitted with {'; '.join(changes)}: fit it again with `solver calibrate`"

    def save(self, path: str | os.PathLike[str], report: Mapping[str, Any] | None = None) -> None:
        """Write the file. The report is kept in it for people, and is not read back."""
        stored = {
            "format": FORMAT,
            "format_version": FORMAT_VERSION,
            "solver_version": self.solver_version,
            "settings": dict(self.settings),
            "curves": {label: curve._asdict() for label, curve in zip(LABELS, self.curves, strict=True)},
            "report": report,
        }
        Path(path).write_text(json.dumps(stored, indent=2) + "\n", encoding="utf-8")

    @classmethod
    def load(cls, path: str | os.PathLike[str]) -> Self:
        name = os.fspath(path)
        stored = _read(name)
        try:
            curves = tuple(_curve(stored["curves"][label]) for label in LABELS)
            return cls(curves, dict(stored["settings"]), str(stored["solver_version"]))
        except (LookupError, TypeError, ValueError, OverflowError) as error:
            cause = f"it lacks {error}" if isinstance(error, KeyError) else error
            raise SettingsError(f"the calibration {name} is damaged ({cause}): fit it again") from error


def _read(name: str) -> dict[str, Any]:
    try:
        stored = json.loads(Path(name).read_bytes())
    except OSError as error:
        raise SettingsError(f"cannot read the calibration {name}: {error.strerror}") from error
    except (ValueError, RecursionError) as error:
        raise SettingsError(f"the calibration {name} is not valid JSON: {error}") from error
    if not isinstance(stored, dict) or stored.get("format") != FORMAT:
        raise SettingsError(f"{name} is not a calibration: make one with `solver calibrate`")
    if (version := stored.get("format_version")) != FORMAT_VERSION:
        raise SettingsError(
            f"the calibration {name} has format version {version!r}, and this solver reads version {FORMAT_VERSION}: "
            "upgrade solver, or fit it again"
        )
    return stored


def _curve(stored: Mapping[str, Any]) -> Curve:
    curve = Curve(float(stored["slope"]), float(stored["bias"]))
    if not (0 < curve.slope < math.inf and math.isfinite(curve.bias)):
        raise ValueError("a slope must be positive, and a bias finite")
    return curve
