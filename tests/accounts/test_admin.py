"""The admin's pages for users take the names that signing up takes."""

import pytest
from django.contrib.auth.models import User

from lobby.accounts import naming
from tests.moderation.staff import PASSWORD, client_of


@pytest.fixture
def chief(world):
    return client_of(User.objects.create_superuser("chief"))


def save(chief, user, **changes):
    path = f"/admin/auth/user/{user.pk}/change/"
    shown = {field.html_name: field.value() for field in chief.get(path).context["adminform"].form}
    fields = {"username": shown["username"], "is_active": "on", "date_joined_0": "2030-01-01", "date_joined_1": "12:00"}
    return chief.post(path, fields | changes)


@pytest.mark.parametrize("name", ["Maria João", "D'Ávila 🃏"])
def test_any_account_can_be_made_a_moderator(chief, name):
    user = naming.sign_up(None, name, PASSWORD, "")

    assert save(chief, user, is_staff="on").status_code == 302
    assert User.objects.get(username=name).is_staff


def test_a_new_name_follows_the_sites_rules_and_shows_at_the_table(chief, account):
    naming.sign_up(None, "Eva Maria", PASSWORD, "")

    assert "That name is taken" in save(chief, account.user, username="eva maría").text
    save(chief, account.user, username="João Pedro")
    account.refresh_from_db()
    assert account.name == account.user.username == "João Pedro"


def test_a_user_can_be_added(chief):
    fields = {"username": "Zé Tó", "usable_password": "true", "password1": PASSWORD, "password2": PASSWORD}

    assert chief.post("/admin/auth/user/add/", fields).status_code == 302
    assert User.objects.get(username="Zé Tó").check_password(PASSWORD)
