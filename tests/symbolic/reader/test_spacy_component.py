import pickle
from fractions import Fraction

import spacy
from spacy.tokens import Doc

import solver.spacy_component  # noqa: F401  (an installed package is found by its entry point)


def test_quantities_survive_serialisation():
    nlp = spacy.blank("en")
    nlp.add_pipe("solver_quantities", config={"decimal_comma": True})
    doc = pickle.loads(pickle.dumps(nlp))("We ran nearly 3,250 km in two days.")
    restored = Doc(nlp.vocab).from_bytes(doc.to_bytes())
    spans = restored.spans["quantities"]
    assert [(span.text, span.label_) for span in spans] == [("nearly 3,250 km", "measure"), ("two days", "measure")]
    assert [span._.quantity for span in spans] == restored._.quantities
    assert restored._.quantities[0].value == Fraction(13, 4)
    assert restored[:2]._.quantity is None
