"""Working space on disk, for joins and sorts that outgrow memory."""

import shutil
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

import duckdb
from filelock import FileLock, Timeout

from twixonomy.store import TwixonomyError, folders


@contextmanager
def scratch_folder() -> Iterator[Path]:
    """An empty folder, deleted afterwards. What a killed run left behind goes first."""
    parent = folders.home() / "scratch"  # the system's temporary folder is often in memory
    parent.mkdir(parents=True, exist_ok=True)
    with ExitStack() as held:
        with FileLock(parent / "lock"):
            for owner in parent.glob("*/owner"):
                with suppress(Timeout, FileNotFoundError), FileLock(owner, timeout=0):
                    shutil.rmtree(owner.parent, ignore_errors=True)
            folder = Path(tempfile.mkdtemp(dir=parent))
            held.callback(shutil.rmtree, folder, ignore_errors=True)
            held.enter_context(FileLock(folder / "owner"))
        yield folder


@contextmanager
def duckdb_connection(megabytes: int = 600) -> Iterator[duckdb.DuckDBPyConnection]:
    """A DuckDB that spills to a scratch folder beyond `megabytes`."""
    with scratch_folder() as folder, duckdb.connect() as sql:
        threads = sql.execute("SELECT current_setting('threads')").fetchall()[0][0]
        sql.execute("SET temp_directory = ?", [str(folder / "spill")])
        sql.execute(f"SET memory_limit = '{megabytes}MB'")
        sql.execute(f"SET threads = {min(threads, megabytes // 150)}")  # each needs its own buffers
        sql.execute("SET preserve_insertion_order = false; SET enable_progress_bar = false")
        try:
            yield sql
        except (duckdb.OutOfMemoryException, duckdb.IOException) as error:
            raise TwixonomyError(
                f"The working space in {folder.parent} ran out: {error}. Free some disk, or set "
                "TWIXONOMY_HOME to a larger one."
            ) from error
