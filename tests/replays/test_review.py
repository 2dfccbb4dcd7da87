from types import SimpleNamespace

import pytest
from django.test import Client
from django.utils import timezone

from games.bots import Mistake
from games.clock import failures
from games.coach import reviews
from games.coach.reviews import ATTEMPTS, LEASE, REVIEW
from games.models import Match, Review, Table
from games.players.limits import REVIEWS_AT_ONCE, Limit
from games.replays.reading import Replay
from games.replays.sitters import names_for
from games.rules import Count, HouseRules
from tests.replays.samples import stored_match, use_up
from tests.world import sign_in_guest

THREE_DEALS = HouseRules(deals=3, count=Count.POINTS)
STEPS_A_SLICE = 10
SLICES = 25  # for three deals of 40 cards and 41 chances


class KilledError(BaseException):
    pass


class Coach:
    """Stands in for the slow analysis and for the slow queue, and lets a test act in the middle of a slice."""

    def __init__(self, world):
        self.world, self.judged, self.meanwhile, self.queue, self.steps = world, [], [], [], 0

    def judge(self, view, played, rules, score, seed):
        self.judged.append((seed, score, len(view.played), view.seat))
        self._step()
        others = [card for card in view.legal if card != played]
        return (
            Mistake(len(view.played), view.seat, played, others[0], 0.3, 0.1) if others and len(view.hand) > 7 else None
        )

    def chances(self, deal, seed):
        self._step()
        return deal.points

    def _step(self):
        self.steps += 1
        if self.meanwhile:
            self.meanwhile.pop(0)()

    def wake(self, name, key):
        if key not in self.queue:
            self.queue.append(key)

    def work(self, slices=1000):
        """The matches that were worked on, slice by slice."""
        worked = []
        while self.queue and len(worked) < slices:
            key, before = self.queue.pop(0), self.steps
            self.world.wait(milliseconds=1)
            self.world.run(REVIEW, key)
            worked += [int(key)] * (self.steps > before)
        return worked


@pytest.fixture
def coach(world, monkeypatch):
    coach = Coach(world)
    monkeypatch.setattr(reviews, "judge", coach.judge)
    monkeypatch.setattr(reviews, "winning_chances", coach.chances)
    monkeypatch.setattr(reviews, "time", SimpleNamespace(monotonic=lambda: coach.steps))
    monkeypatch.setattr(reviews, "SLICE_SECONDS", STEPS_A_SLICE)
    monkeypatch.setattr(reviews.clock, "wake", coach.wake)
    return coach


@pytest.fixture
def match(world):
    return stored_match(world.players(), seed=3, rules=THREE_DEALS)


@pytest.fixture
def address(match):
    return address_of(match)


def address_of(match):
    return f"/replays/{match.replay_id}/review/"


def kill():
    raise KilledError


def fail():
    raise ValueError("a bad row")


def ask(world, client, seed, at="198.51.100.1"):
    match = stored_match([None] * 4, seed=seed, rules=THREE_DEALS)
    world.wait(milliseconds=1)
    assert client.post(address_of(match), REMOTE_ADDR=at).status_code == 200
    return match.pk


def assert_whole(client, address, match):
    review = client.get(address).json()
    assert (review["state"], review["progress"]) == ("done", 1)
    for found, stored in zip(review["deals"], match.deals.all(), strict=True):
        assert found["chances"] == [list(stored.replay().rewind(cards).points) for cards in range(41)]
        indexes = [mistake["index"] for mistake in found["mistakes"]]
        assert (found["unjudged"], indexes) == ([], sorted(set(indexes)))


def test_a_review_starts_only_when_posted_for_and_judges_each_card_once_at_its_score(client, match, address, coach):
    assert (client.get(address).json()["state"], coach.queue) == ("none", [])

    assert client.post(address).json()["state"] == "running"
    coach.work(10)
    assert 0.3 < client.get(address).json()["progress"] < 0.5
    coach.work()

    assert_whole(client, address, match)
    judged = sorted((score.deals, card) for _, score, card, _ in coach.judged)
    assert judged == [(deal, card) for deal in range(3) for card in range(40)]
    assert {score for _, score, _, _ in coach.judged} == set(Replay(match).scores[:-1])


def test_the_readers_own_cards_in_the_deal_in_sight_come_first_and_are_shown_with_reasons(
    client, match, address, coach
):
    sign_in_guest(client, match.participants.get(seat=2).player).post(address, {"deal": 2})
    coach.work(1)

    assert {(score.deals, seat) for _, score, _, seat in coach.judged} == {(1, 2)}
    found = client.get(address).json()["deals"][1]
    mistake = found["mistakes"][0]
    assert (len(found["unjudged"]), found["chances"], mistake["cost"]) == (30, None, {"loss": 0.3, "points": 9})
    assert mistake["reasons"]
    assert {reason["card"] for reason in mistake["reasons"]} <= {mistake["played"], mistake["better"]}
    in_portuguese = client.get(address, headers={"Accept-Language": "pt-PT"}).json()["deals"][1]["mistakes"][0]
    assert in_portuguese["reasons"] != mistake["reasons"]

    client.post(address, {"deal": 3, "seat": 1})
    coach.work(1)
    assert {(score.deals, seat) for _, score, _, seat in coach.judged[10:]} == {(2, 0)}


