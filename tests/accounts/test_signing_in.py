import re
from datetime import timedelta

import pytest
from axes.models import AccessAttempt
from django.contrib.auth.models import User
from django.test import Client
from django.utils import timezone
from websockets.exceptions import ConnectionClosed

from games.models import Player, Usage
from games.models.players import FOREVER
from games.players import limits
from games.tables.renaming import rename_guest
from tests.clients import Visitor
from tests.world import refused, sign_in_guest


def sign_up(client, name, password="sete de copas", **fields):
    return client.post("/account/signup/", {"username": name, "password": password, **fields})


def test_signing_up_in_mid_match_keeps_the_player_and_the_seat(world, client):
    ana, rui = world.players(2)
    table = world.matchmade_table(ana, rui, None, None).play_to_turn_of(0)
    assert sign_up(sign_in_guest(client, ana), "Ana Sá", next=f"/t/{table.id}/").url == f"/t/{table.id}/"
    assert User.objects.get().player == ana
    person = table.state.seats[0].person
    assert (person.id, person.name, person.account) == (ana.pk, "Ana Sá", True)


@pytest.mark.parametrize("name", ["Мария", "李小龍", "محمد علي", "D'Ávila <3", "한글"])
def test_an_account_may_be_named_in_any_script(world, client, name):
    sign_up(client, name)
    assert Player.objects.get().name == name
    assert Client().post("/account/login/", {"username": name.upper(), "password": "sete de copas"}).status_code == 302


@pytest.mark.parametrize("name", ["joao", "JOÃO ", "Jоão", "J o ã o", "Admin", "Bot 7", "x" * 21, "\u202e", ""])
def test_a_name_that_is_taken_looks_taken_or_is_no_nickname_is_refused(account, client, name):
    User.objects.create(username="admin")
    assert "username" in sign_up(client, name).context["form"].errors
    assert (User.objects.count(), Player.objects.count()) == (2, 1)


def test_a_weak_password_is_refused_and_the_name_stays_in_the_form(world, client):
    response = sign_up(client, "Ana", "password")
    assert 'value="Ana"' in response.text
    assert not User.objects.exists()


def test_a_guest_cannot_take_an_accounts_name(world, account):
    with refused("bad_name"):
        rename_guest(world.player("Lia"), "joao")


def test_signing_up_sheds_no_sanction(world, client):
    ana, rui = world.players(2)
    Player.objects.filter(pk=ana.pk).update(banned_until=FOREVER)
    Player.objects.filter(pk=rui.pk).update(muted_until=FOREVER)
    assert sign_up(sign_in_guest(client, ana), "Ana").status_code == 403
    assert sign_up(sign_in_guest(client, rui), "Rude words").context["form"].errors
    sign_up(client, "Rui")
    assert User.objects.get().player.is_muted


@pytest.mark.parametrize("path", ["/account/login/", "/account/signup/"])
def test_nobody_is_sent_on_to_another_site(account, client, path):
    fields = {"username": "João" if "login" in path else "Ana", "password": account.password}
    assert client.post(path, {**fields, "next": "https://example.org/"}).url in ("/", "/account/")


def test_wrong_passwords_lock_one_name_at_one_address_for_a_while_however_it_is_spelt(world, sign_in):
    for spelling in ("João", "joao", "JOÃO", "jo ão") * 2:
        sign_in(spelling, "wrong")
    assert sign_in().status_code == 429
    assert sign_in("Someone else", "wrong").status_code == 200
    world.wait(minutes=16)
    assert sign_in().status_code == 302


def test_a_lockout_elsewhere_does_not_keep_the_owner_out(sign_in):
    for _ in range(9):
        sign_in(password="wrong", REMOTE_ADDR="192.0.2.7")
    assert sign_in().status_code == 302


def test_a_failed_attempt_stores_no_address_or_password_and_is_soon_cleared(world, sign_in):
    sign_in(password="nearly right", REMOTE_ADDR="192.0.2.7")
    assert not re.search("192.0.2.7|nearly", str(AccessAttempt.objects.values().get()))
    world.wait(minutes=16)
    world.run("sign-in attempts")
    assert not AccessAttempt.objects.exists()


