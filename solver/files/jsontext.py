"""JSON in and out, fast, and without altering any value that is only passed through."""

import json
from dataclasses import dataclass
from decimal import Decimal
from typing import Any

import orjson

from solver.errors import InputError, LimitError
from solver.limits import MAX_JSON_DEPTH

_PLAIN_TYPES = frozenset({str, int, bool, type(None)})
_OPTIONS = orjson.OPT_PASSTHROUGH_DATACLASS | orjson.OPT_SERIALIZE_NUMPY


@dataclass(frozen=True, slots=True)
class Number:
    """A JSON number as it was written, where a float or a 64-bit integer might change it."""

    text: str

    def __str__(self) -> str:
        return self.text


def from_json(text: str) -> Any:
    try:
        value = orjson.loads(text)
    except orjson.JSONDecodeError:
        pass  # it refuses NaN and lone surrogates, which Python programs write
    else:
        # It also turns long integers into floats, so it is trusted only where it made none.
        if type(value) is dict and _PLAIN_TYPES.issuperset(map(type, value.values())):
            return value
    try:
        value = _EXACT.decode(text.strip())
        too_deep = _depth(value) > MAX_JSON_DEPTH
    except RecursionError:
        too_deep = True
    except json.JSONDecodeError as error:
        raise InputError(f"not valid JSON: {error.msg.removesuffix(' at')} at character {error.pos + 1}") from None
    if too_deep:
        raise LimitError(f"the JSON is nested deeper than the limit of {MAX_JSON_DEPTH} levels")
    return value


def to_json(value: object) -> bytes:
    try:
        return orjson.dumps(value, _stand_in, _OPTIONS)
    except orjson.JSONEncodeError:  # a lone surrogate, an integer past 64 bits, or a key that is not a text
        if isinstance(value, dict):
            return b"{%b}" % b",".join(to_json(str(key)) + b":" + to_json(item) for key, item in value.items())
        if isinstance(value, list | tuple):
            return b"[%b]" % b",".join(map(to_json, value))
        return json.dumps(value, default=str).encode()


def _stand_in(value: object) -> object:
    """Represent what JSON has no type for, such as the decimals, bytes and durations of Parquet."""
    if isinstance(value, Number | Decimal):
        return orjson.Fragment(str(value))
    return value.hex() if isinstance(value, bytes) else str(value)


def _integer(text: str) -> int | Number:
    return int(text) if len(text) < 19 else Number(text)


def _depth(value: object) -> int:
    depth, level = 0, [value]
    while containers := [item for item in level if isinstance(item, dict | list)]:
        depth += 1
        level = [child for item in containers for child in (item.values() if isinstance(item, dict) else item)]
    return depth


_EXACT = json.JSONDecoder(parse_float=Number, parse_int=_integer, parse_constant=lambda _: None, strict=False)
