import pytest

from solver.page import Page

MARKUP = '</script><!--<script><img src=x onerror="document.title=1"> $style &amp;'
TABLE = "🚢 Results\n\n| $ million | 2024 | 2025 |\n|---|--:|--:|\n| Revenue | 1,200 | 1,320 |\n| Costs | 900 | 940 |"
NOTE = f"𝒜 fleet note. The yard has 14 cranes. {MARKUP}"
ANSWER = f"😀 Revenue grew 10% in 2025. The yard has 15 cranes. It is new {MARKUP}"


def span(text, part, **fields):
    return {"start": text.index(part), "end": text.index(part) + len(part), "text": part, **fields}


def claim(text, label, *figures):
    return span(ANSWER, text, label=label, confidence=0.97, explanation=f"It is {label}.", figures=figures)


CELLS = [span(TABLE, cell, passage=0) for cell in ("1,320", "1,200")]
GROWTH = span(ANSWER, "10%", status="derived", expected="10%", calculation="1,320 / 1,200 - 1", evidence=CELLS)
CRANES = span(
    ANSWER, "15", status="contradicted", expected="14", calculation=None, evidence=[span(NOTE, "14", passage=1)]
)
RECORD = {
    "id": MARKUP,
    "label": "contradiction",
    "confidence": 0.97,
    "explanation": MARKUP,
    "claims": [
        claim("Revenue grew 10% in 2025.", "entailment", GROWTH),
        claim("The yard has 15 cranes.", "contradiction", CRANES),
        claim(f"It is new {MARKUP}", "neutral"),
    ],
}


@pytest.fixture
def markup():
    return MARKUP


@pytest.fixture
def write_page(tmp_path):
    """Write a whole answer with markup in every text, an error record, and some plain entailments."""

    def write(entailments=0):
        with Page(tmp_path / "page.html") as page:
            page.add((TABLE, NOTE), ANSWER, MARKUP, RECORD)
            page.add((), "", None, {"id": 2**70, "line": 2, "label": None, "error": f"{MARKUP}\ud800"})
            for n in range(entailments):
                record = {"id": n, "label": "entailment", "confidence": 0.9, "claims": []}
                page.add((TABLE,), f"Answer number {n}.", None, record)
        return tmp_path / "page.html"

    return write