def test_one_address_gets_only_so_many_sign_ups_and_sign_ins(client, sign_in):
    for limit in (limits.Limit.SIGN_UPS, limits.Limit.SIGN_INS):
        key = f"{limit.label}:{limits.address_key('127.0.0.1')}"
        Usage.objects.create(key=key, spent=limit.count, resets_at=timezone.now() + timedelta(minutes=1))
    assert sign_up(client, "Ana").status_code == sign_in().status_code == 429


def test_an_account_changes_its_name_and_signs_in_with_the_new_one(world, client, sign_in):
    sign_up(Client(), "Ana")
    sign_in()
    assert client.post("/account/", {"name": "ana"}).context["form"].errors
    client.post("/account/", {"name": "Joca"})
    client.post("/account/logout/")
    assert (sign_in().status_code, sign_in("joca").status_code) == (200, 302)


def test_changing_the_password_signs_other_browsers_out(account, client, sign_in):
    other = Client()
    other.force_login(account.user, "django.contrib.auth.backends.ModelBackend")
    sign_in()
    fields = {"old_password": account.password, "new_password1": "ás de paus!", "new_password2": "ás de paus!"}
    assert client.post("/account/password/", fields, follow=True).context["player"] == account
    assert other.get("/account/").context["player"] is None


def test_without_mail_no_address_is_asked_for_and_no_reset_is_offered(world, client):
    assert "email" not in client.get("/account/signup/").context["form"].fields
    assert "/account/forgotten/" not in client.get("/account/login/").text
    assert client.get("/account/forgotten/").status_code == 404


def test_a_mailed_link_sets_a_new_password_once_and_lifts_a_lockout(client, sign_in, settings, mailoutbox):
    settings.MAIL_ENABLED, settings.PUBLIC_URL = True, "https://sueca.example"
    for _ in range(9):
        sign_in(password="wrong")
    for email in ("nobody@example.org", "JOAO@example.org"):
        assert client.post("/account/forgotten/", {"email": email}).url == "/account/login/"
    [mail] = mailoutbox
    link = re.search(r"https://sueca\.example(/account/reset/\S+)", mail.body)[1]
    client.post(client.get(link).url, {"new_password1": "ás de paus!", "new_password2": "ás de paus!"})
    assert sign_in(password="ás de paus!").status_code == 302
    assert "has been used" in Client().get(link).text


def test_one_mailbox_cannot_be_flooded(account, client, settings, mailoutbox):
    settings.MAIL_ENABLED = True
    for _ in range(limits.Limit.RESETS.count + 1):
        response = client.post("/account/forgotten/", {"email": "joao@example.org"})
    assert (response.status_code, len(mailoutbox)) == (429, limits.Limit.RESETS.count)


def test_changing_the_e_mail_address_takes_the_password(account, client, sign_in, settings):
    settings.MAIL_ENABLED = True
    sign_in()
    for password, stored in (("wrong", "joao@example.org"), (account.password, "new@example.org")):
        client.post("/account/email/", {"email": "new@example.org", "password": password})
        assert User.objects.get().email == stored


def test_an_open_socket_follows_signing_in_and_loses_its_rights_on_signing_out(server):
    def reconnected(tab):
        with pytest.raises(ConnectionClosed, match="4001"):
            tab.next("never")
        return visitor.socket(path)

    fields = {"username": "Socket Sam", "password": "sete de copas"}
    Visitor(server.url).post("/account/signup/", **fields)
    visitor = Visitor(server.url)
    tab = visitor.play_bots()
    hand = tab.until(lambda view: view["you"]["legal"])["you"]["hand"]
    path = f"/ws/table/{tab.view['table']['id']}/"
    visitor.post("/account/login/", **fields)
    tab = reconnected(tab)
    you = tab.next("view")["you"]
    assert (you["player"]["name"], you["hand"]) == ("Socket Sam", hand)
    visitor.post("/account/logout/")
    assert reconnected(tab).next("bye")["code"] == "not_invited"
