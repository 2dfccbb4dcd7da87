"""A machine's clock may be years wrong, and be put right later. Nothing is lost by it, and nothing stops."""

import subprocess
from datetime import timedelta

import pytest
from django.apps import apps
from django.utils import timezone

from games.clock import uptime
from games.clock.jobs import JOBS, Job
from games.models import Node, Player, Table
from games.players import limits
from games.tables.actions import chat, lending
from games.tables.jobs import tick
from games.tables.store import change_table
from lobby.models import Attempt, Pair
from tests.clients import Visitor
from tests.daily.playing import begin, client_of
from tests.programs import require_program
from tests.servers import Server, wait_for
from tests.tournaments.desk import Desk

CLEARING = ("cleanup", "tournaments", "moderation", "late attempts", "tickets", "receipts")
_THE_CLOCKS_OWN = {"games.Uptime", "games.Pulse", "games.Usage"}


def rows():
    return {
        model._meta.label: model.objects.count()
        for model in apps.get_models()
        if model._meta.label not in _THE_CLOCKS_OWN
    }


def run_the_clock(world):
    for table in Table.objects.filter(due_at__lte=timezone.now()):
        tick(table.id)
    for name in CLEARING:
        world.run(name)


@pytest.mark.parametrize("days", [3, 2 * 365])
def test_a_clock_that_is_ahead_for_six_seconds_deletes_and_closes_nothing(world, days):
    ana, rui, eva, ze = world.players()
    world.skip(days=25)
    left = world.private_table(ana, rui).start(ana).act(chat.say, ana, None, "Até já").disconnect(ana, rui)
    daily, desk, browser = begin(world, eva).disconnect(eva), Desk.create(), client_of(ze)
    Pair.objects.create(inviter=ze)
    world.wait(days=0.5)
    before = rows()

    world.outage(days=days)
    world.skip(seconds=6)
    run_the_clock(world)
    assert browser.get("/account/").context["player"] == ze
    world.set_clock(days=-days)
    run_the_clock(world)

    assert rows() == before
    assert (bool(left.state.running), daily.state.closed, desk.get("pairs/").status_code) == (True, False, 200)
    daily.connect(eva).play_to_end()
    assert Attempt.objects.get().counts


def test_what_was_made_while_the_clock_was_behind_outlives_its_correction(world):
    world.outage(days=-2 * 365)
    ana = world.player("Ana")
    table, desk = world.private_table(ana).disconnect(ana), Desk.create()
    world.skip(hours=3)
    world.outage(days=2 * 365)
    world.skip(hours=3)
    run_the_clock(world)
    assert (table.state.closed, desk.get("pairs/").status_code, Player.objects.count()) == (False, 200, 2)


def test_a_gap_counts_once_the_site_has_since_run_for_a_tenth_of_the_period(world):
    month = timedelta(days=30)
    world.skip(days=10)
    stopped = timezone.now()
    world.outage(days=100)
    world.skip(days=2)
    assert uptime.cutoff(month) == stopped + timedelta(days=2) + uptime.GAP - month
    world.skip(days=1)
    assert uptime.cutoff(month) == timezone.now() - month


@pytest.mark.parametrize("back", [timedelta(minutes=3), timedelta(hours=1), timedelta(days=730)])
def test_turns_and_graces_run_out_after_the_clock_is_set_back(world, back):
    ana, rui = world.players(2)
    table = world.private_table(ana, rui).configure(ana, clock=15).start(ana).play_to_turn_of(1).disconnect(ana)
    world.set_clock(seconds=1)
    played = len(table.deal.played)
    world.set_clock(seconds=-back.total_seconds())
    world.wait(seconds=31)
    assert len(table.deal.played) > played
    assert table.state.host.id == rui.pk


def test_periodic_jobs_limits_and_leases_carry_on_after_the_clock_is_set_back(world, monkeypatch):
    runs = []
    monkeypatch.setitem(JOBS, "hourly", Job("hourly", runs.append, every=timedelta(hours=1)))
    world.set_clock(days=730)
    Node.objects.create(id="killed", renewed_at=timezone.now())
    for _ in range(limits.Limit.RESETS.count):
        limits.spend(limits.Limit.RESETS, "address")
    world.set_clock(days=-730)
    world.skip(seconds=11)
    world.run("leases")
    limits.spend(limits.Limit.RESETS, "address")
    assert (len(runs), Node.objects.filter(id="killed").exists()) == (2, False)


def test_a_wrong_clock_shows_strangers_none_of_what_friends_said(world):
    ana = world.player("Ana")
    table = world.private_table(ana).act(chat.say, ana, None, "Entre nós")
    world.set_clock(days=-730)
    change_table(table.id, lending.make_public)
    table.act(chat.say, ana, None, "Olá a todos")
    assert [line.text for line in chat.latest_lines(table.state)] == ["Olá a todos"]


def test_a_real_server_on_a_clock_that_jumps_keeps_its_guests_and_plays_on(tmp_path):
    preload = subprocess.check_output([*require_program("faketime"), "-m", "now", "printenv", "LD_PRELOAD"], text=True)
    offset = tmp_path / "offset"
    offset.write_text("+0")
    faked = {
        "LD_PRELOAD": preload.strip(),
        "FAKETIME_TIMESTAMP_FILE": str(offset),
        "FAKETIME_CACHE_DURATION": "1",
        "FAKETIME_DONT_FAKE_MONOTONIC": "1",
    }
    with Server(tmp_path, SUECA_PAUSE_SCALE="0.3", **faked) as server:
        ana = Visitor(server.url)
        friends = ana.play_friends()
        friends.close()
        server.kill()
        offset.write_text("+730d")
        server.start()
        tab = ana.play_bots()
        tab.until(lambda view: view["you"]["legal"])
        tab.play_if_able()
        offset.write_text("-1h")
        tab.close()
        tab = ana.open_table(tab.path)
        for tricks in range(2, 5):
            tab.until(lambda view, tricks=tricks: view["you"]["legal"] and len(view["you"]["hand"]) <= 11 - tricks)
            tab.play_if_able()
        assert ana.open_table(friends.path).view["you"]["host"]
        wait_for(lambda: ana.get("/healthz").status == 200, "the sweep")
        assert "The clock has been set back" in server.log
