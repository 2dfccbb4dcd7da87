from datetime import UTC, datetime

import pytest
import time_machine
from django.utils import translation
from hypothesis import settings

from tests.servers import Server
from tests.world import World

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")
Server.copies_database = True


@pytest.fixture(autouse=True)
def in_english():
    """A request leaves its language active in the thread, where the next test would find it."""
    translation.deactivate()


@pytest.fixture
def world(db):
    """The site without sockets, on a clock that moves only when told to."""
    with time_machine.travel(datetime(2030, 1, 4, 21, 0, tzinfo=UTC), tick=False) as traveller:
        yield World(traveller)


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """One real `serve`, whose bots do not pause."""
    with Server(tmp_path_factory.mktemp("server")) as running:
        yield running
