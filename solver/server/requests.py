"""Reads a request, or refuses it."""

import asyncio
import hmac
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.types import Receive, Scope, Send

from solver.errors import InputError
from solver.files.jsontext import from_json, to_json

_BODY_SECONDS = 60  # a client that stalls must not hold up a shutdown for ever
_LINGER_SECONDS = 5


class RefusedError(Exception):
    def __init__(self, status: int, reason: str, headers: Mapping[str, str] | None = None, unread: bool = False):
        """`unread` says that the client may still be sending the body."""
        super().__init__(reason)
        kind = _EarlyResponse if unread else Response
        self.response = kind(to_json({"error": reason}), status, headers, "application/json")


class _EarlyResponse(Response):
    """Answers at once, and then discards what still arrives.

    Closing on a client that is sending resets the connection, and it would see that instead of the answer.
    """

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        await send({"type": "http.response.start", "status": self.status_code, "headers": self.raw_headers})
        await send({"type": "http.response.body", "body": self.body, "more_body": True})
        with suppress(TimeoutError):
            async with asyncio.timeout(_LINGER_SECONDS):
                while (await receive()).get("more_body"):
                    pass
        await send({"type": "http.response.body"})


def check_token(request: Request, token: str) -> None:
    scheme, _, sent = request.headers.get("authorization", "").partition(" ")
    if not (hmac.compare_digest(sent.strip().encode(), token.encode()) and scheme.lower() == "bearer"):
        reason = "the token is missing or wrong: send the header 'Authorization: Bearer TOKEN'"
        raise RefusedError(401, reason, {"WWW-Authenticate": "Bearer"}, unread=True)


async def read_body(request: Request, limit: int) -> bytearray:
    too_large = f"the body is over the limit of {limit:,} bytes: send fewer rows at a time, or raise --max-body-mb"
    if int(request.headers.get("content-length", 0)) > limit:
        raise RefusedError(413, too_large, unread=True)
    body, more = bytearray(), True
    try:
        async with asyncio.timeout(_BODY_SECONDS):
            while more:
                message = await request.receive()
                if message["type"] == "http.disconnect":
                    raise ClientDisconnect
                body += message.get("body", b"")
                more = message.get("more_body", False)
                if len(body) > limit:  # a chunked body declares no length
                    raise RefusedError(413, too_large, unread=more)
    except TimeoutError:
        raise RefusedError(408, f"the body did not arrive in {_BODY_SECONDS} s", {"Connection": "close"}) from None
    return body


def parse(body: bytearray) -> Any:
    try:
        return from_json(body.decode().removeprefix("\ufeff"))  # Windows programs start a file with that mark
    except UnicodeDecodeError as error:
        raise RefusedError(400, f"the body is not UTF-8, at byte {error.start + 1}") from None
    except InputError as error:
        raise RefusedError(400, f"the body cannot be read: {error}") from None
