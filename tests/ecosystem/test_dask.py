"""`executor=` on a real Dask cluster of two worker processes, on loopback."""

import os

import dask
import pytest
from distributed import Client, KilledWorker, LocalCluster

from knnref import InputError, KNeighborsClassifier, KNeighborsRegressor

from ..core.test_parallel import FATAL, NEW, X, Y, answers, fatal, process_id


@pytest.fixture(scope="module")
def client():
    options = {"host": "127.0.0.1", "dashboard_address": None, "threads_per_worker": 1}
    with (
        dask.config.set({"distributed.scheduler.allowed-failures": 0}),
        LocalCluster(n_workers=2, **options) as cluster,
        Client(cluster) as client,
    ):
        yield client


@pytest.mark.parametrize("estimator", [KNeighborsClassifier, KNeighborsRegressor])
def test_the_cluster_gives_the_same_answers(client, estimator):
    model = estimator(4, weights="distance").fit(X, Y)
    assert answers(model, NEW, executor=client.get_executor()) == answers(model, NEW)


def test_the_work_is_done_by_the_workers(client):
    model = KNeighborsClassifier(1, metric=process_id, n_jobs=2).fit(X, Y)
    distances, _ = model.kneighbors(NEW[:10], executor=client.get_executor())
    assert {pid for (pid,) in distances} <= set(client.run(os.getpid).values()) - {os.getpid()}


def test_an_error_names_its_row(client):
    model = KNeighborsClassifier(metric="gower", n_jobs=2).fit(X, Y)
    with pytest.raises(InputError, match=r"^row 8: no row can vote"):
        model.predict([*NEW[:8], (None, None)], executor=client.get_executor())


def test_a_worker_that_dies_is_an_error(client):
    model = KNeighborsClassifier(metric=fatal).fit(X, Y)
    with pytest.raises(KilledWorker):
        model.predict([FATAL], executor=client.get_executor())
    client.wait_for_workers(2, timeout=60)
    assert model.predict(NEW[:4], executor=client.get_executor()) == model.predict(NEW[:4])
