from datetime import timedelta

import pytest
from django.utils import timezone

from games import clock
from games.clock import jobs, uptime
from games.clock.sweep import sweep
from games.models import Table


@pytest.fixture
def timers(monkeypatch, django_capture_on_commit_callbacks):
    """Run something, and return the timers that it set."""

    def set_by(work):
        found = []
        monkeypatch.setattr(jobs, "_set_timer", lambda job, key, delay: found.append((job.name, key, delay)))
        with django_capture_on_commit_callbacks(execute=True):
            work()
        return found

    return set_by


@pytest.fixture
def register():
    before = dict(jobs.JOBS)
    yield
    jobs.JOBS.clear()
    jobs.JOBS.update(before)


def test_a_card_sets_a_timer_for_the_bot_after_it(world, timers):
    table = world.solo_table(world.player("Ana"))
    table.play_until(
        lambda state: state.match.deal and state.match.deal.position.turn == 0 and len(state.match.deal.played) % 4 < 3
    )
    assert timers(table.step) == [("table", table.id, pytest.approx(0.8))]


def test_the_sweep_wakes_a_table_whose_timer_was_lost(world, timers):
    table = world.solo_table(world.player("Ana")).play_to_turn_of(1)
    assert ("table", table.id, 0) not in timers(sweep)
    world.skip_to(Table.objects.get().due_at + timedelta(seconds=1))
    assert ("table", table.id, 0) in timers(sweep)


def test_a_chore_runs_once_a_period_and_one_that_fails_stops_no_other(world, register):
    runs = []
    clock.install(clock.periodic("broken", lambda: 1 / 0))
    clock.install(clock.periodic("minutely", lambda: runs.append(timezone.now()), every=timedelta(minutes=1)))
    for _ in range(5):
        sweep()
        world.wait(seconds=20)
    assert [later - runs[0] for later in runs] == [timedelta(0), timedelta(minutes=1)]


def test_a_gap_in_the_sweep_is_recorded_as_an_outage(world):
    sweep()
    assert uptime.last_outage() is None
    world.outage(seconds=6)
    ended = timezone.now()
    world.wait(minutes=1)
    sweep()
    assert uptime.last_outage() == ended
