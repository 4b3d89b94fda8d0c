"""The one way in which kernels are compiled."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeVar, cast

from numba import njit
from numba.core.caching import FunctionCache
from numba.core.runtime import rtsys

F = TypeVar("F", bound=Callable[..., Any])


class _MendingCache(FunctionCache):
    """Numba's own cache raises at every start once a crash or a full disk has damaged one of its files."""

    def load_overload(self, sig: Any, target_context: Any) -> Any:
        try:
            # Numba's own method first readies the whole compiler, which takes longer than all the rest of a start.
            # Machine code needs only the runtime's allocator.
            rtsys.initialize(target_context)
            return self._load_overload(sig, target_context)
        except Exception:  # A damaged pickle can raise anything.
            try:
                self.flush()
            except OSError:
                self.disable()
            return None

    def save_overload(self, sig: Any, data: Any) -> None:
        with suppress(OSError):  # The kernel is compiled, and works without being kept.
            super().save_overload(sig, data)


def kernel(function: F) -> F:
    """Compile on first call, and keep the result on disk where a folder is writable."""
    # Serial on purpose: numba's default thread pool aborts the process when two threads enter it.
    dispatcher: Any = njit(nogil=True)(function)
    if dispatcher is not function:  # which it is under NUMBA_DISABLE_JIT
        with suppress(RuntimeError):  # Numba found no writable folder, so each process compiles for itself.
            dispatcher._cache = _MendingCache(function)  # as `cache=True` does, which takes no other class
    return cast(F, dispatcher)
