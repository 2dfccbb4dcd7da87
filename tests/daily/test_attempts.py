from datetime import UTC, date, datetime, timedelta

import pytest
from django.test import Client
from django.utils import timezone

from games.bots import Level, choose
from games.coach.par.form import form_of
from games.models import Deal, Match, Par, Table
from games.tables import commands
from games.tables.actions import seating
from games.tables.jobs import tick
from games.tables.state import Phase
from lobby.daily import days
from lobby.models import Attempt, Day
from tests.daily.playing import begin, client_of, settle, standings_of
from tests.moderation.staff import make_moderator
from tests.par.deals import judge_all, play_deal, unlike_club
from tests.views import ask_hint, send
from tests.world import refused

TODAY = date(2030, 1, 4)


def cards_of(table):
    return list(Match.objects.get(table_id=table.id).deals.values_list("dealer", "hands", "turned", "played"))


def test_a_first_visitor_needs_no_account_and_has_three_bots_to_beat(world):
    visitor = Client()
    assert standings_of(visitor, bots=True) == {Level.CLUB: 0}
    settle(world)
    assert set(standings_of(visitor, bots=True)) == set(Level)
    table = world.table(visitor.post("/daily/").url.split("/")[2])
    attempt = Attempt.objects.get()
    play_deal(play_deal(table.connect(attempt.player)), unlike_club)
    settle(world)
    assert " against par" in visitor.get("/").text
    judge_all(world)

    day, pars = Day.objects.get(), list(Par.objects.order_by("number"))
    assert [par.par for par in pars] == day.par
    result = pars[1].difference
    page = visitor.get("/daily/")
    assert [(deal.points, deal.par) for deal in page.context["results"].deals] == [(p.points, p.par) for p in pars]
    bots = standings_of(visitor, bots=True)
    assert (set(bots), bots[Level.CLUB], standings_of(visitor)) == (
        set(Level),
        0,
        [(None, attempt.player.name, result)],
    )
    assert page.context["results"].beaten == sum(theirs < result for theirs in bots.values())
    assert form_of(attempt.player).estimate[::2] == (result / 2, 2)
    assert (standings_of(Client()), Client().get("/replays/").context["page"].rows) == ([], [])


def test_the_same_play_meets_the_same_bots_across_an_upgrade_and_on_a_late_table(world, ana, rui, monkeypatch):
    day = days.ensure_day(TODAY)
    first = begin(world, ana).play_to_end()
    # Newer weights arrive. Whatever does not ask for the day's version gets a bot that plays quite otherwise.

    def upgraded(level, view, *, club_version, **rest):
        return choose(level, view, **rest) if club_version == day.club_version else view.legal[-1]

    monkeypatch.setattr("games.bots.choose", upgraded)
    monkeypatch.setattr(days, "CLUB_VERSION", day.club_version + 1)
    second = begin(world, rui)
    while (state := second.state).match.phase is not Phase.OVER:
        if state.match.deal.position.turn in {0, None}:
            second.step()
        else:
            world.skip_to(Table.objects.get(id=second.id).due_at + timedelta(seconds=5))
            tick(second.id)
    assert cards_of(first) == cards_of(second)
    assert days.packs_of(days.ensure_day(TODAY)).club_version == day.club_version


def test_there_is_one_attempt_which_can_only_be_played_on(world, ana):
    table = play_deal(begin(world, ana), until=6).play_to_turn_of(0)
    before = table.deal
    for command in (commands.Start(), commands.Stand(), commands.Leave(), commands.SetBot(1, Level.BEGINNER)):
        with refused("not_private"):
            send(table, ana, command)
    with refused("no_hints"):
        ask_hint(table, ana)
    table.disconnect(ana).world.wait(hours=3)
    home = client_of(ana).get("/")
    assert (home.context["tables"], home.context["daily"].steps) == ([], [None, None])
    assert "0 of 2 played" in client_of(ana).get("/daily/").text
    assert "Deals of the day · January 4" in client_of(ana).get("/tables/").text
    assert (begin(world, ana).id, table.deal) == (table.id, before)
    table.play_to_end()
    for path in ("/daily/", f"/daily/{TODAY}/"):
        assert client_of(ana).post(path).url == f"/daily/{TODAY}/"
    assert Attempt.objects.count() == 1


def test_the_day_changes_at_five_utc_and_an_attempt_that_spans_it_counts_for_its_own_day(world, rui):
    world.skip_to(datetime(2030, 1, 5, 4, 59, tzinfo=UTC))
    assert Client().get("/daily/").context["seconds_left"] in {60, 61}
    table = begin(world, rui)
    world.wait(hours=20)
    assert "Finish yesterday" in client_of(rui).get("/daily/").text
    assert begin(world, rui, f"/daily/{TODAY}/").id == table.id  # and no practice, which would show its cards
    table.play_to_end()
    attempt = Attempt.objects.get()
    assert (attempt.day_id, attempt.listed, client_of(rui).get("/daily/").context["streak"]) == (TODAY, True, 1)
    world.skip_to(datetime(2030, 7, 1, tzinfo=UTC))
    assert Client().get("/daily/").context["change"] == datetime(2030, 7, 1, 5, tzinfo=UTC)


def test_an_attempt_counts_for_nothing_once_its_deals_are_public(world, ana, rui):
    late, later = begin(world, ana), begin(world, rui)
    world.wait(seconds=(days.closing_of(TODAY) - timezone.now()).total_seconds() - 60)
    world.run("late attempts")
    world.wait(seconds=60)
    late.play_to_end()
    world.run("late attempts")
    assert later.state.closed
    assert [(each.counts, each.ended_at is None) for each in Attempt.objects.all()] == [(False, False)] * 2


