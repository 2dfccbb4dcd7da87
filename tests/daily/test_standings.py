import re

import pytest
from django.contrib.auth.models import User
from django.test import Client

from games.bots import Level
from games.common.days import today
from games.models import Par, Player
from games.models.players import FOREVER
from lobby.accounts import naming
from lobby.accounts.deleting import delete_player
from lobby.accounts.merging import absorb_guest
from lobby.accounts.results import results_of
from lobby.daily import days, standings, weeks
from lobby.matchmaking import avoiding
from lobby.models import Attempt, Day, Week
from tests.daily.playing import begin, client_of, finished, settle, standings_of
from tests.moderation.staff import make_moderator
from tests.par.deals import play_deal


def account(world, name):
    return world.player(name, User.objects.create_user(name))


def test_the_days_standings_list_accounts_and_the_reader(world, ana, rui, monkeypatch):
    monkeypatch.setattr(standings, "SHOWN", 3)
    for name, result in (("Eva", 9), ("Ivo", 9), ("Lia", 2), ("Zé", 1)):
        finished(account(world, name), result)
        world.wait(seconds=1)
    finished(ana, 30)
    finished(rui, -5)
    top = [(1, "Eva", 9), (1, "Ivo", 9), (3, "Lia", 2)]
    assert standings_of(Client()) == top
    assert standings_of(client_of(rui)) == [*top, (5, "Rui", -5)]
    monkeypatch.setattr(standings, "PLACES", 4)
    assert standings_of(client_of(rui)) == [*top, (None, "Rui", -5)]
    assert standings_of(client_of(ana)) == [(None, "Ana", 30), *top]

    naming.sign_up(ana, "Ana", "seven of trumps", "")
    Player.objects.filter(name="Eva").update(banned_until=FOREVER)
    User.objects.filter(username="Ivo").update(is_active=False)
    assert standings_of(Client()) == [(1, "Ana", 30), (2, "Lia", 2), (3, "Zé", 1)]
    assert standings_of(Client(), "week") == [(1, "Ana", 130), (2, "Lia", 102), (3, "Zé", 101)]


def test_the_standings_have_no_column_of_ranks_until_someone_has_one(world, ana, rui):
    finished(ana, 30)
    assert "Rank" not in client_of(ana).get("/daily/").text
    finished(rui, -5)
    assert "Rank" in client_of(ana).get("/daily/").text


@pytest.mark.parametrize("counted_yet", [False, True])
def test_each_deal_is_compared_with_everyone_else(world, ana, rui, counted_yet):
    finished(rui, 12)
    settle(world)
    finished(ana, 4)
    if counted_yet:
        settle(world)
    day = Day.objects.get()
    others = [day.par[0] + 12, day.par[0], day.bots["beginner"][0], day.bots["master"][0]]
    results = client_of(ana).get("/daily/").context["results"]
    first = results.deals[0]
    assert (first.difference, first.others.average, first.others.best) == (4, round(sum(others) / 4), max(others))
    assert results.others == 4


def test_a_week_rewards_every_day_played_and_starts_on_monday(world, rui):
    """Today is a Friday."""
    eva = account(world, "Eva")
    for ago, result in ((0, -20), (1, -130), (4, 5), (5, 50)):
        finished(rui, result, ago)
    finished(eva, 30)
    assert standings_of(Client(), "week") == [(1, "Rui", 80 + 0 + 105), (2, "Eva", 130)]
    assert standings_of(Client(), "week", bots=True) == {Level.CLUB: 300}


def test_a_streak_lasts_until_a_whole_day_is_missed(world, ana):
    for ago in (0, 1, 2, 4):
        finished(ana, 0, ago)
    streaks = []
    for _ in range(3):
        streaks.append(weeks.streak_of(ana))
        world.wait(days=1)
    assert streaks == [3, 3, 0]


def test_the_home_page_shows_a_regulars_streak_and_result_and_the_results_lead_to_their_worst_deal(world, ana):
    for ago in (1, 2):
        finished(ana, 0, ago)
    world.solo_table(ana)
    assert "2 days in a row" in client_of(ana).get("/").text
    finished(ana, 5)  # in the first deal
    assert "+5 against par" in client_of(ana).get("/").text
    assert "?deal=2&amp;seat=1&amp;panel=review" in client_of(ana).get("/daily/").text


def test_the_friends_standings_have_the_people_of_ones_own_tables(world, ana, rui):
    eva, blocked, stranger = map(world.player, ("Eva", "Ivo", "Lia"))
    world.private_table(ana, eva, blocked)
    world.private_table(rui, ana)
    world.matchmade_table(ana, stranger, None, None)
    avoiding.set_avoidance(ana, blocked, "block", on=True)
    for result, player in enumerate((ana, rui, eva, blocked, stranger)):
        finished(player, result)
    assert standings_of(client_of(ana), "friends") == [(1, "Eva", 2), (2, "Rui", 1), (3, "Ana", 0)]
    assert standings_of(client_of(rui), "friends") == [(1, "Rui", 1), (2, "Ana", 0)]
    assert standings_of(Client(), "friends") == []


