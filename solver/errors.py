"""Every error that the library raises on purpose."""


class SolverError(Exception):
    """The base of all of solver's errors."""


class SettingsError(SolverError, ValueError):
    """An option has a value that it cannot take."""


class InputError(SolverError, ValueError):
    """A pair or a file cannot be read. `position` is the pair's index in the input, where there is one."""

    position: int | None = None


class LimitError(InputError):
    """A pair is past one of the documented limits."""


class ModelError(SolverError, RuntimeError):
    """A model cannot be fetched, converted or run."""


class DeviceError(ModelError):
    """The device that was asked for does not work."""


class WorkerError(SolverError, RuntimeError):
    """A worker process could not start, or died."""
