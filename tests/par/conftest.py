import pytest

from tests.world import sign_in_guest


@pytest.fixture
def ana(world):
    return world.player("Ana")


@pytest.fixture
def reader(client, ana):
    return sign_in_guest(client, ana)
