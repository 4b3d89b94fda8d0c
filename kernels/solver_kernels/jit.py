"""The one way in which kernels are compiled."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

from numba import njit

F = TypeVar("F", bound=Callable[..., Any])


def kernel(function: F) -> F:
    """Compile on first call, and keep the result on disk where a folder is writable."""
    # Serial on purpose: numba's default thread pool aborts the process when two threads enter it.
    try:
        return cast(F, njit(cache=True, nogil=True)(function))
    except RuntimeError:  # Numba found no writable folder, so each process compiles for itself.
        return cast(F, njit(nogil=True)(function))