def test_reasons_tell_a_bot_from_a_person_of_its_name(world):
    match = stored_match([world.player("Rosa"), None, None, None], rules=THREE_DEALS)
    assert names_for(Replay(match).participants, 1) == ["Rosa", "Chico", "Rosa 🤖", "Zé"]


@pytest.mark.parametrize("wrong", [{"deal": 0}, {"deal": "x"}, {"seat": 5}])
def test_a_review_of_no_such_deal_or_seat_is_refused(client, address, wrong):
    assert (client.post(address, wrong).status_code, Review.objects.count()) == (400, 0)


def test_addresses_take_turns_however_many_reviews_and_cookies_one_has(world, client, coach):
    greedy = [ask(world, each, seed) for seed, each in enumerate([client, client, client, Client(), Client()])]
    coach.work(2)
    modest = ask(world, Client(), 9, at="198.51.100.2")

    worked = coach.work(12)

    assert worked[1::2] == [modest] * 6
    assert sorted(worked[::2]) == sorted(greedy[2:] * 2), "the players at one address in turn, each with their latest"
    coach.work()
    assert {review.state for review in Review.objects.all()} == {"done"}


def test_a_review_that_waits_behind_its_askers_others_passes_to_whoever_wants_it(world, client, coach):
    waiting, latest = ask(world, client, 1), ask(world, client, 2)

    Client().post(address_of(Match.objects.get(pk=waiting)), REMOTE_ADDR="198.51.100.2")

    assert sorted(coach.work(4)) == [waiting, waiting, latest, latest]


def test_a_second_delivery_or_request_repeats_no_work(world, client, match, address, coach):
    client.post(address)
    coach.meanwhile = [lambda: world.run(REVIEW, str(match.pk)), lambda: client.post(address)]

    coach.work()
    client.post(address)
    world.run(REVIEW, str(match.pk))

    assert_whole(client, address, match)
    assert coach.steps == 3 * 81


def test_a_killed_workers_slice_is_woken_by_the_chore_once_its_lease_is_over(world, client, match, address, coach):
    client.post(address)
    coach.work(1)
    coach.meanwhile = [kill]
    with pytest.raises(KilledError):
        coach.work()

    world.run("reviews")
    assert coach.work() == []
    world.wait(seconds=LEASE.seconds)
    world.run("reviews")

    assert len(coach.work()) == SLICES - 1
    assert_whole(client, address, match)


@pytest.mark.parametrize("slices_meanwhile", [1, SLICES])
def test_a_worker_that_was_overtaken_writes_nothing(world, client, address, coach, slices_meanwhile):
    def overtake():
        world.wait(seconds=LEASE.seconds)
        world.run("reviews")
        coach.work(slices_meanwhile)
        rows.append(Review.objects.values().get())

    rows, coach.meanwhile = [], [overtake]
    client.post(address)

    coach.work(1)

    assert [Review.objects.values().get()] == rows


def test_a_review_that_keeps_failing_holds_up_no_other_and_is_given_up_until_someone_asks_again(
    world, client, match, address, coach
):
    other = ask(world, client, 1, at="127.0.0.1")
    world.wait(milliseconds=1)
    client.post(address)
    for _ in range(ATTEMPTS):
        coach.meanwhile = [fail]
        with pytest.raises(ValueError, match="a bad row"):
            coach.work()

    assert coach.work() == [other] * SLICES
    assert client.get(address).json()["state"] == "failed"
    assert client.post(address).json()["state"] == "running"
    coach.work()
    assert_whole(client, address, match)


def test_a_review_that_the_clock_has_set_aside_takes_no_turns(world, client, coach):
    other, broken = ask(world, client, 1), ask(world, client, 2)

    failures.record(REVIEW, str(broken), ValueError(), hopeless=True)
    world.run("reviews")

    assert coach.work() == [other] * SLICES
    failures.forget(REVIEW, str(broken))


def test_a_review_that_the_first_release_left_unfinished_goes_on(world, client, match, address, coach):
    deal = match.deals.first().replay()
    first = {"chances": [deal.rewind(cards).points for cards in range(41)], "mistakes": []}
    Review.objects.create(match=match, deals=[first], cards=120, cards_done=48, due_at=timezone.now())

    world.run("reviews")
    coach.work()

    assert_whole(client, address, match)
    assert coach.steps == 2 * 81


def test_a_player_has_only_so_many_unfinished_reviews(world, client, match, address, coach):
    for seed in range(REVIEWS_AT_ONCE):
        ask(world, client, seed)

    assert client.post(address).status_code == 429
    coach.work(SLICES)
    assert client.post(address).status_code == 200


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
