"""What a player's next table starts with."""

import pytest

from games.rules import CLASSIC, PRESETS, HouseRules
from games.tables.actions import hosting
from lobby.models import Invite
from tests.moderation.staff import guest_client


def opened(world, client, path, language="en", **fields):
    client.post(path, fields, headers={"Accept-Language": language})
    return world.table(client.get("/tables/").context["tables"][0].id if "bots" in path else latest_invite().table_id)


def latest_invite():
    return Invite.objects.latest("id")


def test_the_last_rules_and_level_of_bots_are_those_of_the_next_table_of_either_kind(world):
    ana = world.player("Ana")
    client, rules = guest_client(ana), HouseRules(deals=4, tie=PRESETS["brazil"].tie)
    opened(world, client, "/play/bots/", level="beginner").configure(ana, rules=rules)
    friends = opened(world, client, "/play/friends/", "pt-BR").act(hosting.start, ana)
    assert (friends.state.match.rules, friends.state.seats[1].bot) == (rules, "beginner")
    friends.act(hosting.set_bot, ana, 2, "master")
    solo = world.table(client.post("/play/bots/").url.split("/")[2]).state
    assert (solo.match.rules, solo.seats[1].bot) == (rules, "master")


@pytest.mark.parametrize("path", ["/play/bots/", "/play/friends/"])
@pytest.mark.parametrize(("language", "rules"), [("pt-BR", PRESETS["brazil"]), ("pt-PT", CLASSIC), ("en", CLASSIC)])
def test_a_first_table_has_the_rules_of_its_language(world, client, path, language, rules):
    assert opened(world, client, path, language).state.rules == rules


@pytest.mark.parametrize(
    ("asked", "chosen", "shown"),
    [
        ("fr-FR,fr;q=0.9,en-US;q=0.8", None, "pt-br"),
        ("de", None, "pt-br"),
        (None, None, "pt-br"),  # a chat app's preview
        ("fr,pt-PT;q=0.5", None, "pt-pt"),
        ("en-GB", None, "en"),
        ("fr", "en", "en"),
    ],
)
def test_a_guest_whose_language_we_lack_gets_the_hosts(world, client, asked, chosen, shown):
    opened(world, guest_client(world.player("Ana")), "/play/friends/", "pt-BR")
    if chosen:
        client.cookies["django_language"] = chosen
    headers = {"Accept-Language": asked} if asked else {}
    assert f'<html lang="{shown}"' in client.get(f"/j/{latest_invite().code}", headers=headers).text
    assert f'<html lang="{shown if asked else "en"}"' in client.get("/learn/", headers=headers).text
