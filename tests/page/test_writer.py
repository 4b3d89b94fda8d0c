import json
from collections import defaultdict
from html.parser import HTMLParser

import pytest

from solver.page import Page, writer


class Parsed(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.tags, self.stored, self._kind = [], defaultdict(list), None
        self.feed(path.read_text(encoding="utf-8"))

    def handle_starttag(self, tag, attributes):
        self.tags.append((tag, dict(attributes)))
        self._kind = next((name.removeprefix("data-") for name, _ in attributes if name.startswith("data-")), None)

    def handle_data(self, data):
        if self._kind:
            self.stored[self._kind].append(json.loads(data))
        self._kind = None


def test_texts_come_back_as_they_were_and_add_no_markup(write_page, markup):
    page = Parsed(write_page())
    answer, error = page.stored["row"]
    assert answer["id"] == answer["question"] == markup and page.stored["passage"][1].endswith(markup)
    assert (error["id"], error["label"], error["error"]) == (str(2**70), "error", f"{markup}\ud800")
    assert not [tag for tag, attributes in page.tags if {"src", "href", "onerror"} & set(attributes)]


def test_shared_evidence_is_stored_once(write_page):
    page = Parsed(write_page(3))
    assert len(page.stored["passage"]) == 2
    assert [row["passages"] for row in page.stored["row"]] == [[0, 1], [], [0], [0], [0]]


@pytest.mark.parametrize(("limit", "value"), [("MAX_ROWS_OF_A_LABEL", 1), ("MAX_BYTES_OF_A_LABEL", 10)])
def test_rows_past_a_limit_are_counted_and_crowd_out_no_other_label(tmp_path, monkeypatch, limit, value):
    monkeypatch.setattr(writer, limit, value)
    with Page(tmp_path / "page.html") as page:
        for n, label in enumerate(["entailment"] * 3 + ["contradiction"]):
            page.add((f"Dock {n}",), "It is new.", None, {"id": n, "label": label, "claims": []})
    stored = Parsed(tmp_path / "page.html").stored
    assert ([row["number"] for row in stored["row"]], stored["passage"]) == ([1, 4], ["Dock 0", "Dock 3"])
    assert stored["summary"] == [{"totals": {"entailment": 3, "contradiction": 1}, "finished": True}]


def test_an_interrupted_run_leaves_a_page_that_says_so(tmp_path):
    with pytest.raises(KeyboardInterrupt), Page(tmp_path / "page.html") as page:
        page.add(("Dock",), "It is new.", None, {"id": 1, "label": "neutral", "claims": []})
        raise KeyboardInterrupt
    assert Parsed(tmp_path / "page.html").stored["summary"] == [{"totals": {"neutral": 1}, "finished": False}]


def test_a_page_that_cannot_be_written_fails_at_once(tmp_path):
    with pytest.raises(OSError, match=r"cannot write .*page\.html"):
        Page(tmp_path / "none/page.html").__enter__()
