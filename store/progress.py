"""How long work tells what it is doing. Scripts get log records; the command installs a display."""

import logging
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager

Advance = Callable[[int], None]

_log = logging.getLogger("twixonomy")


class Reporter:
    """Writes progress to the `twixonomy` logger."""

    def note(self, text: str) -> None:
        _log.info("%s", text)

    @contextmanager
    def task(self, description: str, total: int | None) -> Iterator[Advance]:
        _log.info("%s", description)
        yield lambda _: None


_reporters = [Reporter()]


@contextmanager
def reporting_to(reporter: Reporter) -> Iterator[None]:
    _reporters.append(reporter)
    try:
        yield
    finally:
        _reporters.pop()


def note(text: str) -> None:
    """Say something that is not a result."""
    _reporters[-1].note(text)


def task(description: str, total: int | None = None) -> AbstractContextManager[Advance]:
    """Show a piece of work while it runs: `with task("Writing", total=n) as advance: ...`."""
    return _reporters[-1].task(description, total)
