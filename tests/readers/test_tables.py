import bz2
import csv
import gzip
import io
import lzma
from collections import Counter

import openpyxl
import pandas as pd
import pyarrow as pa
import pytest
from hypothesis import given
from hypothesis import strategies as st
from reading import read, saved

from twixonomy.loader.readers import cells, delimited, documents
from twixonomy.loader.readers.social import follows_input
from twixonomy.loader.readers.table import Column, read_frame, read_table
from twixonomy.store import InputError
from twixonomy.store.titles import category_title, page_title

LONG = "906000000000123456"
EDGES = [("12", "007"), ("NA", "null"), (LONG, "12")]
PLAIN = f"follower,followee\n12,007\nNA,null\n{LONG},12\n"
FRAME = pd.DataFrame(EDGES, columns=["follower", "followee"])


def each_line(change):
    return "".join(change(line) + "\n" for line in PLAIN.splitlines())


SAVED_AS = {
    "plain": PLAIN,
    "semicolons": PLAIN.replace(",", ";"),
    "tabs": PLAIN.replace(",", "\t"),
    "bars": PLAIN.replace(",", "|"),
    "aligned": each_line(lambda line: "  {:20} {}".format(*line.split(","))),
    "declared separator": "sep=:\n" + PLAIN.replace(",", ":"),
    "windows": "\ufeff" + PLAIN.replace("\n", "\r\n"),
    "old mac": PLAIN.replace("\n", "\r"),
    "no last line end": PLAIN.rstrip(),
    "header spelling": PLAIN.replace("follower,followee", " Follower ID ,FOLLOWEE_id"),
    "synonyms": PLAIN.replace("follower,followee", "Source,Target"),
    "columns swapped": each_line(lambda line: ",".join(line.split(",")[::-1])),
    "empty rows": "\n,\n" + PLAIN.replace("\n", "\n\n,\n \n"),
    "title": 'Follower and followee list\n"Exported: May, 2024",\n\n' + PLAIN,
    "comments": "# made by a script\n" + PLAIN + "# the end\n",
    "padded": each_line(lambda line: f" {line.replace(',', ' , ')}\xa0"),
    "quoted": each_line(lambda line: '"{}","{}"'.format(*line.split(","))),
    "quoted and padded": each_line(lambda line: '"{}" , "{}"'.format(*line.split(","))),
    "pandas index": FRAME.to_csv(),
    "trailing separators": each_line(lambda line: line + ",,"),
    "trailing separators on rows": PLAIN.replace("7\n", "7,\n"),
    "floats": PLAIN.replace("\n12,", "\n12.0,"),
    "kept as text": PLAIN.replace(LONG, f'="{LONG}"').replace("007", "'007"),
    "joined end to end": PLAIN.replace("NA,", "follower,followee\nNA,"),
}


@pytest.fixture(params=[1 << 22, 100], ids=["one block", "small blocks"])
def _block_size(request, monkeypatch):
    monkeypatch.setattr(delimited, "BLOCK_CHARACTERS", request.param)
    monkeypatch.setattr(documents, "_BLOCK_CHARACTERS", request.param)


@pytest.mark.parametrize("text", SAVED_AS.values(), ids=SAVED_AS)
def test_the_same_rows_however_the_text_was_saved(tmp_path, text):
    assert read(follows_input(saved(tmp_path, "f.csv", text))) == {"follows": EDGES}


WRITERS = {
    "f.csv.gz": lambda path: path.write_bytes(gzip.compress(PLAIN.encode())),
    "f.txt.bz2": lambda path: path.write_bytes(bz2.compress(PLAIN.encode())),
    "f.tsv.xz": lambda path: path.write_bytes(lzma.compress(SAVED_AS["tabs"].encode())),
    "f.parquet": FRAME.astype("category").to_parquet,
    "f.parquet.gz": lambda path: path.write_bytes(gzip.compress(FRAME.to_parquet())),
    "f.jsonl.gz": lambda path: FRAME.to_json(path, orient="records", lines=True),
    "f.json": lambda path: FRAME.to_json(path, orient="records", indent=1),
    "F.XLSX": lambda path: FRAME.to_excel(path, startrow=2, startcol=1, engine="openpyxl"),
}


@pytest.mark.parametrize("name", WRITERS)
def test_each_format_reads_whole_and_fails_when_cut_short(tmp_path, name):
    WRITERS[name](path := tmp_path / name)
    assert read(follows_input(path)) == {"follows": EDGES}
    path.write_bytes(path.read_bytes()[:-12])
    with pytest.raises(InputError, match=f"{name}.*cut short"):
        read(follows_input(path))


