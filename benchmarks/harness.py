"""What all benchmarks share: a scratch home, clocks, peak memory and the table of results."""

import argparse
import os
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Generic, NamedTuple, TypeVar

import psutil

from twixonomy.store import ManagedServer

Result = TypeVar("Result")


class Timed(NamedTuple, Generic[Result]):
    seconds: float
    python_mb: int  # peak resident memory of the Python process that did the work
    total_mb: int  # the same, with Neo4j and its importer
    result: Result


def arguments(description: str | None) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("--scale", type=float, default=1.0, help="1 is the documented size")
    return parser


@contextmanager
def scratch_home() -> Iterator[Path]:
    """An empty folder, with a `TWIXONOMY_HOME` inside. Its servers end with it."""
    for name in [name for name in os.environ if name.startswith("NEO4J_")]:
        del os.environ[name]
    with tempfile.TemporaryDirectory(prefix="twixonomy-bench-") as folder:
        os.environ["TWIXONOMY_HOME"] = str(Path(folder, "home"))
        try:
            yield Path(folder)
        finally:
            for server in ManagedServer.all():
                server.reset()


def timed(work: Callable[[], Result], repeats: int = 1) -> Timed[Result]:
    """The fastest of `repeats` calls."""
    runs = (_watch(work, psutil.Process()) for _ in range(repeats))
    return min(runs, key=lambda run: run.seconds)


def command(*words: object) -> Timed[str]:
    """Time `twixonomy WORDS` in a process of its own. The result is its standard output."""
    program = Path(sys.executable).with_name("twixonomy")
    started = time.perf_counter()
    process = psutil.Popen(
        [program, *map(str, words)], stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True
    )
    run = _watch(process.communicate, process)
    seconds = time.perf_counter() - started
    output, errors = run.result
    if process.returncode:
        raise RuntimeError(f"twixonomy {' '.join(map(str, words))} failed:\n{errors}")
    return Timed(seconds, run.python_mb, run.total_mb, output)


def show(work: str, ours: Timed[object], peer: Timed[object] | None = None, name: str = "") -> None:
    """Print one line: our time and memory and, with a peer, its time and the ratio."""
    line = f"{work:<58}{ours.seconds:9.3f} s {ours.python_mb:6} MB"
    if ours.total_mb > ours.python_mb:
        line += f" ({ours.total_mb} with Neo4j)"
    if peer:
        line += f" | {name} {peer.seconds:.3f} s | {peer.seconds / ours.seconds:.2f}x"
    print(line, flush=True)


def _watch(work: Callable[[], Result], python: psutil.Process) -> Timed[Result]:
    peaks, done = [0, 0], threading.Event()

    def sample() -> None:
        with suppress(psutil.Error):
            own = python.memory_info().rss
            peaks[0] = max(peaks[0], own)
            peaks[1] = max(peaks[1], own + sum(java.memory_info().rss for java in _our_javas()))

    def keep_sampling() -> None:
        while not done.wait(0.2):
            sample()

    sampler = threading.Thread(target=keep_sampling)
    sampler.start()
    started = time.perf_counter()
    try:
        result = work()
        seconds = time.perf_counter() - started
    finally:
        done.set()
        sampler.join()
    sample()
    return Timed(seconds, peaks[0] // 10**6, peaks[1] // 10**6, result)


def _our_javas() -> Iterator[psutil.Process]:
    home = os.environ.get("TWIXONOMY_HOME")
    for process in psutil.process_iter():
        with suppress(psutil.Error):
            if home and process.name() == "java" and home in " ".join(process.cmdline()):
                yield process
