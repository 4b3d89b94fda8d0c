"""A model behind an OpenAI-compatible chat endpoint as a baseline."""

import json
import logging
import re
from collections.abc import Sequence
from contextlib import suppress
from typing import Any
from urllib.parse import SplitResult, parse_qsl, urlsplit

import openai

from solver.errors import ModelError, SettingsError
from solver.version import __version__
from solver_eval.baselines.prompts import PROMPTS
from solver_eval.baselines.run import MAX_TOKENS
from solver_eval.examples import Example
from solver_eval.predictions import Prediction

_RETRIES = 20  # The client waits up to 8 s between two, so this outlasts a server that is down for 100 s.
_TIMEOUT = 600  # seconds, as a reasoning model may think for minutes
_QUOTED = 300  # characters of a reply, in a message
_UNFINISHED = {
    "length": "the reply was cut off: raise --max-tokens",
    "content_filter": "the reply was cut off by the server's content filter",
}
# The options that reasoning models refuse, and what each becomes. Older servers know only the first names.
_REFUSABLE = {"max_tokens": "max_completion_tokens", "temperature": None}
_REFUSAL = re.compile(r"unsupported|not support|deprecated|only the default", re.IGNORECASE)

_log = logging.getLogger("solver.baseline")


def _checked_url(url: str) -> SplitResult:
    """Refuse what the client would, since its messages quote the URL, which may hold a secret."""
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

    def __init__(
        self, url: str, model: str, key: str = "", prompt: str = "passage", max_tokens: int = MAX_TOKENS
    ) -> None:
        parts = _checked_url(url)
        self._key = key.strip()
        if not (self._key.isascii() and self._key.isprintable()):
            raise SettingsError("the API key has a character that cannot go in an HTTP header")
        self._host = parts.netloc  # all that is ever shown of the URL, whose query may hold a secret
        self._prompt = PROMPTS[prompt]
        self._options: dict[str, Any] = {"model": model, "temperature": 0, "max_tokens": max_tokens}
        self._headers = {
            "User-Agent": f"solver/{__version__}",
            "Authorization": f"Bearer {self._key}" if self._key else openai.Omit(),
            # The client fills these from the environment, for whichever server it talks to.
            "OpenAI-Organization": openai.Omit(),
            "OpenAI-Project": openai.Omit(),
        }
        self._client = openai.OpenAI(
            base_url=f"{parts.scheme}://{parts.netloc}{parts.path.rstrip('/').removesuffix('/chat/completions')}",
            default_query=dict(parse_qsl(parts.query, keep_blank_values=True)),
            api_key="unused",  # It insists on one, and would take OPENAI_API_KEY whatever --key-variable says.
            max_retries=_RETRIES,
            timeout=_TIMEOUT,
            http_client=openai.DefaultHttpxClient(follow_redirects=False),  # The key is for this URL alone.
        )
        self.signature = {
            "baseline": "endpoint",
            "model": model,
            "host": self._host,
            "prompt": prompt,
            "max-tokens": str(max_tokens),
        }
        self._told: set[str] = set()

    def predict(self, examples: Sequence[Example]) -> list[Prediction]:
        return [self._judge(self._prompt.fill(example.premise_text, example.hypothesis)) for example in examples]

    def _judge(self, prompt: str) -> Prediction:
        body = self._post(prompt)
        try:
            choice = json.loads(body)["choices"][0]
            reply = _text(choice["message"].get("content"))
            unfinished = _UNFINISHED.get(choice.get("finish_reason"))
        except (ValueError, LookupError, TypeError, AttributeError):
            raise ModelError(f"{self._host} did not reply with a chat completion: {self._quote(body)}") from None
        if unfinished:  # What it has said so far may be a thought that it would have taken back.
            self._tell_once(f"a pair counts as unanswered, since {unfinished}")
            return Prediction(None, note=f"{unfinished}: {self._quote(reply)}")
        label = self._prompt.parse(reply)
        return Prediction(label, note="" if label else f"unparsable reply: {self._quote(reply)}")

    def _post(self, prompt: str) -> str:
        create: Any = self._client.chat.completions.with_raw_response.create
        # The client's errors are not chained, since they may quote the key.
        try:
            messages = [{"role": "user", "content": prompt}]
            return create(messages=messages, extra_headers=self._headers, **self._options).text
        except openai.APIStatusError as error:
            if isinstance(error, openai.BadRequestError) and self._give_up_option(error.response.text):
                return self._post(prompt)
            failure = f"refused the request: HTTP {error.status_code} {self._quote(error.response.text)}"
        except openai.APIConnectionError as error:
            failure = f"did not answer: {self._quote(str(error.__cause__ or error))}"
        raise ModelError(f"{self._host} {failure}. The same command continues the run")

    def _give_up_option(self, complaint: str) -> bool:
        """Stop sending an option that the server says it does not take, if there is one."""
        for name, successor in _REFUSABLE.items():
            if name in self._options and name in complaint and _REFUSAL.search(complaint):
                value = self._options.pop(name)
                if successor:
                    self._options[successor] = value
                self._tell_once(f"the model refuses {name}={value}, so {successor or 'its default'} is used")
                return True
        return False

    def _tell_once(self, message: str) -> None:
        if message not in self._told:
            self._told.add(message)
            _log.warning("%s", message)

    def _quote(self, text: str) -> str:
        """A server's words, without the key, which some servers echo."""
        return repr((text.replace(self._key, "[key]") if self._key else text)[:_QUOTED])


def _text(content: Any) -> str:
    """A refusal has no content, and some servers send a list of parts, with the model's thinking among them."""
    if content is None or isinstance(content, str):
        return content or ""
    return "".join(part["text"] for part in content if part["type"] == "text")
