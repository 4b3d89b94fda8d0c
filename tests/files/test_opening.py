import csv
import gzip
import io
import json
import os
import subprocess
import sys
from decimal import Decimal

import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from solver import InputError, LimitError, SettingsError, limits
from solver.files import Layout, read_rows
from solver.files.jsontext import to_json
from solver.files.labels import parse_label
from solver.files.opening import stream_rows

PAIRS = [
    ("a", "The café sold 1,200 rolls; each cost £2.", "It sold over 1,000 rolls."),
    ("b", 'The sign said "10–12 °C".\nIt was ½ right.', "It’s 3\u00a0km, [or] {so}\\"),
]
RECORDS = [dict(zip(("id", "premise", "hypothesis"), pair, strict=True)) for pair in PAIRS]
LINES = "".join(json.dumps(record, ensure_ascii=False) + "\n" for record in RECORDS)
GOOD = '{"premise": "a", "hypothesis": "b"}\n'


def table(rows=PAIRS, header=("id", "premise", "hypothesis"), **dialect):
    text = io.StringIO()
    csv.writer(text, **{"lineterminator": "\n", **dialect}).writerows([header, *rows])
    return text.getvalue()


def parquet(records):
    file = io.BytesIO()
    pq.write_table(pa.Table.from_pylist(records), file)
    return file.getvalue()


def rows_of(content, notify=lambda _: None, **layout):
    data = content.encode() if isinstance(content, str) else content
    return stream_rows(io.BytesIO(data), Layout(**layout), notify)


def texts(content, **layout):
    return [row.error or (row.id, row.premise, row.hypothesis) for row in rows_of(content, **layout)]


def failed_lines(content):
    return {row.line: row.error is not None for row in rows_of(content)}


FORMATS = {
    "lines": LINES,
    "array": json.dumps(RECORDS),
    "indented array": json.dumps(RECORDS, indent=2, ensure_ascii=False),
    "indented objects": "\n".join(json.dumps(record, indent=2) for record in RECORDS),
    "csv": table(),
    "tsv": table(delimiter="\t"),
    "semicolons": table(delimiter=";"),
    "all quoted": table(quoting=csv.QUOTE_ALL),
    "title": 'Pairs for "review", May\n\nsep=;\n' + table(delimiter=";"),
    "blank rows": table([(), PAIRS[0], ("", " ", ""), PAIRS[1], ()]),
    "trailing delimiter": table([(*pair, "") for pair in PAIRS]),
    "joined files": table(PAIRS[:1]) + table(PAIRS[1:]),
}
SAVINGS = {
    "utf-8": str.encode,
    "bom": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: text.encode("utf-16"),
    "utf-16 without a mark": lambda text: text.encode("utf-16-be"),
    "utf-32": lambda text: text.encode("utf-32"),
    "windows": lambda text: text.replace("\n", "\r\n").encode("cp1252"),
    "old mac line ends": lambda text: text.replace("\n", "\r").encode(),
    "no last line end": lambda text: text.rstrip("\n").encode(),
    "gzip": lambda text: gzip.compress(text.encode("utf-16")),
}


@pytest.mark.parametrize("format", FORMATS)
def test_every_format_reads_the_same_however_it_was_saved(format):
    assert {name: texts(save(FORMATS[format])) for name, save in SAVINGS.items()} == dict.fromkeys(SAVINGS, PAIRS)


@pytest.mark.parametrize("size", [1, 2, 7])
def test_long_lines_may_be_cut_anywhere(monkeypatch, size):
    monkeypatch.setattr("solver.files.text.PIECE_CHARACTERS", 30 + size)
    for format in ("lines", "array", "csv"):
        assert texts(FORMATS[format]) == PAIRS


@settings(max_examples=100, derandomize=True, deadline=None, database=None)
@given(st.lists(st.tuples(*[st.text('a1é ,;"\\\n[]{}').map("x{}".format)] * 3), max_size=4))
def test_what_the_standard_library_writes_is_read_back(pairs):
    records = [dict(zip(("id", "premise", "hypothesis"), pair, strict=True)) for pair in pairs]
    for content in (table(pairs), table(pairs, delimiter="\t"), json.dumps(records), json.dumps(records, indent=1)):
        assert texts(content) == pairs


