"""Abandoning strangers is warned, then waited for, and forgiven with time."""

from datetime import timedelta

import pytest
from django.contrib.auth.models import User
from django.utils import timezone

from games.tables.actions import seating
from lobby.accounts.merging import absorb_guest
from lobby.models import Walkout
from lobby.moderation import evasion, leavers, undoing
from lobby.notifications.pages import unread
from tests.moderation.staff import guest_client
from tests.world import refused


@pytest.fixture
def ana(world):
    return world.player("Ana")


@pytest.fixture
def walk_out(world, ana):
    rui = world.player("Rui")

    def leave(times=1):
        for _ in range(times):
            world.matchmade_table(ana, rui, None, None).act(seating.leave, ana).disconnect(ana, rui)

    return leave


def wait_of(player):
    bar = leavers.bar_on(player)
    return bar and (bar.until - timezone.now()) / timedelta(minutes=1)


def test_a_leaver_is_warned_and_then_waits_ten_minutes_and_longer_each_time(ana, walk_out):
    walk_out()
    assert not unread(ana)
    walk_out()
    assert "If it happens again" in unread(ana)[0][1]
    waits = [wait_of(ana)]
    for _ in range(10):
        walk_out()
        waits.append(wait_of(ana))
    assert waits == [None, 10, 20, 40, 80, 160, 320, 640, 1280, 1440, 1440]


def test_the_wait_keeps_a_leaver_from_strangers_only_and_ends(world, ana, walk_out):
    walk_out(3)
    browser = guest_client(ana)
    refusal = browser.post("/play/online/")
    assert refusal.status_code == 403
    assert "again at 2030-01-04 21:10 UTC" in refusal.text
    assert browser.post("/play/friends/").status_code == 302
    world.skip_to(timezone.now() + leavers.FIRST_WAIT)
    assert browser.post("/play/online/").status_code == 302


def test_a_week_forgives(world, ana, walk_out):
    walk_out(2)
    world.skip_to(timezone.now() + leavers.REMEMBERED)
    walk_out()
    assert (leavers.recent_walkouts(ana), wait_of(ana)) == (1, None)


def test_friends_bots_and_our_own_outages_never_count(world, ana):
    rui = world.player("Rui")
    world.private_table(ana, rui).start(ana).act(seating.leave, ana)
    world.solo_table(ana).act(seating.leave, ana)
    world.matchmade_table(ana, None, None, None).act(seating.leave, ana)
    interrupted = world.matchmade_table(ana, rui, None, None)
    world.outage(minutes=1)
    world.wait(seconds=1)
    interrupted.act(seating.leave, ana)
    assert not Walkout.objects.exists()

    world.matchmade_table(ana, rui, None, None).act(seating.leave, ana)
    assert Walkout.objects.count() == 1


def test_vanishing_until_the_match_is_over_counts_too(world, ana):
    world.matchmade_table(ana, world.player("Rui"), None, None).disconnect(ana).play_to_end()
    assert Walkout.objects.get().player == ana


def test_a_moderator_can_forgive_the_last_walkout(ana, walk_out, because):
    walk_out(3)
    undoing.undo(because("Power cut"), leavers.bar_on(ana))
    assert (leavers.recent_walkouts(ana), wait_of(ana)) == (2, None)


def test_neither_deleting_nor_signing_in_ends_the_wait(world, ana, walk_out):
    walk_out(3)
    with refused("leaver"):
        evasion.require_may_delete(ana)
    account = world.player("Anabela", User.objects.create_user("Anabela"))
    phone = guest_client(ana)
    phone.force_login(account.user, backend="django.contrib.auth.backends.ModelBackend")
    assert (phone.post("/play/online/").status_code, wait_of(account)) == (403, None)
    world.wait(minutes=11)
    absorb_guest(ana.pk, account.user)
    assert leavers.recent_walkouts(account) == 3
