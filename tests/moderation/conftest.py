import pytest

from lobby.moderation.log import Grounds
from tests.moderation.staff import client_of, make_moderator


@pytest.fixture
def moderator(world):
    return make_moderator()


@pytest.fixture
def desk(moderator):
    """The moderator's browser."""
    return client_of(moderator)


@pytest.fixture
def because(moderator):
    return lambda reason="Rude", case=None: Grounds(moderator, reason, case)
