"""The same code on a real Dask scheduler, with two worker processes on loopback."""

import socket
from contextlib import contextmanager

import pandas as pd
import psutil
import pytest
from populations import population

from twixonomy.analysis import workers
from twixonomy.analysis.experiments.levels import homophily
from twixonomy.analysis.semantics import scoring
from twixonomy.store import ServiceError, progress

distributed = pytest.importorskip("distributed")


class Saboteur(progress.Reporter):
    """Kills a worker when the first result comes in."""

    def __init__(self, worker):
        self.worker, self.killed = worker, False

    @contextmanager
    def task(self, description, total):
        def advance(_):
            if not self.killed:
                self.worker.kill()
                self.killed = True

        yield advance


def test_results_are_the_same_on_dask_even_if_a_worker_is_killed(monkeypatch):
    monkeypatch.setattr(scoring, "BATCH_USERS", 30)
    arguments = population(0, 0.2, communities=10).arguments()
    on_threads = homophily(*arguments, 3, draws=39, seed=5)
    with distributed.LocalCluster(
        n_workers=2,
        threads_per_worker=1,
        host="127.0.0.1",
        dashboard_address=None,
        scheduler_kwargs={"dashboard_address": "127.0.0.1:0"},
    ) as cluster:
        saboteur = Saboteur(psutil.Process(cluster.workers[0].pid))
        with progress.reporting_to(saboteur):
            on_dask = homophily(
                *arguments, 3, draws=39, seed=5, scheduler=cluster.scheduler_address
            )
        assert cluster.scheduler.n_tasks > 2 * 39
    assert saboteur.killed
    pd.testing.assert_frame_equal(on_dask, on_threads, check_exact=True)


def test_a_scheduler_that_does_not_answer_is_a_clear_error(monkeypatch):
    monkeypatch.setattr(workers, "_CONNECT_SECONDS", 0.2)
    with socket.socket() as ours:
        ours.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{ours.getsockname()[1]}"
        with pytest.raises(ServiceError, match="No Dask scheduler answers"):
            homophily(*population(0).arguments(), scheduler=address)
