"""Connects to a Ray cluster, or starts a private one."""

import logging
import os
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import Any
from unittest import mock

from solver.errors import SettingsError


@contextmanager
def connected(address: str) -> Iterator[None]:
    """Use the Ray that this process is connected to, or else connect to `address`. "local" starts a private one."""
    import ray

    if ray.is_initialized():
        yield
        return
    with ExitStack() as stack:
        private = stack.enter_context(_on_loopback()) if address == "local" else {}
        stack.callback(ray.shutdown)
        try:
            ray.init(address, logging_level=logging.ERROR, log_to_driver=False, **private)
        except (ConnectionError, ValueError, RuntimeError) as error:
            raise SettingsError(f"cannot connect to Ray at {address!r}: {error}") from error
        yield


@contextmanager
def _on_loopback() -> Iterator[dict[str, Any]]:
    """Yield the keywords of `ray.init` for a Ray that neither listens beyond this machine nor calls out of it."""
    variables = {"RAY_USAGE_STATS_ENABLED": "0", "RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER": "0"}  # also read on Linux
    with (
        mock.patch.dict(os.environ, variables),
        mock.patch("ray._private.ray_constants.ENABLE_RAY_CLUSTER", False),  # read when Ray was imported
        # With the dashboard and usage reports off, Ray still starts this server, whose one act is then to ask the
        # clouds' metadata addresses where it is running. No setting stops that, and Ray Data does not need it.
        mock.patch("ray._private.services.start_api_server", return_value=(None, None)),
    ):
        yield {"include_dashboard": False, "_node_ip_address": "127.0.0.1"}
