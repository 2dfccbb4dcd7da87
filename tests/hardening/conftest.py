from itertools import count

import pytest

from tests.clients import Visitor
from tests.servers import Server

_addresses = (f"10.0.{number // 250}.{number % 250 + 1}" for number in count())


@pytest.fixture(scope="package")
def proxied_server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("proxied"), SUECA_TRUSTED_PROXIES="127.0.0.1") as running:
        yield running


@pytest.fixture
def site(proxied_server):
    """A server that takes the test for its proxy, and must log no error."""
    earlier = len(proxied_server.log)
    yield proxied_server
    log = proxied_server.log[earlier:]
    assert "Traceback" not in log, log[log.index("Traceback") :][:4000]
    assert " ERROR " not in log


@pytest.fixture
def visitor(site):
    """Makes a browser at an address of its own, unless it is given one, so that no test uses up another's limits."""
    return lambda address=None: Visitor(site.url, **{"X-Forwarded-For": address or next(_addresses)})
