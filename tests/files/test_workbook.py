import datetime
import gzip
import io
import sys
import zipfile

import openpyxl
import pytest

from solver import InputError
from solver.files import Layout
from solver.files.opening import stream_rows

HEADER = ("id", "premise", "hypothesis")
PAIR = (7, "The café sold 1,200 rolls.\nEach cost £2.", "It sold over 1,000 rolls.")


def workbook(edit=lambda book: None, **sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    edit(book)
    book.save(file := io.BytesIO())
    return file.getvalue()


def read(content, notify=lambda _: None, **layout):
    return list(stream_rows(io.BytesIO(content), Layout(**layout), notify))


def rewritten(content, old, new):
    with zipfile.ZipFile(io.BytesIO(content)) as source, zipfile.ZipFile(file := io.BytesIO(), "w") as copy:
        assert any(old in source.read(name) for name in source.namelist())
        for name in source.namelist():
            copy.writestr(name, source.read(name).replace(old, new))
    return file.getvalue()


def test_rows_keep_their_numbers_below_a_title_and_past_gaps():
    notes = []
    content = workbook(Claims=[("Checked in May",), (), HEADER, PAIR, (), HEADER, (8, "Alone.")])
    good, short = read(gzip.compress(content), notes.append)
    assert good[:5] == (4, *PAIR, None)
    assert (short.line, short.id, str(short.error)) == (7, 8, "the hypothesis is missing")
    assert notes == ["the header is in row 3, and what is above it is skipped"]


def test_the_first_visible_sheet_with_a_header_is_read_and_the_others_are_named():
    notes, other = [], [HEADER, (1, "a", "b")]
    sheets = {"Notes": [("Read me",)], "Old": other, "May": [HEADER, PAIR], "June": other, "Empty": []}
    content = workbook(lambda book: setattr(book["Old"], "sheet_state", "hidden"), **sheets)
    assert [row.id for row in read(content, notes.append)] == [7]
    assert notes == ["the sheet 'May' is read, and not 'Notes', 'June'"]


@pytest.mark.parametrize(
    ("value", "form", "shown"),
    [
        (42, "General", "42"),
        (0.1 + 0.2, "General", "0.3"),
        (0.12, "0%", "12%"),
        (0.1225, "0.0%", "12.3%"),
        (1234.5, "#,##0.00", "1,234.50"),
        ("Two_x000D_\nlines", "General", "Two\r\nlines"),
        (5, '"$"#,##0', None),
        (5_000_000, '0,,"m"', None),
        (datetime.date(2024, 3, 4), "d-mmm", None),
        (True, "General", None),
        ("#REF!", "General", None),
    ],
)
def test_a_cell_is_read_as_it_is_shown_or_refused(value, form, shown):
    content = workbook(lambda book: setattr(book["A"]["C2"], "number_format", form), A=[HEADER, (1, "a", value)])
    (row,) = read(content)
    assert row.hypothesis == shown if shown else "cell C2" in str(row.error)


def test_kept_cells_and_labels_keep_their_values():
    day = datetime.datetime(2024, 3, 4)
    content = workbook(A=[(*HEADER, "label", "day"), (*PAIR, 2, day)])
    (row,) = read(content, keep=("day",), labelled=True, label_order="enc")
    assert (row.label, row.kept) == ("contradiction", {"day": day})


def test_a_wrongly_stated_size_loses_no_rows():
    assert len(read(rewritten(workbook(A=[HEADER, PAIR, PAIR]), b'ref="A1:C3"', b'ref="A1:A1"'))) == 2


def test_a_workbook_that_cannot_be_read_says_why(monkeypatch):
    content = workbook(A=[HEADER, PAIR])
    for damaged in (content[:-40], rewritten(content, b"</sheetData>", b"</sheet")):
        with pytest.raises(InputError, match="damaged Excel workbook"):
            read(damaged)
    with pytest.raises(InputError, match="no field 'premise' among 'a', 'b'"):
        read(workbook(A=[("a", "b")]))
    monkeypatch.setitem(sys.modules, "openpyxl", None)
    with pytest.raises(InputError, match="`xlsx` extra"):
        read(content)
