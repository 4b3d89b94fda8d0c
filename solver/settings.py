"""The options that every stage shares."""

import math
import re
from dataclasses import dataclass
from numbers import Integral, Real

from solver.errors import SettingsError

MODES = ("hybrid", "symbolic", "neural")
PRECISIONS = ("auto", "fp32", "fp16", "int8")


@dataclass(frozen=True, slots=True, kw_only=True)
class Settings:
    mode: str = "hybrid"
    model: str = "base"  # base, large, a hub id or a folder
    device: str = "auto"  # auto, cpu, cuda or cuda:N
    precision: str = "auto"  # auto is fp16 on a GPU; on a CPU it is fp32, or int8 for the checker where that is fast
    min_confidence: float = 0.0
    workers: int = 1
    tolerance: float = 1.0  # scales how far a hedge widens a value
    unit_slip: bool = True
    decimal_comma: bool = False
    breakdown: bool = False  # whether a record has `claims`
    calibration: str | None = None  # a file that `solver calibrate` wrote

    def __post_init__(self) -> None:
        device_is_known = isinstance(self.device, str) and re.fullmatch("auto|cpu|cuda(:[0-9]+)?", self.device)
        checks = {
            "mode": (self.mode in MODES, f"one of {', '.join(MODES)}"),
            "model": (isinstance(self.model, str) and self.model.strip(), "base, large, a hub id or a folder"),
            "device": (device_is_known, "auto, cpu, cuda or cuda:N"),
            "precision": (self.precision in PRECISIONS, f"one of {', '.join(PRECISIONS)}"),
            "min_confidence": (_is(self.min_confidence, Real) and 0 <= self.min_confidence <= 1, "from 0 to 1"),
            "workers": (_is(self.workers, Integral) and self.workers >= 1, "a whole number, 1 or more"),
            "tolerance": (_is(self.tolerance, Real) and 0 <= self.tolerance < math.inf, "a number, 0 or more"),
            "unit_slip": (isinstance(self.unit_slip, bool), "True or False"),
            "decimal_comma": (isinstance(self.decimal_comma, bool), "True or False"),
            "breakdown": (isinstance(self.breakdown, bool), "True or False"),
            "calibration": (isinstance(self.calibration, str | None), "a file that `solver calibrate` wrote"),
        }
        for name, (holds, expected) in checks.items():
            if not holds:
                raise SettingsError(f"{name} must be {expected}, not {getattr(self, name)!r}")
        # A NumPy scalar would otherwise spread into records, which JSON libraries then refuse.
        for name, plain in (("min_confidence", float), ("workers", int), ("tolerance", float)):
            object.__setattr__(self, name, plain(getattr(self, name)))


def _is(value: object, kind: type) -> bool:
    return isinstance(value, kind) and not isinstance(value, bool)
