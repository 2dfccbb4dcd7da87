import pytest

from tests.cluster.harness import Cluster


@pytest.fixture(scope="package")
def running_cluster(tmp_path_factory):
    with Cluster(tmp_path_factory.mktemp("cluster"), webs=4) as cluster:
        yield cluster


@pytest.fixture
def cluster(running_cluster):
    """One cluster for all the tests, with four web processes and bots that do not pause."""
    running_cluster.wait_until_healthy()
    return running_cluster
