"""Runs independent tasks on this machine's threads, or on a Dask cluster."""

import os
import warnings
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any, TypeVar

from twixonomy.store.errors import InputError, ServiceError

Shared = TypeVar("Shared")
Task = TypeVar("Task")
Result = TypeVar("Result")

_CONNECT_SECONDS = 10
_WORKER_SECONDS = 60


def run_tasks(
    work: Callable[[Shared, Task], Result],
    shared: Shared,
    tasks: Sequence[Task],
    scheduler: str | None = None,
) -> Iterator[Result]:
    """`work(shared, task)` for each task, in order. `scheduler` is a Dask scheduler's address."""
    if scheduler is None or not tasks:
        return _on_threads(work, shared, tasks)
    return _on_dask(work, shared, tasks, scheduler)


def _on_threads(
    work: Callable[[Shared, Task], Result], shared: Shared, tasks: Sequence[Task]
) -> Iterator[Result]:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    pool = ThreadPoolExecutor(cores)
    running: deque[Future[Result]] = deque()
    try:
        for task in tasks:
            running.append(pool.submit(work, shared, task))
            if len(running) > 2 * (cores or 1):  # results that wait for their turn take memory
                yield running.popleft().result()
        while running:
            yield running.popleft().result()
    finally:
        pool.shutdown(cancel_futures=True)


def _on_dask(
    work: Callable[[Shared, Task], Result], shared: Shared, tasks: Sequence[Task], scheduler: str
) -> Iterator[Result]:
    try:
        import distributed
    except ImportError as error:
        raise InputError("A scheduler needs Dask: pip install 'dask[distributed]'.") from error

    try:
        client = distributed.Client(scheduler, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise ServiceError(
            f"No Dask scheduler answers at {scheduler}. Start one with `dask scheduler`, and give "
            "its address as tcp://HOST:PORT."
        ) from error
    with client:
        try:
            client.wait_for_workers(1, timeout=_WORKER_SECONDS)
            with warnings.catch_warnings():
                # Scattered data dies with its workers. Data in a task stays with the scheduler.
                warnings.filterwarnings("ignore", "Sending large graph")
                held = client.submit(_Sealed(shared), pure=False)
                running = deque(
                    client.submit(_Sealed(task, work), held, pure=False) for task in tasks
                )
            while running:
                yield running.popleft().result()
        except (OSError, distributed.KilledWorker, distributed.CancelledError) as error:
            raise ServiceError(
                f"The Dask cluster at {scheduler} did not finish: {error}. Check that it has "
                "workers, with this release of twixonomy and enough memory."
            ) from error


class _Sealed:
    """A call that carries its own data, which Dask would otherwise take apart and rebuild."""

    def __init__(self, value: Any, work: Callable[[Any, Any], Any] | None = None) -> None:
        self._value, self._work = value, work

    def __call__(self, shared: Any = None) -> Any:
        return self._value if self._work is None else self._work(shared, self._value)