def test_the_text_to_share_tells_nothing_of_any_one_deal(world, ana):
    finished(ana, 0, ago=1)
    finished(ana, -7)  # in the first deal
    text = client_of(ana).get("/daily/").context["share"]
    assert text == "Sueca, deals of the day, January 4\n−7 against par\n⬜🟥\n2 days in a row\nhttp://testserver/daily/"


@pytest.mark.parametrize("guest_first", [True, False])
def test_of_two_merged_attempts_the_first_to_finish_counts_even_if_worse(world, ana, rui, guest_first):
    finished(ana, 3, ago=1)
    finished(ana, 8, ago=7)
    for player, result in zip((ana, rui) if guest_first else (rui, ana), (-10, 40), strict=True):
        finished(player, result)
        world.wait(minutes=1)
    settle(world)
    absorb_guest(ana.pk, rui.user)
    assert standings_of(Client()) == [(1, "Rui", -10)]
    assert standings_of(Client(), "week") == [(1, "Rui", 90 + 103)]
    assert list(rui.weeks.order_by("monday").values_list("result", "listed")) == [(108, True), (193, True)]
    page = client_of(rui).get("/daily/").context
    assert (page["attempt"].result, page["results"].others, page["streak"]) == (-10, 3, 2)


def test_a_merge_leaves_no_attempt_open_on_cards_that_were_seen(world, ana, rui):
    behind = begin(world, rui)
    world.wait(minutes=1)
    ahead = play_deal(play_deal(begin(world, ana)), until=5)
    absorb_guest(ana.pk, rui.user)
    assert (behind.state.closed, begin(world, rui).id) == (True, ahead.id)
    for_form = Par.objects.filter(for_form=True).order_by("number").values_list("match__table", flat=True)
    assert list(for_form) == [behind.id, ahead.id]
    ahead.play_to_end()
    assert [place for place, *_ in standings_of(Client())] == [1]


def test_practice_in_one_browser_ends_the_attempt_in_the_other_when_they_merge(world, ana, rui):
    counted, day = begin(world, rui), today()
    world.wait(days=1)
    begin(world, ana, f"/daily/{day}/")
    absorb_guest(ana.pk, rui.user)
    assert counted.state.closed
    assert not Attempt.objects.filter(practice=False).exists()


def test_results_are_downloaded_and_deleted_with_their_player(world, rui):
    finished(rui, 6, ago=1)
    table = begin(world, rui)
    data = client_of(rui).post("/account/download/").json()
    assert [(row["day"], row["result"]) for row in data["deals_of_the_day"]] == [
        ("2030-01-03", 6),
        ("2030-01-04", None),
    ]
    assert data["weeks"] == [{"monday": "2029-12-31", "days": 1, "result": 106}]
    delete_player(rui)
    assert (table.state.closed, Attempt.objects.count(), Week.objects.count(), Par.objects.count()) == (True, 0, 0, 0)


def test_a_moderator_sees_a_players_results_and_how_long_they_took(world, ana):
    finished(ana, 12)
    page = client_of(world.player("Judge", make_moderator())).get(f"/admin/games/player/{ana.pk}/")
    assert "+12 against par, in 0" in page.text


def test_a_name_stays_text(world, ana):
    finished(account(world, "<b>Eva</b>"), 1)
    assert not re.search("<b>Eva", Client().get("/daily/").text)


def test_days_on_which_the_site_was_off_break_no_streak(world, ana):
    finished(ana, 0, 1)
    finished(ana, 0)
    world.outage(days=3)
    assert weeks.streak_of(ana) == 2
    finished(ana, 0)
    assert weeks.streak_of(ana) == 3
    world.wait(days=2)
    assert weeks.streak_of(ana) == 0


@pytest.mark.parametrize("ago", [0, 1])
def test_a_finished_day_stays_finished_when_its_guest_signs_in_to_an_account_that_had_begun_it(world, ana, rui, ago):
    path = f"/daily/{days.ensure_day(today() - ago * days.A_DAY).date}/"
    begin(world, ana, path).play_to_end()
    begin(world, rui, path)
    absorb_guest(ana.pk, rui.user)
    world.wait(days=3)
    world.run("late attempts")
    assert "Left unfinished" not in client_of(rui).get("/daily/earlier/").text


def test_signing_in_in_mid_deal_loses_no_day_and_days_are_no_matches(world, ana, rui):
    table = play_deal(begin(world, ana), until=5)
    absorb_guest(ana.pk, rui.user)
    table.connect(rui).play_to_end()
    assert rui.attempts.get().counts
    assert results_of(rui, own=True)[0]["all"].played == 0


def test_a_friend_who_opens_a_shared_replay_is_led_to_its_deals(world, ana, rui):
    replay = f"/replays/{begin(world, ana).play_to_end().state.match.id}/"
    refused = client_of(rui).get(replay)
    assert (refused.status_code, refused.context["way_on"][1]) == (403, f"/daily/{today()}/")
    begin(world, rui).play_to_end()
    assert client_of(rui).get(replay).status_code == 200
