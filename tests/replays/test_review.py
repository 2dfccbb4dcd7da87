import pytest

from games.bots import DealReview
from games.clock import jobs
from games.coach import reviews
from games.coach.reviews import ATTEMPTS, LEASE, REVIEW
from games.models import Review, Table
from games.players.limits import Limit
from games.replays.reading import Replay
from tests.replays.samples import stored_match, use_up
from tests.world import sign_in_guest


class KilledError(Exception):
    pass


class Coach:
    """Stands in for the slow analysis, and lets a test act in the middle of a deal."""

    def __init__(self):
        self.scores, self.meanwhile = [], []

    def __call__(self, deal, rules, score, seed, progress):
        self.scores.append(score)
        for card in range(40):
            progress()
            if card == 20 and self.meanwhile:
                self.meanwhile.pop(0)()
        return DealReview((deal.points,), ())


@pytest.fixture
def coach(monkeypatch):
    monkeypatch.setattr(reviews, "review_deal", coach := Coach())
    return coach


@pytest.fixture
def match(world):
    return stored_match(world.players(), seed=3)


@pytest.fixture
def address(match):
    return f"/replays/{match.replay_id}/review/"


@pytest.fixture
def deliver(world, match):
    return lambda: world.run(REVIEW, str(match.pk))


def kill():
    raise KilledError


def assert_each_deal_once(client, address, match):
    review = client.get(address).json()
    assert (review["state"], review["progress"]) == ("done", 1)
    assert [tuple(deal["chances"][0]) for deal in review["deals"]] == [d.replay().points for d in match.deals.all()]


def test_a_review_starts_only_when_posted_for_and_goes_on_deal_by_deal(
    client, match, address, coach, monkeypatch, django_capture_on_commit_callbacks
):
    timers, seen = [], []
    monkeypatch.setattr(jobs, "_set_timer", lambda job, key, delay: timers.append((job, key)))
    coach.meanwhile = [lambda: seen.append(client.get(address).json())] * 2
    assert client.get(address).json()["state"] == "none"

    with django_capture_on_commit_callbacks(execute=True):
        assert client.post(address).json()["state"] == "running"
    for job, key in timers:
        assert job.slow
        with django_capture_on_commit_callbacks(execute=True):
            job.work(key)

    assert_each_deal_once(client, address, match)
    assert coach.scores == Replay(match).scores[:-1]
    assert [len(review["deals"]) for review in seen] == [0, 1]
    assert 0 < seen[0]["progress"] < seen[1]["progress"] < 1


def test_a_second_delivery_or_request_repeats_no_work(client, match, address, coach, deliver):
    client.post(address)
    coach.meanwhile = [deliver, lambda: client.post(address)]

    for _ in range(20):
        deliver()
    client.post(address)
    deliver()

    assert_each_deal_once(client, address, match)
    assert len(coach.scores) == match.deals.count()


def test_a_killed_workers_deal_is_woken_by_the_chore_once_its_lease_is_over(
    world, client, match, address, coach, deliver, monkeypatch
):
    client.post(address)
    deliver()
    coach.meanwhile = [kill]
    with pytest.raises(KilledError):
        deliver()
    monkeypatch.setattr(reviews.clock, "wake", world.run)

    world.run("reviews")
    assert len(coach.scores) == 2
    world.wait(seconds=LEASE.seconds)
    world.run("reviews")

    assert_each_deal_once(client, address, match)
    assert len(coach.scores) == match.deals.count() + 1


@pytest.mark.parametrize("deals_meanwhile", [1, 2, 20])
def test_a_worker_that_was_overtaken_writes_nothing(world, client, match, address, coach, deliver, deals_meanwhile):
    def overtake():
        world.wait(seconds=LEASE.seconds)
        for _ in range(deals_meanwhile):
            deliver()
        rows.append(Review.objects.values().get())

    rows, coach.meanwhile = [], [overtake]
    client.post(address)

    deliver()

    assert [Review.objects.values().get()] == rows


def test_a_deal_that_keeps_failing_is_given_up_until_someone_asks_again(world, client, match, address, coach, deliver):
    client.post(address)
    coach.meanwhile = [kill] * ATTEMPTS
    for _ in range(ATTEMPTS):
        with pytest.raises(KilledError):
            deliver()
        world.wait(seconds=LEASE.seconds)

    deliver()

    assert client.get(address).json()["state"] == "failed"
    assert client.post(address).json()["state"] == "running"
    for _ in range(20):
        deliver()
    assert_each_deal_once(client, address, match)


def test_new_reviews_and_practice_tables_are_limited(world, client, match, address):
    ana = world.player("Ana")
    other = stored_match([ana, None, None, None])
    use_up(Limit.REVIEWS, ana, leaving=1)
    use_up(Limit.TABLES, ana)
    sign_in_guest(client, ana)

    assert [client.post(address).status_code for _ in range(2)] == [200, 200]
    assert client.post(f"/replays/{other.replay_id}/review/").status_code == 429
    assert client.post(f"/replays/{other.replay_id}/practice/", {"deal": 1, "card": 0, "seat": 1}).status_code == 429
    assert (Review.objects.count(), Table.objects.count()) == (1, 0)
