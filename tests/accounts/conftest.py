import pytest

from lobby.accounts import naming

PASSWORD = "sete de copas"


@pytest.fixture
def account(world):
    """João, whose password is `account.password`."""
    player = naming.sign_up(None, "João", PASSWORD, "joao@example.org").player
    player.password = PASSWORD
    return player


@pytest.fixture
def sign_in(client, account):
    def post(name="João", password=PASSWORD, **meta):
        return client.post("/account/login/", {"username": name, "password": password}, **meta)

    return post
