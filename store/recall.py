"""Keeps the arrays pulled from a managed database on disk, until anyone writes to it.

They lie in a folder named after the last committed transaction, so a write from any source, a
user's own Cypher too, puts them out of reach. They are deleted with the study's data.
"""

import hashlib
import shutil
import uuid
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, TypeVar, cast

import numpy as np
import pandas as pd
import pyarrow as pa
from numpy.typing import NDArray

from twixonomy.store.connection import Database

Columns = TypeVar("Columns", bound=tuple["NDArray[Any] | pd.Index[str]", ...])


def recalled(
    db: Database, name: str, pull: Callable[[], Columns], *given: NDArray[np.int64]
) -> Columns:
    """What `pull` gives: arrays of numbers, and indexes of text.

    `given` holds what it starts from, besides the database. Files outlive releases, so `name` must
    change whenever the meaning of the columns does.
    """
    if (folder := _folder(db)) is None:
        return pull()
    path = folder / f"{name}-{_digest(given)}"
    with suppress(OSError, pa.ArrowInvalid), pa.OSFile(str(path)) as file:
        return cast(Columns, tuple(map(_column, pa.ipc.open_file(file).read_all().columns)))
    columns = pull()
    with suppress(OSError):  # a full disk costs only time
        for old in set(folder.parent.glob("*")) - {folder}:
            shutil.rmtree(old)
        folder.mkdir(parents=True, exist_ok=True)
        _save(columns, path)
    return columns


@contextmanager
def keeping(db: Database) -> Iterator[None]:
    """For a write that changes nothing that is recalled."""
    before = _folder(db)
    yield
    if before and (after := _folder(db)):
        with suppress(OSError):
            before.rename(after)


def _folder(db: Database) -> Path | None:
    if db.server is None:
        return None
    # A bookmark names the last commit. Community Edition leaves `lastCommittedTxn` empty.
    with db.session() as session:
        session.execute_read(lambda tx: tx.run("MATCH (s:Study) RETURN 1").consume())
        bookmarks = sorted(session.last_bookmarks().raw_values)
    return db.server.folder / "data" / "recalled" / _digest(map(str.encode, bookmarks))


def _digest(parts: Iterable[Any]) -> str:
    return hashlib.sha256(b"".join(parts)).hexdigest()[:32]


def _save(columns: tuple[Any, ...], path: Path) -> None:
    """As one row of lists, since the columns differ in length."""
    arrays = (pa.table({"": column})[0].combine_chunks() for column in columns)
    lists = [pa.LargeListArray.from_arrays([0, len(array)], array) for array in arrays]
    row, draft = pa.table(lists, [""] * len(lists)), path.with_name(uuid.uuid4().hex)
    try:
        with pa.ipc.new_file(str(draft), row.schema) as writer:
            writer.write(row)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def _column(row: pa.ChunkedArray) -> Any:
    values = row.chunk(0).values
    return pd.Index(values, dtype="str") if values.type == pa.large_string() else np.array(values)
