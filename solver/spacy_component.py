"""The spaCy pipeline component `solver_quantities`, which spaCy finds through an entry point."""

from dataclasses import dataclass

from spacy.language import Language
from spacy.tokens import Doc, Span

from solver.quantity import Quantity, quantities

SPAN_GROUP = "quantities"


@dataclass(frozen=True)
class QuantityFinder:
    """Puts a span for each quantity in `doc.spans["quantities"]`, and offers `doc._.quantities` and `span._.quantity`.

    spaCy cannot serialise a Fraction, so the Doc stores only spans and options, and the attributes read it again.
    """

    decimal_comma: bool = False
    tolerance: float = 1.0

    def __call__(self, doc: Doc) -> Doc:
        _add_attributes()  # Here, so that a worker process has them too.
        found = quantities(doc.text, decimal_comma=self.decimal_comma, tolerance=self.tolerance)
        spans = [doc.char_span(q.start, q.end, q.kind, span_id=str(q.start), alignment_mode="expand") for q in found]
        doc.spans[SPAN_GROUP] = [span for span in spans if span is not None]
        doc.spans[SPAN_GROUP].attrs.update(decimal_comma=self.decimal_comma, tolerance=self.tolerance)
        return doc


@Language.factory("solver_quantities", default_config={"decimal_comma": False, "tolerance": 1.0}, assigns=["doc.spans"])
def make_quantity_finder(nlp: Language, name: str, decimal_comma: bool, tolerance: float) -> QuantityFinder:
    _add_attributes()
    return QuantityFinder(decimal_comma, tolerance)


def _add_attributes() -> None:
    if not Doc.has_extension("quantities"):
        Doc.set_extension("quantities", getter=_of_doc)
    if not Span.has_extension("quantity"):
        Span.set_extension("quantity", getter=_of_span)


def _of_doc(doc: Doc) -> list[Quantity]:
    return quantities(doc.text, **doc.spans[SPAN_GROUP].attrs) if SPAN_GROUP in doc.spans else []


def _of_span(span: Span) -> Quantity | None:
    return next((quantity for quantity in _of_doc(span.doc) if str(quantity.start) == span.id_), None)
