"""A bad row, or a job that keeps failing, harms nothing else."""

import json
from datetime import timedelta

import pytest
from django.db.models import F
from django.utils import timezone

from games.clock import Job, failures, periodic
from games.clock.jobs import JOBS, run
from games.models import Ending, Failure, Match, Table
from games.tables import jobs
from games.tables.actions import hosting, seating
from games.tables.store import TICK
from lobby.matchmaking import tickets
from tests.moderation.staff import client_of, make_moderator
from tests.world import refused, sign_in_guest


@pytest.fixture(autouse=True)
def _no_failures_remembered(world):
    yield
    failures.forget("", "")


def edited(change):
    def damage(text):
        state = json.loads(text)
        change(state)
        return json.dumps(state)

    return damage


DAMAGE = {
    "truncated": lambda text: text[: len(text) // 2],
    "empty": lambda text: "",
    "of a later release": edited(lambda state: state.update(format=99)),
    "of no kind": edited(lambda state: state.update(kind="lost")),
    "three seats": edited(lambda state: state["seats"].pop()),
    "a card twice": edited(lambda state: state["match"]["deal"].update(played=["AS", "AS"])),
}


def damage(table, how=DAMAGE["truncated"]):
    """Returns the state as it was."""
    text = Table.objects.get(id=table.id).state
    Table.objects.filter(id=table.id).update(state=how(text), revision=F("revision") + 1)
    return text


def public_table(world, host):
    return world.private_table(host).configure(host, public=True).start(host)


@pytest.mark.parametrize("how", DAMAGE.values(), ids=DAMAGE)
def test_an_unreadable_table_is_set_aside_and_nothing_else_notices(world, client, how):
    ana, rui = world.players(2)
    bad, good = public_table(world, ana), public_table(world, rui)
    damaged, version = how(damage(bad, how)), good.state.version

    assert [entry["id"] for entry in client.get("/lobby/").context["lobby"]["tables"]] == [good.id]
    world.run("queue")
    world.wait(seconds=45)
    assert good.state.version > version
    assert Table.objects.filter(id=bad.id, set_aside=True, state=damaged).exists()

    sign_in_guest(client, ana)
    assert [client.get(path).status_code for path in ("/", "/matches/")] == [200, 200]
    assert "fault on our side" in client.get(f"/t/{bad.id}/").text
    assert tickets.running_tables([ana.pk]) == {}


def test_the_clock_sets_aside_a_table_that_nobody_has_looked_at(world):
    table = public_table(world, world.player("Ana"))
    damage(table)
    world.wait(seconds=45)
    assert Failure.objects.filter(job=TICK, key=table.id).exclude(retry_at=None).exists()


def test_a_mended_table_comes_back_by_itself_and_plays_on(world):
    ana = world.player("Ana")
    table = world.private_table(ana).start(ana)
    whole = damage(table)
    with refused("set_aside"):
        table.act(seating.stand, ana)
    world.skip_to(timezone.now() + timedelta(minutes=1))
    world.run("failures")
    assert Failure.objects.get().retry_at == timezone.now() + timedelta(minutes=2)

    Table.objects.filter(id=table.id).update(state=whole)
    world.skip_to(timezone.now() + timedelta(minutes=2))
    world.run("failures")
    run(TICK, table.id)
    assert table.play_to_end().state.match.ending is Ending.WON
    assert not Failure.objects.exists()


def test_a_table_whose_duty_keeps_failing_is_set_aside_at_the_third_time(world, monkeypatch):
    table = world.solo_table(world.player("Ana"))
    monkeypatch.setattr(jobs, "_do_duty", lambda table: {}["7H"])
    states = []
    for _ in range(4):
        run(TICK, table.id)
        states.append(Table.objects.get().set_aside)
    assert states == [False, False, True, True]
    failure = Failure.objects.get()
    assert (failure.count, failure.cause.split()[0], "7H" in failure.cause) == (3, "KeyError", False)


def test_a_success_wipes_the_count_and_a_chore_is_never_set_aside(world, monkeypatch):
    divisors = [0, 0, 1, 0, 0, *[0] * 5]
    monkeypatch.setitem(JOBS, "job", Job("job", lambda key: 1 / divisors.pop(0)))
    monkeypatch.setitem(JOBS, "periodic", periodic("periodic", lambda: 1 / divisors.pop(0)))
    for name, key in [("job", "k")] * 5 + [("periodic", "")] * 5:
        run(name, key)
    assert set(Failure.objects.values_list("job", "count", "retry_at")) == {("job", 2, None), ("periodic", 5, None)}


@pytest.mark.parametrize("public", [False, True])
def test_the_admin_sees_it_and_can_give_up_its_match(world, public):
    ana, admin = world.player("Ana"), client_of(make_moderator())
    table = world.private_table(ana).configure(ana, public=public).start(ana)
    damage(table)
    page = f"/admin/games/table/{table.id}/"
    assert "Set aside" in admin.get(page).text
    assert f"Table {table.id}</a>" in admin.get("/admin/").text
    assert table.id in admin.get("/admin/games/table/?show=set_aside").text
    assert "still cannot be read" in admin.post(page, {"measure": "retry_table", "reason": "Try"}).text

    assert admin.post(page, {"measure": "reset_table", "reason": "Lost"}).status_code == 302
    assert (Match.objects.get().ending, Failure.objects.count(), table.state.closed) == (Ending.STOPPED, 0, public)
    if not public:
        assert table.act(seating.sit, ana, 0).act(hosting.start, ana).state.running