def test_parquet_is_read_plain_or_gzipped_and_damage_is_named():
    assert texts(parquet(RECORDS)) == texts(gzip.compress(parquet(RECORDS))) == PAIRS
    (row,) = rows_of(parquet([{"premise": ["a", "b"], "claim": "c", "price": Decimal("1.10")}]), keep=("price",))
    assert (row.premise, to_json(row.kept)) == (("a", "b"), b'{"price":1.10}')
    with pytest.raises(InputError, match="Parquet file is damaged"):
        texts(parquet(RECORDS)[:-20])


@pytest.mark.parametrize(
    "header",
    [
        ("ID", "Premise", "HYPOTHESIS"),
        ("pairID", "sentence1", "Sentence 2"),
        ("id", "evidence", "claim"),
        ("uid", "context", "hypothesis"),
        ("idx", "text", "text_pair"),
        ("problem-id", "NLI Premise", " NLI Hypothesis "),
        ("id", "premise", "claim"),
    ],
)
def test_usual_field_names(header):
    assert texts(table(header=header)) == PAIRS
    assert texts("\n".join(json.dumps(dict(zip(header, pair, strict=True))) for pair in PAIRS)) == PAIRS


def test_named_fields_win_over_usual_ones():
    content = "id,premise,hypothesis,Key,A,B\n1,p,h,k,a,b\n"
    assert texts(content, id="key", premise="a", hypothesis="b") == [("k", "a", "b")]


@pytest.mark.parametrize(
    ("content", "layout", "message"),
    [
        ("a,b\n1,2\n", {}, "no field 'premise' among 'a', 'b'.*--premise-field"),
        ("premise,premise,hypothesis\n1,2,3\n", {}, "more than one field"),
        (table(), {"keep": ("topic",)}, "no column 'topic'"),
        (table(), {"labelled": True}, "--label-field"),
        (b"PK\x03\x04 and so on", {}, "Excel"),
        (gzip.compress(LINES.encode())[:-9], {}, "gzip data is damaged"),
        (json.dumps(RECORDS)[:-30], {}, "cut off"),
        (LINES.encode("utf-16")[:-1], {}, "cut off"),
    ],
)
def test_a_file_that_cannot_be_read_says_why(content, layout, message):
    with pytest.raises(InputError, match=message):
        texts(content, **layout)


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(InputError, match=r"cannot read .*absent\.csv"):
        next(read_rows(tmp_path / "absent.csv"))


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("not json", "not valid JSON"),
        ('{"premise": "a", "hypothesis": "b', "not valid JSON"),
        ("{", "not valid JSON"),
        ("[1, 2]", "expected an object"),
        ("[]", "expected an object"),
        ('{"premise": "a"}', "no field 'hypothesis'"),
        ('{"premise": NaN, "hypothesis": "b"}', "premise is missing"),
        ('{"premise": " ", "hypothesis": "b"}', "premise is empty"),
        ('{"premise": [], "hypothesis": "b"}', "premise is empty"),
        ('{"premise": ["a", 5], "hypothesis": "b"}', "passage 1"),
        ('{"premise": "a", "hypothesis": 5}', "must be a text"),
        ('{"premise": "a \\ud83d", "hypothesis": "b"}', "not valid Unicode"),
        pytest.param('{"id": ' + "[" * 101 + "]" * 101 + "}", "nested deeper", id="deep"),
        pytest.param('{"id": ' + "[" * 100_000, "nested deeper", id="very deep"),
        pytest.param(GOOD.strip().replace('"a"', f'"{"a" * 1_000_001}"'), "limit is 1,000,000", id="long premise"),
        pytest.param(GOOD.strip().replace('"a"', json.dumps(["a"] * 10_001)), "10,001 passages", id="many passages"),
    ],
)
def test_a_bad_line_spoils_only_itself(line, message):
    bad, first, again, last = rows_of(f"{line}\n{GOOD}\n{line}\n{GOOD}")
    assert [(row.line, row.error) for row in (first, last)] == [(2, None), (5, None)]
    assert (bad.line, again.line) == (1, 4)
    assert message in str(bad.error)


