import json
from itertools import count

import pytest
from django.contrib.auth.models import User
from django.utils import timezone, translation

from games.coach.par.comparison import signed
from games.coach.par.form import DEALS, SPREAD, form_of
from games.models import Match, Par
from lobby.accounts.merging import absorb_guest

_numbers = count(1)


def add(player, worths, outcome="played", **fields):
    match, now = Match.objects.create(), timezone.now()
    shared = {"match": match, "player": player, "seat": 0, "bots": "club club club", "club_version": 1, "par": 60}
    shared |= {"for_form": True, "ended": True, "outcome": outcome, "dealt_at": now, **fields}
    Par.objects.bulk_create(
        Par(number=next(_numbers), own_points=60 + worth, points=None if outcome == "left" else 60 + worth, **shared)
        for worth in worths
    )


def average(player):
    return form_of(player).estimate.average


def test_it_is_the_average_of_the_latest_deals(ana):
    add(ana, [-50] * 30 + [4, -2] * (DEALS // 2))
    add(ana, [60], for_form=False)
    assert form_of(ana).estimate == (1, pytest.approx(1.96 * SPREAD / DEALS**0.5), DEALS)


def test_a_few_deals_prove_nothing_and_many_do(ana, reader):
    add(ana, [30, 30, 30])
    page = reader.get("/form/").text
    assert f"<b>+30.0</b> give or take {1.96 * SPREAD / 3**0.5:.1f}, after 3 deals" in page
    assert "mostly luck" in page
    assert "clearly" not in page
    add(ana, [-7] * DEALS)
    page = reader.get("/form/").text
    assert (page.count("You are clearly behind."), "mostly luck" in page, "<polyline" in page) == (3, False, True)


@pytest.mark.parametrize("usual", [-15, 0, 6])
@pytest.mark.parametrize("as_it_stood", [-30, 0, 25])
def test_leaving_never_raises_form_nor_forgives_what_was_lost(ana, usual, as_it_stood):
    add(ana, [usual] * 9)
    add(ana, [as_it_stood], "left")
    assert average(ana) <= min(usual, (9 * usual + as_it_stood) / 10)


def test_leaving_deal_after_deal_washes_nothing_out(ana):
    add(ana, [-15] * 5)
    add(ana, [0] * 3 * DEALS, "left")
    assert average(ana) == -15


def test_a_deal_with_a_hint_counts_unless_it_has_no_figure(ana, reader):
    add(ana, [40], "hinted")
    Par.objects.update(own_points=None)  # as release 1.1 stored every deal with a hint
    assert form_of(ana) is None
    add(ana, [-12], "hinted")
    add(ana, [2, 4])
    assert form_of(ana).estimate[::2] == (-2, 3)
    assert reader.get("/form/").text.count("Not counted") == 1


def test_it_is_merged_downloaded_and_deleted_with_its_player(world, ana, client):
    account = world.player("Rui", User.objects.create_user("Rui", password="seven of trumps"))
    add(ana, [10])
    add(account, [-4])
    add(account, [-9], "left", ended=False, for_form=False)
    absorb_guest(ana.pk, account.user)
    assert average(account) == 3
    client.force_login(account.user, "django.contrib.auth.backends.ModelBackend")
    rows = json.loads(client.post("/account/download/").content)["deals_against_par"]
    assert [(row["points"], row["par"]) for row in rows] == [(70, 60), (56, 60)]
    client.post("/account/delete/", {"sure": "on", "password": "seven of trumps"})
    assert not Par.objects.exists()


def test_figures_are_written_as_the_reader_writes_them():
    assert [signed(8), signed(-3), signed(0), signed(-0.04, 1)] == ["+8", "−3", "0", "0.0"]
    with translation.override("pt-br"):
        assert signed(-2.46, 1) == "−2,5"
