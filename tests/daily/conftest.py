import pytest
from django.contrib.auth.models import User

from lobby.daily import days


@pytest.fixture(autouse=True)
def short_days(monkeypatch):
    """Two deals a day, and a `master` that does not think."""
    monkeypatch.setattr(days, "DEALS", 2)
    monkeypatch.setattr("games.bots.master.choose", lambda view, *_: view.legal[-1])


@pytest.fixture
def ana(world):
    return world.player("Ana")


@pytest.fixture
def rui(world):
    """An account."""
    return world.player("Rui", User.objects.create_user("Rui"))
