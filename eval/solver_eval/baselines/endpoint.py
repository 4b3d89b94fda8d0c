"""A model behind an OpenAI-compatible chat endpoint as a baseline."""

import http.client
import json
import re
import time
import urllib.error
import urllib.request
from collections.abc import Sequence
from contextlib import suppress
from typing import Any
from urllib.parse import SplitResult, urlsplit

from solver.errors import ModelError, SettingsError
from solver_eval.baselines.prompts import PROMPTS
from solver_eval.examples import Example
from solver_eval.predictions import Prediction

_ATTEMPTS = 6
_TIMEOUT = 120  # seconds, as are the next two
_FIRST_WAIT = 0.5
_LONGEST_WAIT = 60
_PASSING = {408, 409, 429, 500, 502, 503, 504, 529}  # the statuses that are worth another try
_QUOTED = 300  # characters of a reply, in a message


class _NoRedirects(urllib.request.HTTPRedirectHandler):
    def redirect_request(self, *args: Any, **kwargs: Any) -> None:
        """urllib would hand the key on to whichever host the redirect names."""


def _checked_url(url: str) -> SplitResult:
    """Refuse what urllib would, since its messages quote the URL, which may hold a secret."""
    with suppress(ValueError):  # a bad host or port
        parts = urlsplit(url)
        is_plain = re.fullmatch("[!-~]+", url) and "@" not in parts.netloc
        if is_plain and parts.scheme in ("http", "https") and parts.hostname and parts.port != 0:
            return parts
    raise SettingsError(
        "the endpoint is an http or https URL in ASCII, with no password, like http://localhost:8000/v1"
    )


class Endpoint:
    batch_size = 1  # every paid answer is saved at once

    def __init__(self, url: str, model: str, key: str = "", prompt: str = "passage", max_tokens: int = 32) -> None:
        parts = _checked_url(url)
        self._key = key.strip()
        if not (self._key.isascii() and self._key.isprintable()):
            raise SettingsError("the API key has a character that cannot go in an HTTP header")
        path = parts.path.rstrip("/").removesuffix("/chat/completions")
        self._url = parts._replace(path=f"{path}/chat/completions").geturl()
        self._host = parts.netloc  # all that is ever shown of the URL, whose query may hold a secret
        self._prompt = PROMPTS[prompt]
        self._options = {"model": model, "temperature": 0, "max_tokens": max_tokens}
        self._opener = urllib.request.build_opener(_NoRedirects)
        self.signature = {
            "baseline": "endpoint",
            "model": model,
            "host": self._host,
            "prompt": prompt,
            "max-tokens": str(max_tokens),
        }

    def predict(self, examples: Sequence[Example]) -> list[Prediction]:
        predictions = []
        for example in examples:
            reply = self._ask(self._prompt.fill(example.premise_text, example.hypothesis))
            label = self._prompt.parse(reply)
            predictions.append(Prediction(label, note="" if label else f"unparsable reply: {self._quote(reply)}"))
        return predictions

    def _ask(self, prompt: str) -> str:
        body = self._post({**self._options, "messages": [{"role": "user", "content": prompt}]})
        try:
            content = json.loads(body)["choices"][0]["message"].get("content")
        except (ValueError, LookupError, TypeError, AttributeError):
            raise ModelError(f"{self._host} did not reply with a chat completion: {self._quote(body)}") from None
        return content if isinstance(content, str) else ""  # a refusal has none

    def _post(self, payload: dict[str, Any]) -> str:
        headers = {
            "Content-Type": "application/json",
            **({"Authorization": f"Bearer {self._key}"} if self._key else {}),
        }
        request = urllib.request.Request(self._url, json.dumps(payload).encode(), headers)
        for attempt in range(1, _ATTEMPTS + 1):
            wait = _FIRST_WAIT * 2 ** (attempt - 1)
            try:
                status, retry_after, body = self._send(request)
            except (OSError, http.client.HTTPException) as error:
                failure = self._quote(str(error))
            else:
                if status == 200:
                    return body
                failure = f"HTTP {status} {self._quote(body)}"
                if status not in _PASSING:
                    raise ModelError(f"{self._host} refused the request: {failure}")
                wait = float(retry_after) if retry_after.isdecimal() else wait
            if attempt < _ATTEMPTS:
                time.sleep(min(wait, _LONGEST_WAIT))
        raise ModelError(f"{self._host} failed {_ATTEMPTS} times ({failure}). The same command continues the run")

    def _send(self, request: urllib.request.Request) -> tuple[int, str, str]:
        try:
            response = self._opener.open(request, timeout=_TIMEOUT)
        except urllib.error.HTTPError as error:
            response = error
        with response:
            return response.status, response.headers.get("Retry-After", ""), response.read().decode(errors="replace")

    def _quote(self, text: str) -> str:
        """A server's words, without the key, which some servers echo."""
        return repr((text.replace(self._key, "[key]") if self._key else text)[:_QUOTED])
