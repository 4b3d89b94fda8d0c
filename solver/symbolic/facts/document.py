"""All passages of a text together, laid out and read once."""

from bisect import bisect_right
from functools import lru_cache
from itertools import accumulate

from solver.finding import Finding, Notice, Span
from solver.symbolic.foreign import foreign_notice
from solver.symbolic.layout import lay_out
from solver.symbolic.layout.citations import identifiers
from solver.symbolic.reader.scanner import scan
from solver.symbolic.reading import BREAK

_LONG_TEXT = 1_000  # characters
_CITING = frozenset("([<=.")  # after one of these, a link is a source and not a part of the claim


class Document:
    """The passages stand end to end, with one character between them. Offsets are into that whole."""

    __slots__ = ("layouts", "notices", "offsets", "options", "passages", "reading")

    def __init__(self, passages: tuple[str, ...], decimal_comma: bool, tolerance: float) -> None:
        self.passages = passages
        self.options = decimal_comma, tolerance
        if len(passages) == 1:
            self.layouts, self.offsets = [lay_out(passages[0])], [0]
            prose = self.layouts[0].prose
        else:
            self.layouts = [lay_out(passage) for passage in passages]
            self.offsets = list(accumulate((len(passage) + 1 for passage in passages[:-1]), initial=0))
            prose = BREAK.join([layout.prose for layout in self.layouts])
        self.reading = scan(prose, decimal_comma, tolerance)
        foreign = foreign_notice(self.reading)
        self.notices = (*self.reading.warnings, foreign) if foreign else self.reading.warnings

    @property
    def is_plain(self) -> bool:
        """Whether what was read is just what was sent."""
        return self.reading.text is self.passages[0]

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


_short_documents = lru_cache(maxsize=2048)(Document)
_long_documents = lru_cache(maxsize=8)(Document)


def read_document(passages: tuple[str, ...], decimal_comma: bool = False, tolerance: float = 1.0) -> Document:
    """Read a text, or raise LimitError. Recent documents are kept, since one premise often meets many claims."""
    is_short = len(passages) == 1 and len(passages[0]) < _LONG_TEXT
    return (_short_documents if is_short else _long_documents)(passages, decimal_comma, tolerance)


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