def test_a_row_past_the_line_limit_is_dropped_and_the_next_is_read():
    long = GOOD.replace('"a"', f'"{"a" * limits.MAX_LINE_CHARACTERS}"')
    for content in (long + GOOD, f"[{long},{GOOD}]", f"premise,hypothesis\n{long}a,b\n"):
        refused, read = rows_of(content)
        assert isinstance(refused.error, LimitError)
        assert "row is longer" in str(refused.error)
        assert read.premise == "a"


def test_a_long_quoted_cell_is_ordinary():
    pair = ("a", "Sales rose 5%, then fell.\n" * 10_000, "b")
    assert texts(table([pair])) == [pair]


def test_a_bad_item_of_an_array_is_numbered():
    rows = list(rows_of(f'[{GOOD.strip()}, {{"premise": oops}}, 5, {GOOD.strip()}]'))
    assert [str(row.error)[:6] for row in rows] == ["None", "item 2", "item 3", "None"]


def test_an_unquoted_comma_is_not_misread():
    content = "id,premise,hypothesis,note\n1,a,b,\n2,It cost 1,200 dollars,It cost 5,\n3,a,b\n4,a\n"
    assert failed_lines(content) == {2: False, 3: True, 4: False, 5: True}
    assert [row.id for row in rows_of(content)] == ["1", "2", "3", "4"]


def test_a_stray_quotation_mark_swallows_no_rows():
    assert failed_lines('premise,hypothesis\n"a,b\nc,d\n"e\nf",g\n"h,i\nj,k\n') == {
        2: True,
        3: False,
        4: False,
        6: True,
        7: False,
    }


def test_tsv_without_quoting_keeps_its_quotation_marks():
    content = 'id\tpremise\thypothesis\n1\t"Six," he said\tb\n2\t"Seven\tb\n3\tIt is 6"\tb\n'
    assert [premise for _, premise, _ in texts(content)] == ['"Six," he said', '"Seven', 'It is 6"']


@pytest.mark.parametrize(
    ("text", "encoding"),
    [("пять км", "cp1251"), ("10–12 °C", "mac_roman"), ("5° and 2½", "cp437"), ("五キロです", "shift_jis")],
)
def test_another_encoding_is_never_misread_in_silence_and_can_be_named(text, encoding):
    content, notes = table([("a", text, "b")]).encode(encoding), []
    list(rows_of(content, notes.append))
    assert "--encoding" in notes[0]
    assert texts(content, encoding=encoding) == [("a", text, "b")]


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
@pytest.mark.parametrize("text", ["£5", "€5", "½ km", "10–12 °C", "5 µg", "3\u00a0km", "café"])
def test_the_first_sign_of_an_encoding_may_come_late(text, encoding):
    pairs = [("a", "It cost 5 dollars. " * 20, "b")] * 1000 + [("ID3", "It was so.", text)]
    assert texts(table(pairs).rstrip().encode(encoding)) == pairs


@pytest.mark.parametrize("text", ["<meta charset=windows-1252><p>£5", "£5\x01\x00"])
def test_what_a_text_says_does_not_change_how_utf_8_is_read(text):
    assert texts(f"id,premise,hypothesis\na,{text},b\n") == [("a", text, "b")]


@pytest.mark.parametrize("encodings", [("utf-8", "cp1252", "utf-8"), ("cp1252", "utf-8", "cp1252")])
def test_joined_files_may_differ_in_encoding(encodings):
    content, notes = b"".join((GOOD.replace('"a"', '"£5"').rstrip() + "\n").encode(name) for name in encodings), []
    assert [row.premise for row in rows_of(content, notes.append)] == ["£5"] * 3
    assert len(notes) == 1


def test_a_byte_that_is_not_of_the_named_encoding_spoils_only_its_row():
    content = LINES.encode() + GOOD.replace('"a"', '"\xff"').encode("latin-1") + LINES.encode()
    rows = texts(content, encoding="utf-8")
    assert rows[:2] == rows[3:] == PAIRS
    assert "--encoding" in str(rows[2])


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252", "utf-16-le"])
def test_a_row_is_read_before_the_next_is_sent(encoding):
    reader, writer = os.pipe()
    os.set_blocking(reader, False)  # so that reading ahead fails, and does not hang
    with open(reader, "rb") as source, open(writer, "wb", buffering=0) as sink:
        rows = stream_rows(source, Layout(), lambda _: None)
        for premise in ("5 km", "£5", "6 km"):
            sink.write(GOOD.replace('"a"', f'"{premise}"').encode(encoding))
            assert next(rows).premise == premise


