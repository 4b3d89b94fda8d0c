"""Writes the page as the records come. Users' text is in it only as JSON, which page.js turns into text nodes."""

import base64
import hashlib
import os
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from importlib.resources import files
from string import Template
from typing import IO, Self

from solver.files.jsontext import to_json
from solver.verdict import Record
from solver.version import __version__

# For each label, so that the few contradictions of a long run are not crowded out by its entailments.
MAX_ROWS_OF_A_LABEL = 5_000
MAX_BYTES_OF_A_LABEL = 25_000_000

_SHOWN_FIELDS = ("confidence", "abstained", "explanation", "warnings", "claims", "line", "error")


class Page:
    """A context manager. Rows past the limits are only counted, and the page says so."""

    def __init__(self, path: str | os.PathLike[str]) -> None:
        self._path = os.fspath(path)
        self._file: IO[bytes]
        self._passages: dict[bytes, int] = {}  # from a digest to a place among those written
        self._totals: Counter[str] = Counter()
        self._bytes: Counter[str] = Counter()

    def __enter__(self) -> Self:
        with self._naming_the_file():
            self._file = open(self._path, "wb")
            self._file.write(_opening().encode())
        return self

    def __exit__(self, failure: type[BaseException] | None, *_: object) -> None:
        summary = {"totals": dict(self._totals), "finished": failure is None}
        with self._naming_the_file(), self._file:
            self._file.write(_element("summary", summary) + b"</body>\n</html>\n")

    def add(self, passages: Sequence[str], hypothesis: str, question: str | None, record: Record) -> None:
        label = record.get("label") or "error"
        self._totals[label] += 1
        if self._totals[label] > MAX_ROWS_OF_A_LABEL or self._bytes[label] >= MAX_BYTES_OF_A_LABEL:
            return
        id = record.get("id")
        row = {name: record[name] for name in _SHOWN_FIELDS if name in record} | {
            "number": self._totals.total(),
            "id": id if id is None or isinstance(id, str) else to_json(id).decode(),  # JavaScript rounds long numbers
            "label": label,
            "question": question,
            "answer": hypothesis,
            "passages": [self._place(passage, label) for passage in passages],
        }
        self._write(_element("row", row), label)

    def _place(self, passage: str, label: str) -> int:
        """Write a passage if it is new, and return its place."""
        digest = hashlib.sha256(passage.encode(errors="surrogatepass")).digest()
        if digest not in self._passages:
            self._passages[digest] = len(self._passages)
            self._write(_element("passage", passage), label)
        return self._passages[digest]

    def _write(self, element: bytes, label: str) -> None:
        with self._naming_the_file():
            self._bytes[label] += self._file.write(element)

    @contextmanager
    def _naming_the_file(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            raise OSError(f"cannot write {self._path}: {error.strerror}") from error


def _element(kind: str, value: object) -> bytes:
    # Without "<", no text can end the element, or open a comment that hides its end.
    text = to_json(value).replace(b"<", rb"\u003c")
    return b'<script type="application/json" data-%b>%b</script>\n' % (kind.encode(), text)


def _opening() -> str:
    html, style, script = (
        files("solver.page").joinpath(f"page.{suffix}").read_text(encoding="utf-8") for suffix in ("html", "css", "js")
    )
    policy = f"default-src 'none'; base-uri 'none'; style-src '{_hash(style)}'; script-src '{_hash(script)}'"
    return Template(html).substitute(style=style, script=script, policy=policy, version=__version__)


def _hash(source: str) -> str:
    return "sha256-" + base64.b64encode(hashlib.sha256(source.encode()).digest()).decode()
