"""What a SQL dump says about itself before its first row."""

import re
from pathlib import Path
from typing import NamedTuple

import pyarrow as pa

from twixonomy.loader.files import open_bytes
from twixonomy.store import InputError

_HEAD = 1 << 16
_CREATE = re.compile(rb"CREATE TABLE (?:IF NOT EXISTS )?`?(\w+)`? ?\((.*?)\)[^();]*;", re.DOTALL)
_COLUMN = re.compile(rb"(?:^|,)\s*`(\w+)` (\w+)")
_DATABASE = re.compile(rb"^-- Host: .*Database: (\w+)", re.MULTILINE)


class Header(NamedTuple):
    """A dump's one table."""

    table: str
    schema: pa.Schema
    database: str | None
    opening: bytes  # all up to the end of CREATE TABLE


def read_header(path: Path) -> Header:
    """The table that the file's CREATE TABLE describes."""
    with open_bytes(path) as stream:
        head = stream.read(_HEAD)
    create = _CREATE.search(head)
    columns = _COLUMN.findall(create[2]) if create else []
    if not create or not columns or b"\nINSERT INTO" in head[: create.start()]:
        raise InputError(
            f"{path} does not open with a whole CREATE TABLE, so its columns are unknown. "
            "Give the dump as Wikimedia or mysqldump wrote it."
        )
    database = _DATABASE.search(head, 0, create.start())
    return Header(
        table=create[1].decode(),
        schema=pa.schema((name.decode(), _arrow_type(name, sql.lower())) for name, sql in columns),
        database=database[1].decode() if database else None,
        opening=head[: create.end()],
    )


def _arrow_type(name: bytes, sql_type: bytes) -> pa.DataType:
    if sql_type.endswith((b"int", b"integer")):
        return pa.int64()
    if sql_type in (b"float", b"double", b"decimal"):
        return pa.float64()
    # MediaWiki declares all its text as binary, but only these really hold arbitrary bytes.
    return pa.binary() if sql_type.endswith(b"blob") or b"sortkey" in name else pa.string()