@pytest.mark.parametrize("name", WRITERS)
def test_a_missing_or_empty_file_is_named(tmp_path, name):
    with pytest.raises(InputError, match="no such file"):
        list(read_table(tmp_path / name, [Column("a")]))
    with pytest.raises(InputError, match=name):
        list(read_table(saved(tmp_path, name, ""), [Column("a")]))


def test_a_folder_is_its_files_without_the_litter(tmp_path):
    saved(tmp_path, "a.csv", "follower,followee\n12,007\n")
    (tmp_path / "more").mkdir()
    FRAME[1:].to_parquet(tmp_path / "more" / "b.parquet")
    for litter in (".DS_Store", "_SUCCESS", "README.md", "~$a.xlsx"):
        saved(tmp_path, litter, "\0\0")
    assert read(follows_input(tmp_path)) == {"follows": EDGES}


BAD_LINES = {
    b"5": "expected 2 cells and found 1",
    b"5,6,7": "expected 2 cells and found 3",
    b'5,"6': "never closed",
    b"9.06E+17,5": "9.06E\\+17 has lost digits",
    b'5,"9,06E+17"': "lost digits",
    b"5,9007199254740994.0": "lost digits",
    b"5,1.234": "not one user",
    b'5,"12, 13"': "not one user",
    b"5,#NAME?": "spreadsheet's error",
    b"5,caf\xe9": "--encoding",
    b"\0\0\0\0": "damaged",
}


@pytest.mark.usefixtures("_block_size")
@pytest.mark.parametrize("line", BAD_LINES)
def test_a_bad_line_is_an_error_with_its_number(tmp_path, line):
    head = b'Title\nfollower,followee\n\n1,"2\n"\n,\n' + b"1,2\n" * 60
    path = saved(tmp_path, "f.csv", head + line + b'\n"3",4\n' * 40)
    with pytest.raises(InputError, match=f"f.csv, line 67: .*{BAD_LINES[line]}"):
        read(follows_input(path))


@pytest.mark.usefixtures("_block_size")
@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ('{"follower": 1, "followee": 9.06e17}', "lost digits"),
        ('{"follower": 1, "followee": "9.06E+17"}', "lost digits"),
        ('{"follower": [2, 3], "followee": 1}', "not one user"),
        ('{"follower": 1, "followee": [2, 3, 9.06e17]}', "lost digits"),
        ('{"follower": 1, "follo', "cut short"),
        ("5", "expected a JSON object"),
    ],
)
def test_a_bad_json_line_is_an_error_with_its_number(tmp_path, line, cause):
    path = saved(tmp_path, "f.jsonl", '{"follower": 1, "followee": "2"}\n\n' * 9 + line)
    with pytest.raises(InputError, match=f"line 19: .*{cause}"):
        read(follows_input(path))


def test_json_numbers_stay_exact(tmp_path):
    lines = f'{{"from": {LONG}, "to": 18446744073709551615}}\n{{"from": "a", "to": 2.0}}'
    assert read(follows_input(saved(tmp_path, "f.jsonl", lines))) == {
        "follows": [(LONG, "18446744073709551615"), ("a", "2")]
    }


def test_ids_that_a_spreadsheet_rounded_to_zeros_are_refused(tmp_path):
    rounded = "".join(f"1,90600000000012{n}000\n" for n in range(3))
    with pytest.raises(InputError, match=r"line 2: .*rounded"):
        read(follows_input(saved(tmp_path, "f.csv", "from,to\n" + rounded)))
    by_chance = saved(tmp_path, "f.csv", f"from,to\n{rounded}1,{LONG}\n")
    assert len(read(follows_input(by_chance))["follows"]) == 4


def test_spreadsheet_numbers_are_ids_up_to_15_digits(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["Notes on the study"])
    sheet = book.create_sheet("Edges")
    for row in (["from", "to"], [12, 999_999_999_999_999]):
        sheet.append(row)
    book.save(path := tmp_path / "f.xlsx")
    assert read(follows_input(path)) == {"follows": [("12", "9" * 15)]}
    sheet.append([12, 10**15 + 1])
    book.save(path)
    with pytest.raises(InputError, match=r"sheet 'Edges', row 3: .*lost digits"):
        read(follows_input(path))
    book.copy_worksheet(sheet)
    book.save(path)
    with pytest.raises(InputError, match="could each be the table"):
        read(follows_input(path))


