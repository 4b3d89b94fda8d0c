"""All passages of a text together, laid out and read once."""

from bisect import bisect_right
from collections.abc import Iterable
from functools import lru_cache

from solver.errors import InputError
from solver.finding import Finding, Notice, Span
from solver.symbolic.foreign import foreign_notice
from solver.symbolic.layout import lay_out
from solver.symbolic.layout.blocks import Layout
from solver.symbolic.layout.citations import identifiers
from solver.symbolic.reader.plain import scan_all
from solver.symbolic.reading import BREAK, Reading

_SHORT_TEXT, _LONG_TEXT = 1_000, 5_000  # characters
_CITING = frozenset("([<=.")  # after one of these, a link is a source and not a part of the claim


class Document:
    """The passages stand end to end, with one character between them. Offsets are into that whole."""

    __slots__ = (
        "__weakref__",
        "has_tables",
        "is_plain",
        "layouts",
        "notices",
        "offsets",
        "options",
        "passages",
        "reading",
    )

    def __init__(
        self, passages: tuple[str, ...], options: tuple[bool, float], layouts: list[Layout], reading: Reading
    ) -> None:
        self.passages, self.options, self.layouts, self.reading = passages, options, layouts, reading
        self.offsets = [0]
        for passage in passages[:-1]:
            self.offsets.append(self.offsets[-1] + len(passage) + 1)
        foreign = foreign_notice(reading)
        self.notices = (*reading.warnings, foreign) if foreign else reading.warnings
        self.is_plain = reading.text is passages[0]  # what was read is just what was sent
        self.has_tables = not self.is_plain and any(layout.tables for layout in layouts)

    def identifiers_missing_from(self, evidence: "Document") -> tuple[Notice, ...]:
        """Identifiers hold no figures, and are set aside. One that is not merely cited has to be in the evidence."""
        text = self.passages[0]
        named = [text[start:end] for start, end in identifiers(text) if text[:start].rstrip()[-1:] not in _CITING]
        missing = [name for name in named if not any(name.lower() in passage.lower() for passage in evidence.passages)]
        return tuple(Notice("unknown_identifier", f'"{name[:60]}" is not in the evidence') for name in missing[:3])

    def span(self, start: int, end: int, source: str = "premise") -> Span:
        """A stretch of the whole as a stretch of the passage that it starts in, as that was sent."""
        passage = bisect_right(self.offsets, start) - 1
        start, end = self.layouts[passage].as_sent(start - self.offsets[passage], end - self.offsets[passage])
        text = self.passages[passage][start:end]
        return Span(source, passage, start, start + len(text), text)


def _shelf(passages: tuple[str, ...], options: tuple[bool, float]) -> list[Document]:
    """Where a document is kept once it has been read."""
    return []


# With its facts, a document takes some 75 bytes a character.
_short_shelves, _middle_shelves, _long_shelves = (lru_cache(maxsize=many)(_shelf) for many in (1024, 256, 32))


def read_documents(
    texts: Iterable[tuple[str, ...]], decimal_comma: bool, tolerance: float
) -> dict[tuple[str, ...], Document | InputError]:
    """Read many texts together. Recent documents are kept, since one premise often meets many claims."""
    options = decimal_comma, tolerance
    found: dict[tuple[str, ...], Document | InputError] = {}
    unread, prose = [], []
    for passages in dict.fromkeys(texts):
        is_short = len(passages) == 1 and len(passages[0]) < _SHORT_TEXT
        is_long = not is_short and sum(map(len, passages)) + len(passages) >= _LONG_TEXT
        if shelf := (_short_shelves if is_short else _long_shelves if is_long else _middle_shelves)(passages, options):
            found[passages] = shelf[0]
            continue
        try:
            layouts = [lay_out(passages[0])] if is_short else list(map(lay_out, passages))
        except InputError as error:
            found[passages] = error
            continue
        unread.append((passages, layouts, shelf))
        prose.append(layouts[0].prose if is_short else BREAK.join([layout.prose for layout in layouts]))
    for (passages, layouts, shelf), reading in zip(unread, scan_all(prose, *options), strict=True):
        if isinstance(reading, Reading):
            shelf.append(Document(passages, options, layouts, reading))
        found[passages] = shelf[0] if isinstance(reading, Reading) else reading
    return found


def read_document(passages: tuple[str, ...], decimal_comma: bool = False, tolerance: float = 1.0) -> Document:
    """Read one text, or raise LimitError."""
    document = read_documents([passages], decimal_comma, tolerance)[passages]
    if isinstance(document, InputError):
        raise document
    return document


def placed(finding: Finding, evidence: Document, claim: Document) -> Finding:
    """A finding whose spans are offsets into the two documents, with spans into what the user sent instead."""
    if evidence.is_plain and claim.is_plain:
        return finding

    def place(span: Span) -> Span:
        return (evidence if span.source == "premise" else claim).span(span.start, span.end, span.source)

    figures = tuple(
        figure._replace(claimed=place(figure.claimed), evidence=tuple(map(place, figure.evidence)))
        for figure in finding.figures
    )
    return finding._replace(evidence=tuple(map(place, finding.evidence)), figures=figures)
