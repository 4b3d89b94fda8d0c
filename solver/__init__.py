"""Numeric natural language inference: exact rules where they apply, and an NLI model for the rest."""

from importlib import import_module
from typing import TYPE_CHECKING

from solver.errors import DeviceError, InputError, LimitError, ModelError, SettingsError, SolverError, WorkerError
from solver.version import __version__

if TYPE_CHECKING:
    from solver.api import Solver
    from solver.quantity import Quantity, quantities
    from solver.verdict import Verdict

__all__ = [
    "DeviceError",
    "InputError",
    "LimitError",
    "ModelError",
    "Quantity",
    "SettingsError",
    "Solver",
    "SolverError",
    "Verdict",
    "WorkerError",
    "__version__",
    "quantities",
]

# Imported on first use, so that `solver --help` does not wait for spaCy and numba.
_HOMES = {"Solver": "api", "Verdict": "verdict", "Quantity": "quantity", "quantities": "quantity"}


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