def test_one_attempt_that_cannot_be_read_keeps_no_other_open(world, ana, rui):
    broken, late = play_deal(begin(world, ana)).disconnect(ana), begin(world, rui)
    world.wait(days=2)
    Deal.objects.filter(match__table=broken.id).update(hands="")
    world.run("late attempts")
    assert (broken.state.closed, late.state.closed) == (False, True)


def test_a_bot_cannot_finish_an_attempt_for_someone_who_was_taken_off_it(world, rui):
    table = begin(world, rui)
    table.act(lambda state, person: seating.stand(state, person), rui).play_to_end()
    assert Attempt.objects.get().result is None
    assert "has no result" in client_of(rui).get("/daily/").text


def test_an_earlier_day_is_practice_with_the_same_deals(world, rui):
    dealt = days.deals_of(days.ensure_day(TODAY))[0]
    world.wait(days=3)
    table = begin(world, rui, f"/daily/{TODAY}/")
    assert (table.deal.hands, table.state.hints) == (dealt.hands, True)
    assert client_of(rui).post(f"/t/{table.id}/carry/").status_code == 403
    table.play_to_end()
    judge_all(world)
    page = client_of(rui).get(f"/daily/{TODAY}/")
    assert ("in practice" in page.text, page.context["streak"], form_of(rui)) == (True, 0, None)
    assert (any(row.player for row in page.context["rows"]), rui.weeks.count()) == (False, 0)
    assert "in practice" in client_of(rui).get("/daily/earlier/").text
    assert begin(world, rui, f"/daily/{TODAY}/").id != table.id


def test_nobody_reads_todays_cards_before_playing_them(world, ana, rui):
    table = begin(world, ana).play_to_end()
    replay = f"/replays/{table.state.match.id}/"
    again = client_of(ana).post(replay + "practice/", {"deal": 1, "card": 36, "seat": 1}).url
    second_try = world.table(again.split("/")[2]).connect(ana).play_to_end()
    record = client_of(ana).get(replay + "record/").text
    imported = client_of(ana).post("/replays/import/", {"text": record}).url
    replays = [replay, f"/replays/{second_try.state.match.id}/", imported]
    paths = [f"/t/{table.id}/", again, *(each + part for each in replays for part in ("", "record/", "review/"))]
    assert {client_of(ana).get(path).status_code for path in paths} == {200}
    assert {client_of(ana).post(f"/t/{each.id}/carry/").status_code for each in (table, second_try)} == {403}

    own = begin(world, rui)
    judge = world.player("Judge", make_moderator())
    for reader in (Client(), client_of(rui), client_of(judge)):
        assert {reader.get(path).status_code for path in paths} == {403}
        assert reader.post(replay + "practice/", {"deal": 1, "card": 0, "seat": 1}).status_code == 403
        assert reader.get(f"/par/{table.state.match.id}/1/").json() == {"comparison": None}
        assert "results" not in reader.get("/daily/").context
    hidden = Day.objects.get().secrets
    download = client_of(rui).post("/account/download/")
    assert download.json()["deals_against_par"] == []
    for page in (download, client_of(judge).get(f"/admin/games/table/{own.id}/"), client_of(rui).get(f"/t/{own.id}/")):
        assert (page.status_code, any(secret in page.text for secret in hidden)) == (200, False)
    own.play_to_end()
    assert client_of(rui).get(replay).status_code == 200
    world.wait(days=2)
    assert {Client().get(each).status_code for each in replays} == {200}


@pytest.mark.parametrize("day", ["2030-01-05", "2029-01-01", "9999-12-31", "0001-01-01", "2030-02-30"])
def test_no_day_exists_before_it_has_come(world, ana, day):
    client = client_of(ana)
    assert (client.get(f"/daily/{day}/").status_code, client.post(f"/daily/{day}/").status_code) == (404, 404)
    assert not Day.objects.exists()


def test_a_days_packs_follow_from_nothing_that_could_be_known(world):
    first = days.ensure_day(TODAY).secrets
    Day.objects.all().delete()
    assert len({*first, *days.ensure_day(TODAY).secrets}) == 2 * days.DEALS


def test_days_come_by_themselves_even_after_a_long_break(world, django_capture_on_commit_callbacks):
    world.run("days")
    assert not Day.objects.exists()  # nobody has ever played
    days.ensure_day(TODAY)
    world.outage(days=9)
    Client().get("/daily/")  # a visitor may come before the periodic job does
    world.run("days")
    assert [(day.date - TODAY).days for day in Day.objects.order_by("date")] == [0, *range(3, 10)]
    settle(world)
    assert set(standings_of(Client(), bots=True)) == set(Level)
    with django_capture_on_commit_callbacks() as timers:
        world.run("days' fields")
    assert len(timers) == 7


def test_each_played_deal_turns_its_card_and_only_practice_can_be_dropped(world, ana):
    table = begin(world, ana).play_until(lambda table: table.match.results)
    difference = table.state.match.results[0].points[0] - Day.objects.get().par[0]
    assert client_of(ana).get("/daily/").context["steps"] == [difference, None]
    client_of(ana).post(f"/t/{table.id}/drop/")
    assert table.state.running

    table.play_to_end()
    world.wait(days=1)
    practice = begin(world, ana, f"/daily/{TODAY}/")
    assert f"/t/{practice.id}/drop/" in client_of(ana).get(f"/daily/{TODAY}/").text
    client_of(ana).post(f"/t/{practice.id}/drop/")
    assert practice.state.closed
    assert client_of(ana).get(f"/daily/{TODAY}/").context["under_way"] is None
