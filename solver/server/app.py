"""The routes."""

import asyncio
import logging
import traceback
from collections.abc import Awaitable, Callable
from typing import Any

from fastapi import FastAPI, Request, Response
from pydantic import TypeAdapter
from starlette.requests import ClientDisconnect
from starlette.types import ASGIApp, Receive, Scope, Send

from solver.errors import InputError, SolverError
from solver.files.fields import Layout, RowMaker
from solver.files.formats import JsonLines
from solver.row import Row, describe
from solver.runtime.pipeline import Judged
from solver.server import schemas
from solver.server.batcher import Batcher, QueueFullError
from solver.server.requests import RefusedError, check_token, parse, read_body
from solver.version import __version__

_log = logging.getLogger(__name__)

_CHECK, _PREDICT = "/v1/check", "/v1/predict"
_JSON = "application/json"
_WATCH_AFTER_SECONDS = 0.1  # most requests are answered sooner, and watching a client costs as much as a verdict
_CLIENT_LEFT = 499  # no one receives it
_REFUSALS: dict[int | str, dict[str, Any]] = {
    status: {"model": schemas.Refusal, "description": description}
    for status, description in {
        400: "The body is not JSON of the right shape.",
        401: "The server has a token, and it was not sent.",
        408: "The body came too slowly.",
        413: "The body is too large, or has more rows than the queue holds.",
        500: "The model or a worker failed.",
        503: "The queue is full. Nothing was judged: send the request again.",
    }.items()
}


class _Service:
    def __init__(self, batcher: Batcher, layout: Layout, token: str | None, max_body: int) -> None:
        self._batcher, self._token, self._max_body = batcher, token, max_body
        self._make_row = RowMaker(layout)

    async def check(self, request: Request) -> Response:
        """Judge one row, and return the record that `solver predict` would write."""
        return await self._answer(request, self._one)

    async def predict(self, request: Request) -> Response:
        """Judge an array of rows, and return their records in the same order. A bad row gets an error record."""
        return await self._answer(request, self._many)

    async def health(self) -> schemas.Health:
        """Answers once the solver is loaded. It needs no token."""
        return schemas.Health(status="ok", version=__version__, queued_rows=self._batcher.rows)

    async def _one(self, request: Request, value: Any, size: int) -> Response:
        if not isinstance(value, dict):
            raise RefusedError(400, f"expected one JSON object, not {describe(value)}; /v1/predict takes an array")
        judged = await self._judged(request, [value], size)
        status = 422 if isinstance(judged[0][1], InputError) else 200
        return Response(JsonLines().lines(judged), status, media_type=_JSON)

    async def _many(self, request: Request, value: Any, size: int) -> Response:
        if not isinstance(value, list):
            raise RefusedError(400, f"expected a JSON array of rows, not {describe(value)}; /v1/check takes one row")
        if len(value) > (most := self._batcher.max_rows):
            raise RefusedError(413, f"{len(value):,} rows are more than the queue's {most:,}: send fewer at a time")
        lines = JsonLines().lines(await self._judged(request, value, size))
        return Response(b"[%b]\n" % b",\n".join(lines.splitlines()), media_type=_JSON)

    async def _answer(self, request: Request, route: Callable[[Request, Any, int], Awaitable[Response]]) -> Response:
        try:
            if self._token is not None:
                check_token(request, self._token)
            body = await read_body(request, self._max_body)
            return await route(request, parse(body), len(body))
        except RefusedError as refusal:
            return refusal.response
        except QueueFullError:
            return RefusedError(503, "the queue is full: try again shortly", {"Retry-After": "1"}).response
        except ClientDisconnect:
            return Response(status_code=_CLIENT_LEFT)
        except Exception as error:
            # An error's message may quote the evidence, and a batch's may quote another client's.
            place = traceback.extract_tb(error.__traceback__)[-1]
            cause = str(error) if _quotes_no_input(error) else f"{type(error).__name__} at {place.name}:{place.lineno}"
            _log.error("a request failed: %s", cause)
            return RefusedError(500, f"the request failed: {cause}").response

    async def _judged(self, request: Request, items: list[Any], size: int) -> Judged:
        rows = [self._row(line, item) for line, item in enumerate(items, 1)]
        judged = asyncio.wrap_future(self._batcher.submit(rows, size))
        try:
            await asyncio.wait([judged], timeout=_WATCH_AFTER_SECONDS)
            if not judged.done():
                await _while_the_client_waits(judged, request)
            return judged.result()
        finally:
            judged.cancel()

    def _row(self, line: int, item: object) -> Row:
        if isinstance(item, dict):
            return self._make_row(line, item)
        return Row(line, error=InputError(f"a row must be a JSON object, not {describe(item)}"))


async def _while_the_client_waits(judged: "asyncio.Future[Judged]", request: Request) -> None:
    # With the body read, the only message left is that the client has gone, and its rows need no verdicts.
    gone = asyncio.ensure_future(request.receive())
    either: list[asyncio.Future[Any]] = [judged, gone]
    try:
        await asyncio.wait(either, return_when=asyncio.FIRST_COMPLETED)
    finally:
        gone.cancel()
    if not judged.done():
        raise ClientDisconnect


def _quotes_no_input(error: Exception) -> bool:
    return isinstance(error, SolverError) and not isinstance(error, InputError)


def create_app(batcher: Batcher, layout: Layout, token: str | None, max_body: int) -> ASGIApp:
    """The batcher must encode with `JsonLines.encode`."""
    service = _Service(batcher, layout, token, max_body)
    described = _described(service, token)
    direct = {("POST", _CHECK): service.check, ("POST", _PREDICT): service.predict}

    async def app(scope: Scope, receive: Receive, send: Send) -> None:
        # These routes read their own bodies and catch their own errors, so FastAPI's layers would only cost time.
        route = direct.get((scope.get("method", ""), scope.get("path", "")))
        answer: ASGIApp = await route(Request(scope, receive)) if route else described
        await answer(scope, receive, send)

    return app


def _described(service: _Service, token: str | None) -> FastAPI:
    """All routes, with their OpenAPI document and its page."""
    summary = "Judges whether evidence entails or contradicts a claim about numbers."
    app = FastAPI(title="solver", version=__version__, summary=summary, redoc_url=None)
    row_schemas: dict[str, Any] = {}

    def takes(shape: Any) -> dict[str, Any]:
        schema = TypeAdapter(shape).json_schema(ref_template="#/components/schemas/{model}")
        row_schemas.update(schema.pop("$defs"))
        security: list[dict[str, Any]] = [] if token is None else [{"token": []}]
        return {"requestBody": {"required": True, "content": {_JSON: {"schema": schema}}}, "security": security}

    app.post(
        _CHECK,
        operation_id="check",
        response_model=schemas.Verdict,
        responses={422: {"model": schemas.BadRow, "description": "The row cannot be judged."}, **_REFUSALS},
        openapi_extra=takes(schemas.Pair | schemas.Answer),
    )(service.check)
    app.post(
        _PREDICT,
        operation_id="predict",
        response_model=list[schemas.Verdict | schemas.BadRow],
        responses=_REFUSALS,
        openapi_extra=takes(list[schemas.Pair | schemas.Answer]),
    )(service.predict)
    app.get("/healthz", operation_id="health")(service.health)

    # FastAPI learns of bodies and tokens only from parameters, and would then read a body before any limit applied.
    generated = app.openapi()["components"]
    generated["schemas"] |= row_schemas
    generated["securitySchemes"] = {"token": {"type": "http", "scheme": "bearer"}}
    return app
