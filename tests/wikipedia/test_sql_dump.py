import gzip

import pyarrow as pa
import pytest
from hypothesis import given
from hypothesis import strategies as st
from mediawiki import sql

from twixonomy.loader.wikipedia import sql_dump
from twixonomy.loader.wikipedia.sql_dump import read_sql_dump
from twixonomy.store import InputError

COLUMNS = "id int, title varbinary(255), sortkey varbinary(230), random double"
ROWS = [(1, "A),(b", b"\xff\\", 0.5), (-2, "O'Neil", None, 1e-07), (None, "", b"'", None)]
DUMP = sql("t", COLUMNS, ROWS)


@pytest.fixture(scope="module")
def parse(tmp_path_factory):
    path = tmp_path_factory.mktemp("sql") / "t.sql"

    def run(content, block=sql_dump.BLOCK, columns=None):
        path.write_bytes(content)
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(sql_dump, "BLOCK", block)
            batches = list(read_sql_dump(path, columns))
        return [tuple(row.values()) for batch in batches for row in batch.to_pylist()]

    return run


tricky = st.text("'\\\"),(;\n\r\0\x1a Né") | st.text()
cells = (
    st.integers(-(10**17), 10**17),
    tricky,
    st.binary(),
    st.floats(allow_nan=False, allow_infinity=False),
)


@given(
    rows=st.lists(st.tuples(*(st.none() | cell for cell in cells)), max_size=6),
    between=st.sampled_from([b",", b",\n", b",\r\n  "]),
    block=st.sampled_from([3, 17, 64, 4096]),
)
def test_any_rows_come_back_whatever_the_layout(parse, rows, between, block):
    assert parse(sql("t", COLUMNS, rows, between), block) == rows


def test_blocks_may_end_anywhere(parse):
    twice = DUMP.replace(
        b"-- Dump", DUMP[DUMP.index(b"INSERT") : DUMP.index(b"-- Dump")] + b"-- Dump"
    )
    for block in range(1, 90):
        assert parse(twice, block) == ROWS * 2


def test_only_the_named_columns_are_read(parse):
    assert parse(DUMP, columns=["random", "id"]) == [(row[3], row[0]) for row in ROWS]
    with pytest.raises(InputError, match=r"no column cl_to\. It has id, title"):
        parse(DUMP, columns=["cl_to"])


def test_mysql_8_and_hand_written_spellings(parse):
    insert = (
        b"INSERT INTO `t` (`id`, `title`, `sortkey`, `random`) VALUES (1, 'it''s', _binary 'k', 2);"
    )
    content = sql("t", COLUMNS, []) + insert
    assert parse(content) == parse(content, 5) == [(1, "it's", b"k", 2.0)]


def test_a_title_cut_inside_a_character_does_not_stop_the_file(parse):
    rows = parse(sql("t", "title varbinary(255)", [(b"Caf\xc3",), ("é",), ("",), (None,)]))
    assert rows == [("Caf\ufffd",), ("é",), ("",), (None,)]


def test_a_file_cut_anywhere_is_an_error(parse):
    for length in range(DUMP.index(b" on 2026")):
        with pytest.raises(InputError, match=r"cut short|whole CREATE TABLE"):
            parse(DUMP[:length])
    with pytest.raises(InputError, match="cut short"):
        parse(gzip.compress(DUMP)[:-9])


@pytest.mark.parametrize(
    ("right", "wrong", "place"),
    [
        (b"(-2,", b"(", "row 2"),
        (b"(-2,", b"(-2,3,", "row 2"),
        (b"(-2,", b"('2',", "row 2"),
        (b"(-2,", b"(2x,", "row 2"),
        (b"(-2,", b"(,", "row 2"),
        (b"(-2,", b"(99999999999999999999,", "row 2"),
        (b"O\\'Neil", b"O'Neil", "row 2"),
        (b"0.5),", b"0.5)", "row 1"),
        (b"0.5", b"0.5.5", "malformed"),
        (b"INSERT INTO `t`", b"INSERT INTO `other`", "after row 0"),
        (b"`t` VALUES", b"`t` (`title`,`id`,`sortkey`,`random`) VALUES", "after row 0"),
        (b"INSERT INTO `t` VALUES ", b"", "after row 0"),
        (b"-- Dump", b"<html>\n-- Dump", "after row 3"),
    ],
)
def test_malformed_files_are_errors_that_name_the_place(parse, right, wrong, place):
    with pytest.raises(InputError, match=rf"t\.sql.*{place}"):
        parse(DUMP.replace(right, wrong))


def test_an_unclosed_quote_is_refused_without_reading_on(parse, monkeypatch):
    monkeypatch.setattr(sql_dump, "LONGEST_ROW", 100)
    with pytest.raises(InputError, match="row 1: "):
        parse(sql("t", COLUMNS, []) + b"INSERT INTO `t` VALUES (1,'" + b"x" * 1000, 50)


@pytest.mark.parametrize(
    ("name", "count", "column", "last"),
    [
        ("aawiki-20260101-categorylinks.sql.gz", 156, "cl_target_id", 347),
        ("mtwiki-20160111-page.sql.gz", 14_661, "page_content_model", "wikitext"),
        ("mtwiki-20160111-redirect.sql.gz", 2_667, "rd_title", "Università_Amerikana_ta'_Malta"),
        ("simplewiki-2023-category.sql.gz", 66_549, "cat_id", 1595346),
        ("rmwiki-20240301-page.sql.gz", 7, "page_random", 0.30711200806),
        ("rmwiki-20240301-page_props.sql.gz", 6, "pp_sortkey", -10.0),
        ("itwikibooks-20240301-linktarget.sql.gz", 2, "lt_id", 375),
        ("localdump-categorylinks.sql", 6, "cl_sortkey", b"This is hidden"),
    ],
)
def test_real_dumps(data, name, count, column, last):
    table = pa.Table.from_batches(read_sql_dump(data / "formats" / "mediawiki-sql" / name))
    table.validate(full=True)
    assert (len(table), table[column][-1].as_py()) == (count, last)


def test_a_real_dump_with_no_rows(data):
    assert not list(
        read_sql_dump(data / "formats/mediawiki-sql/loginwiki-20240501-page_props.sql.gz")
    )
