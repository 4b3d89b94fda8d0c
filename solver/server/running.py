"""Listens, warms the solver up, and serves until a signal."""

import ipaddress
import logging
import os
import signal
import socket

import uvicorn

from solver.errors import SettingsError
from solver.files.fields import Layout
from solver.files.formats import JsonLines
from solver.row import checked_row
from solver.runtime.pipeline import Pipeline
from solver.server.app import create_app
from solver.server.batcher import Batcher

TOKEN_VARIABLE = "SOLVER_TOKEN"

_log = logging.getLogger(__name__)

_BODIES_QUEUED = 16  # of the largest size: a limit on rows alone would not bound memory
_KEEP_ALIVE_SECONDS = 75  # longer than the usual proxy's, which would else reuse a connection just as it closes
# For the rules, the word problems and the model, so that no client waits for one of them to load.
WARM_UP = (
    ("The trail is 5 km long.", "The trail is over 3 miles long."),
    ("Ann had 14 shells. She gave 5 to Ben and found 3 more.", "Ann has 12 shells now."),
    ("The library reopened after a long refit.", "Visitors liked the 2 new reading rooms."),
)


def read_token() -> str | None:
    token = os.environ.get(TOKEN_VARIABLE)
    if token is not None and not (token and all("!" <= character <= "~" for character in token)):
        # An empty one is usually a secret that failed to load, and must not leave the server open.
        raise SettingsError(f"{TOKEN_VARIABLE} must be printable ASCII without spaces, and not empty: fix or unset it")
    return token


def listen(host: str, port: int) -> socket.socket:
    try:
        family, *_, address = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)[0]
        listener = socket.create_server(address[:2], family=family)
    except (OSError, UnicodeError) as error:
        cause = getattr(error, "strerror", None) or error
        raise SettingsError(f"cannot listen on {host}, port {port}: {cause}; try another --port or --host") from error
    # Connections inherit it. Without it, each answer's body waits 40 ms behind its headers.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def exposure(host: str, token: str | None) -> str | None:
    """The warning that listening on this address calls for, if any."""
    if token is not None or ipaddress.ip_address(host).is_loopback:
        return None
    return f"warning: {host} is beyond loopback and {TOKEN_VARIABLE} is not set, so anyone who can reach it can use it"


def serve(pipeline: Pipeline, layout: Layout, host: str, port: int, max_body: int, max_queue: int) -> None:
    token = read_token()
    with listen(host, port) as listener:
        host, port = listener.getsockname()[:2]
        if warning := exposure(host, token):
            _log.warning(warning)
        list(pipeline.run(([checked_row(1, None, *pair)] for pair in WARM_UP), JsonLines.encode))
        with Batcher(pipeline, JsonLines.encode, max_queue, _BODIES_QUEUED * max_body) as batcher:
            app = create_app(batcher, layout, token, max_body)
            # No access log, as a client may put evidence into a URL.
            config = uvicorn.Config(
                app,
                proxy_headers=False,
                access_log=False,
                log_level="warning",
                lifespan="off",
                timeout_keep_alive=_KEEP_ALIVE_SECONDS,
            )
            server = uvicorn.Server(config)
            # uvicorn finishes its requests and then raises the signal again, which would kill the process.
            signal.signal(signal.SIGTERM, lambda *_: setattr(server, "should_exit", True))
            _log.info("listening on http://%s:%d", f"[{host}]" if ":" in host else host, port)
            server.run([listener])
