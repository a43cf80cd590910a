"""The files that `ecluse submit` reads with no types to go by, seen through `--dry-run`."""

import io
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ecluse.files.json_file import read_values

CSV = 'id,amount,note\n007,12.50,"Café, ""noir"""\n8,3,\n'
ROWS = '{"id":"007","amount":"12.50","note":"Café, \\"noir\\""}\n{"id":"8","amount":"3"}\n'
VALUES = '{"n":12345678901234567890.10}\n{"n":[1,null]}\n'


@pytest.fixture
def read(command, saved):
    def run(name, text, *options, status=0):
        return command("submit", "p", saved(name, text), "--dry-run", *options, status=status)

    return run


@pytest.mark.parametrize(
    "text",
    [
        CSV,
        "\ufeff" + CSV.replace("\n", "\r\n"),
        "Orders of March,,\n\n" + CSV + ",,\nid,amount,note\n",
        'sep=;\nid;amount;note\n="007"; 12.50 ;"Café, ""noir"""\n8;3;\n',
        'id\tamount\tnote\t\n007\t12.50\tCafé, "noir"\t\n8\t3\t\t',
    ],
)
def test_csv_as_people_save_it_reads_like_a_clean_file(read, text):
    assert read("f.csv", text).out == ROWS


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("f.jsonl", VALUES),
        ("f.ndjson", "\ufeff\r\n" + VALUES.replace("\n", "\r\n\r\n")),
        ("f.json", VALUES),
        ("f.JSON", '[\n  {"n": 12345678901234567890.10},\n  {\n    "n": [1, null]\n  }\n]'),
    ],
)
def test_json_keeps_its_digits(read, name, text):
    assert read(name, text).out == VALUES


def test_a_title_is_never_left_out_in_silence(read):
    assert "line 1 was left out" in read("f.csv", "Orders\n" + CSV).err


def test_a_repeated_header_is_reported_and_a_quoted_line_end_is_kept(read):
    done = read("f.csv", 'a,b\r\na,b\r\n"x\r\ny",1\r\n')
    assert done.json == {"a": "x\r\ny", "b": "1"}
    assert "line 2 was left out, as it repeats the header" in done.err


def test_an_address_is_no_number(read):
    values = read("f.csv", "a;b\n192.168.100.200;1.234.567\n", "--decimal", "comma").json
    assert values == {"a": "192.168.100.200", "b": "1234567"}


def test_a_number_that_reads_two_ways_needs_its_decimal_mark(read):
    text = "a;b;c;d\n1.234;1 234,50;007;1.2.3\n"
    assert "line 2, column 'a': the point in 1.234" in read("f.csv", text, status=1).err
    values = read("f.csv", text, "--decimal", "comma").json
    assert values == {"a": "1234", "b": "1234.50", "c": "007", "d": "1.2.3"}
    assert read("f.csv", text, "--decimal", "point").json["a"] == "1.234"


def test_arrays_are_records_only_when_the_format_is_named(read):
    assert read("f.jsonl", "[1,2]\n").out == "1\n2\n"
    assert read("f.jsonl", "[1,2]\n[3]\n", "--format", "jsonl").out == "[1,2]\n[3]\n"


@pytest.mark.parametrize("row", ["Ana Lee,", ",call back", "Total,70", "sep=x,1"])
def test_a_row_is_not_taken_for_a_note_by_its_words_alone(read, row):
    lines = read("f.csv", f"a,b\nShell,50\n{row}\nBP,2\n{row}\n").out.splitlines()
    record = {name: text for name, text in zip("ab", row.split(","), strict=True) if text}
    assert [json.loads(line) for line in lines[1::2]] == [record, record]


def test_a_last_row_that_may_be_a_note_is_pointed_out(read):
    assert "line 3" in read("f.csv", "a,b\nx,1\nSaved by Ana,\n").err


def test_the_first_line_may_name_the_separator(read):
    assert read("f.csv", "sep=;\na,b;c\n1,5;2\n").json == {"a,b": "1,5", "c": "2"}


def test_one_column_is_a_file_too(read):
    assert read("f.csv", "name\nAna Lee\nBo\n").out == '{"name":"Ana Lee"}\n{"name":"Bo"}\n'


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("f.jsonl", '{"a":1}\n\n{"a":\n{"a":3}\n{"a":4}\n', "line 3: not valid JSON"),
        ("f.json", '[{"a":1},\n{"a":2}', "line 2: not valid JSON"),
        ("f.json", "[1]\n[2]\n", "line 2: text follows the array"),
        ("f.json", '[{"a":1},\n{"a":NaN}]', "line 2: not valid JSON: Unexpected symbol 'N'"),
        ("f.jsonl", '1\n"\\ud83d"', "line 2: it holds half a surrogate pair"),
        ("f.jsonl", "[" * 500, "line 1: nested over 200 deep"),
        ("f.jsonl", '{"a":1,"a":2}', "line 1: the key 'a' is given twice"),
        ("f.json", "[]", "holds no records"),
        ("f.csv", 'a,b\n"x\ny",1\nx,1,5\n', "line 4: a value has no heading"),
        ("f.csv", "a,b,c\n1,2,3\n4,5", "line 3: it ends after cell 2 of 3"),
        ("f.csv", "a,b\nx,1\nTotal,1\n", "line 3: 'Total' looks like"),
        ("f.csv", "a;b\nx;1 200,5\ny;0,25\nTOTAL:;1 200,75\n", "line 4: 'TOTAL:' looks like"),
        ("f.csv", 'a,b\nx,"$1,200.50"\ny,$3\nTotal,"$1,203.50"\n', "line 4: 'Total' looks like"),
        ("f.csv", "a,b\nx,1\n,\nSaved by Ana,\n", "line 4: 'Saved by Ana' looks like"),
        ("f.csv", "id,price,weight\n,$,(kg)\n1,2,3\n", "line 2: it holds only units"),
        ("f.csv", "price,weight\n$,(kg)\n2,3\n", "line 2: it holds only units"),
        ("f.csv", ",b\n0,x\n", "line 2: a value has no heading"),
        ("f.csv", "a,a\n1,2\n", "two columns are headed 'a'"),
        ("f.csv", 'a,b\n"1,2\n3,4\n', "quotation marks"),
        ("f.csv", "a,b;c\n1,5;2\n", "--delimiter"),
        ("f.txt", "{}", "--format"),
    ],
)
def test_a_bad_file_is_refused_whole_and_its_line_is_named(read, name, text, message):
    done = read(name, text, status=1)
    assert (done.out, message in done.err) == ("", True), done


def test_another_encoding_is_named_by_an_option(command, tmp_path):
    (file := tmp_path / "f.csv").write_text(CSV, "cp1252")
    assert "--encoding" in command("submit", "p", file, "--dry-run", status=1).err
    assert command("submit", "p", file, "--dry-run", "--encoding", "cp1252").out == ROWS


class Trickle(io.StringIO):
    def readline(self, size):
        return super().readline(1)


@given(
    st.lists(
        st.recursive(
            st.none() | st.booleans() | st.integers() | st.text() | st.just(1.5e300),
            lambda inner: st.lists(inner) | st.dictionaries(st.text(), inner),
            max_leaves=5,
        ),
        max_size=4,
    ),
    st.sampled_from([None, 1]),
)
def test_a_value_may_be_cut_anywhere_between_reads(values, indent):
    found = [
        value for _, value in read_values(Trickle(json.dumps(values, indent=indent)), unwrap=True)
    ]
    assert json.dumps(found, default=float) == json.dumps(values)