def test_nanoseconds_are_kept_without_pandas(tmp_path):
    moment, time = 1_700_000_000_123_456_789, pa.timestamp("ns")
    kept = {
        "at": pa.array([moment], time),
        "log": pa.array([[{"at": moment}]], pa.list_(pa.struct([("at", time)]))),
        "took": pa.array([1001], pa.duration("ns")),
    }
    pq.write_table(pa.table({"premise": ["a"], "hypothesis": ["b"], **kept}), tmp_path / "a.parquet")
    (tmp_path / "pandas.py").write_text("raise ModuleNotFoundError('pandas')")
    script = "from solver.files import *; print(next(read_rows('a.parquet', Layout(keep=('*',)))).kept)"
    printed = subprocess.check_output([sys.executable, "-c", script], cwd=tmp_path, text=True)
    text = "2023-11-14 22:13:20.123456789"
    assert printed.strip() == str({"at": text, "log": [{"at": text}], "took": "1001"})


@pytest.mark.parametrize(
    ("name", "column"),
    [
        ("premise", pa.array([b"a", "café".encode("cp1252"), b"a"]).view(pa.string())),
        ("until", pa.array([1, 2**31 - 1, 1], pa.date32())),  # how databases write "infinity"
        ("until", pa.array([1, 2**62, 1], pa.timestamp("us"))),
    ],
)
def test_a_parquet_value_that_cannot_be_read_spoils_only_its_row(name, column):
    file = io.BytesIO()
    pq.write_table(pa.table({"id": [1, 2, 3], "premise": ["a"] * 3, "hypothesis": ["b"] * 3, name: column}), file)
    first, bad, last = rows_of(file.getvalue(), keep=("*",))
    assert (first.premise, bad.id, last.premise) == ("a", 2, "a")
    assert str(bad.error).startswith(f"{name!r} holds a {column.type} value")


def test_ids_that_pandas_stored_as_a_range_are_read():
    frame = pd.DataFrame({"premise": "a", "hypothesis": "b"}, index=pd.RangeIndex(5, 4005, 2, name="id"))
    assert [row.id for row in rows_of(frame.to_parquet())] == list(frame.index)
    pq.write_table(pa.Table.from_pandas(frame).slice(1, 1), sliced := io.BytesIO())
    assert texts(sliced.getvalue()) == [(None, "a", "b")]


def test_what_was_assumed_is_told_once():
    notes = []
    list(rows_of(("Title\n" + table()).encode("cp1252"), notes.append))
    assert len(notes) == 2
    assert "line 2" in notes[0]
    assert "Windows-1252" in notes[1]


@pytest.mark.parametrize(
    "id",
    ["7", '"007"', "null", "true", "1.10", "1e400", "-" + "9" * 30, "9" * 5000, '"\\ud800"', '{"a":[1.0,"\\udfff"]}'],
    ids=lambda id: id[:20],
)
def test_an_id_is_echoed_as_written(id):
    (row,) = rows_of(f'{{"id": {id}, "premise": "a", "hypothesis": "b"}}')
    assert (row.error, to_json(row.id)) == (None, id.encode())


LABELS = {
    "entailment": ["Entailment", "e", "SUPPORTS", " entails "],
    "neutral": ["N", "NOT ENOUGH INFO", "not_enough_info"],
    "contradiction": ["c", "REFUTES"],
    "not_entailment": ["not_entailment", "non-entailment"],
    None: ["-", -1, "-1", "", None],
}


@pytest.mark.parametrize("label", LABELS)
def test_label_spellings(label):
    assert {parse_label(spelling) for spelling in LABELS[label]} == {label}


def test_integer_labels_need_their_order():
    with pytest.raises(SettingsError, match="--label-order"):
        texts("premise,hypothesis,label\na,b,0\n", labelled=True)
    assert [parse_label(value, "cen") for value in (0, "1", 2.0)] == ["contradiction", "entailment", "neutral"]
    assert parse_label(1, "entailment,not_entailment") == "not_entailment"
    for value in (3, True, "maybe"):
        with pytest.raises(InputError, match="not a known label"):
            parse_label(value, "enc")
    with pytest.raises(SettingsError, match="each label once"):
        Layout(label_order="een")