def test_a_merged_cell_belongs_to_each_of_its_rows(tmp_path):
    book = openpyxl.Workbook()
    for row in (["from", "to"], [1, 2], [None, 3]):
        book.active.append(row)
    book.active.merge_cells("A2:A3")
    book.save(path := tmp_path / "f.xlsx")
    assert read(follows_input(path)) == {"follows": [("1", "2"), ("1", "3")]}


def test_frames_of_any_types():
    frame = pd.DataFrame({"follower": [int(LONG), 2], "followee": [12.0, None]})
    expected = {"follows": [(LONG, "12")], "members": [("2",)]}
    for variant in (
        frame,
        frame.astype(object),
        frame.convert_dtypes(),
        frame.set_index("follower"),
    ):
        assert read(follows_input(variant)) == expected
    for damaged in (
        frame.astype(float),
        pd.DataFrame({"from": [2**24 + 1], "to": [1]}, dtype="f4"),
    ):
        with pytest.raises(InputError, match=r"position 0: .*lost digits"):
            read(follows_input(damaged))


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16"])
def test_another_encoding_must_be_named(tmp_path, encoding):
    path = saved(tmp_path, "f.csv", "from,to\nzoë,1\n".encode(encoding))
    with pytest.raises(InputError, match=r"line \d: .*--encoding"):
        read(follows_input(path))
    assert read(follows_input(path, encoding=encoding)) == {"follows": [("zoë", "1")]}


def test_two_columns_of_one_name_are_refused(tmp_path):
    with pytest.raises(InputError, match="two columns are called 'to'"):
        read(follows_input(saved(tmp_path, "f.csv", "from,to,To\n1,2,3\n")))


def test_titles_flags_and_missing_values(tmp_path):
    columns = [
        Column("page", ("article",), "page"),
        Column("category", holds="category"),
        Column("hidden", holds="flag", optional=True),
        Column("note", optional=True),
    ]
    path = saved(
        tmp_path,
        "t.tsv",
        'Article\tCategory name\tHidden\n"Weird Al" Yankovic\tCategory:american_singers\tYes\n'
        "https://en.wikipedia.org/wiki/NaN\tnull\t\n'+44\tBands\t0\nAlone\t\t\n",
    )
    skipped = Counter()
    assert [
        tuple(r.values()) for b in read_table(path, columns, skipped) for r in b.to_pylist()
    ] == [
        ('"Weird Al" Yankovic', "American singers", True, None),
        ("NaN", "Null", None, None),
        ("+44", "Bands", False, None),
    ]
    assert skipped == {"no category": 1}
    with pytest.raises(InputError, match="line 5: this row has no category"):
        read_frame(path, columns)
    assert list(read_frame(saved(tmp_path, "t.csv", "page,category"), columns)) == [
        column.name for column in columns
    ]


PIECES = [*"aAß_ :é\u0301\xa0\u200eǆ–ї漢\n1", "%41", "Category:", "https://en.wikipedia.org/wiki/"]


@given(st.lists(st.lists(st.sampled_from(PIECES), max_size=5).map("".join), max_size=40))
def test_the_vectorised_titles_are_those_of_the_store(texts):
    array = pa.array(texts, pa.string())
    assert cells.page_titles(array).to_pylist() == [page_title(t) or None for t in texts]
    assert cells.category_titles(array).to_pylist() == [category_title(t) or None for t in texts]


@given(
    rows=st.lists(st.tuples(*[st.text('ab ,;\t"\né', max_size=8)] * 2), max_size=30),
    separator=st.sampled_from(",;\t"),
    size=st.sampled_from([9, 40, 1 << 22]),
)
def test_whatever_the_csv_module_writes_comes_back(tmp_path_factory, rows, separator, size):
    rows = [(str(number), *row) for number, row in enumerate(rows)]
    csv.writer(text := io.StringIO(), delimiter=separator).writerows([("n", "x", "y"), *rows])
    path = saved(tmp_path_factory.getbasetemp(), "written.csv", text.getvalue())
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(delimited, "BLOCK_CHARACTERS", size)
        frame = read_frame(path, [Column(name, may_be_empty=True) for name in "nxy"])
    assert frame.fillna("").to_numpy().tolist() == [[cell.strip() for cell in row] for row in rows]
