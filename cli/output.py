"""Prints results to standard output, and progress to standard error."""

from __future__ import annotations

import json
import math
import re
import sys
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

from rich import progress as bars
from rich.console import Console
from rich.table import Table
from rich.text import Text

from twixonomy.store.progress import Advance, Reporter

if TYPE_CHECKING:
    import pandas as pd

# Names and bios from the data must not steer the terminal.
_CONTROL_CHARACTERS = re.compile(r"[\x00-\x09\x0b-\x1f\x7f-\x9f]")


def printable(text: str) -> str:
    return _CONTROL_CHARACTERS.sub(" ", text)


def show_table(table: pd.DataFrame | Sequence[Mapping[str, Any]], as_json: bool) -> None:
    """Print rows: as a table, or as a JSON list of objects."""
    records: Any = table if isinstance(table, Sequence) else table.to_dict("records")
    if as_json:
        show_json(records)
    elif not records:
        print("No rows.", file=sys.stderr)
    else:
        grid = Table(box=None, pad_edge=False)
        for column in records[0]:
            is_numeric = any(type(row[column]) in (int, float) for row in records)
            grid.add_column(
                Text(printable(str(column))),
                justify="right" if is_numeric else "left",
                overflow="fold",
            )
        for row in records:
            grid.add_row(*(Text(_cell(value)) for value in row.values()))
        _print(grid)


def show_record(record: Mapping[str, Any], as_json: bool) -> None:
    """Print one result: a line for each field, or a JSON object."""
    if as_json:
        show_json(record)
        return
    grid = Table.grid(padding=(0, 2))
    for name, value in record.items():
        grid.add_row(Text(printable(name)), Text(_cell(value)))
    _print(grid)


def show_files(paths: Sequence[object], as_json: bool) -> None:
    """Print the files that a command wrote: one to a line, or `{"files": [...]}`."""
    if as_json:
        show_json({"files": paths})
    else:
        print(printable("\n".join(map(str, paths))))


def show_text(text: str, as_json: bool) -> None:
    """Print a shipped file as it stands, or as `{"text": ...}`."""
    if as_json:
        show_json({"text": text})
    else:
        print(text, end="")


def show_json(value: object) -> None:
    print(json.dumps(_plain(value), indent=2, default=str))


def _print(grid: Table) -> None:
    # A pipe has no width, and wrapped cells would break grep.
    Console(width=None if sys.stdout.isatty() else 100_000).print(grid)


def _plain(value: Any) -> Any:
    """Python's own types for NumPy's, and None for a missing number, which JSON cannot hold."""
    if hasattr(value, "tolist"):
        value = value.tolist()
    if isinstance(value, Mapping):
        return {str(key): _plain(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_plain(item) for item in value]
    return None if isinstance(value, float) and not math.isfinite(value) else value


def _cell(value: Any) -> str:
    match _plain(value):
        case None:
            return ""
        case bool(flag):
            return "yes" if flag else "no"
        case int(count):
            return f"{count:,}"
        case float(number):
            return f"{number:.6g}"
        case list(items):
            return ", ".join(map(_cell, items))
        case other:
            return printable(str(other))


class TerminalReporter(Reporter):
    """Live bars on a terminal; in a log, a line as each piece of work starts."""

    def __init__(self) -> None:
        self._console = Console(stderr=True, soft_wrap=True)
        self._bars = bars.Progress(
            bars.SpinnerColumn(),
            bars.TextColumn("{task.description}", markup=False),
            bars.BarColumn(),
            bars.TaskProgressColumn(),
            bars.TimeElapsedColumn(),
            console=self._console,
            transient=True,
            redirect_stdout=False,
        )

    def note(self, text: str) -> None:
        self._console.print(Text(printable(text)))

    @contextmanager
    def task(self, description: str, total: int | None) -> Iterator[Advance]:
        if not self._console.is_terminal:
            self.note(f"{description}...")
            yield lambda _: None
            return
        started = time.monotonic()
        bar = self._bars.add_task(printable(description), total=total)
        self._bars.start()
        try:
            yield lambda amount: self._bars.advance(bar, amount)
        finally:
            self._bars.remove_task(bar)
            if not self._bars.tasks:
                self._bars.stop()
        if (seconds := time.monotonic() - started) >= 0.5:
            self._console.print(Text(f"{printable(description)}: {seconds:.1f} s", style="dim"))
