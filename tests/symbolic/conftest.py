import pytest

from solver.settings import Settings
from solver.symbolic.choosers.candidates import examine
from solver.symbolic.facts.document import read_document


@pytest.fixture
def examined():
    """The case for a claim against a text or a list of passages."""

    def run(evidence, claim, borrowed=()):
        passages = (evidence,) if isinstance(evidence, str) else tuple(evidence)
        return examine(read_document(passages), read_document((claim,)), borrowed, Settings())

    return run
