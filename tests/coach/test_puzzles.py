import json
import re
from datetime import UTC, datetime, timedelta
from statistics import fmean

import pytest
from django.contrib.auth.models import User
from django.test import Client
from django.utils import timezone

from games.coach import reviews
from games.coach.puzzles import own, progress
from games.coach.puzzles.presentation import PuzzleInMatch, verdict_view
from games.coach.puzzles.puzzle import Theme, shipped
from games.models import Match, OwnPuzzle, Player, PuzzleAnswer, Table
from games.players import limits
from games.records import read_record
from games.rules import HouseRules
from lobby import retention
from lobby.accounts.merging import absorb_guest
from tests.bots.positions import THROWN_AWAY
from tests.replays.samples import stored_match
from tests.world import sign_in_guest

PUZZLES = list(shipped().values())
PUZZLE, OTHER = PUZZLES[:2]
RIGHT, WRONG = PUZZLE.solution.accepted[-1], PUZZLE.solution.tempting
ADDRESS = f"/puzzles/{PUZZLE.id}/"
DEAL = read_record('[Format "1"]\n\n' + THROWN_AWAY).match.deals[0]


@pytest.fixture
def ana(world, client):
    sign_in_guest(client, ana := world.player("Ana"))
    return ana


def cards_in(data):
    return set(re.findall(r'"([A2-7KJQ][CDHS])"', json.dumps(data)))


def puzzle_at(response):
    return shipped()[response.url.split("/")[2]]


def test_neither_the_page_nor_the_verdict_names_a_hidden_card_and_the_page_has_no_answer(world, client):
    view, page = PUZZLE.position.view(0), client.get(ADDRESS)
    seen = {*view.hand, *view.played, view.turned}

    assert cards_in(page.context["question"]) == seen
    assert not re.search("accepted|losses|tempting", page.text)
    assert not Player.objects.exists()
    assert cards_in(client.post(ADDRESS, {"card": WRONG}).json()) <= seen


@pytest.mark.parametrize(("card", "solved"), [(RIGHT, True), (WRONG, False)])
def test_only_the_first_answer_moves_the_level(ana, client, card, solved):
    first, again = (client.post(ADDRESS, {"card": each}).json() for each in (card, RIGHT))

    assert (first["solved"], first["change"] > 0, first["wrong"]) == (solved, solved, WRONG)
    assert first["level"] == progress.FIRST_LEVEL + first["change"]
    assert first["reasons"]
    assert (again["solved"], again["change"], again["level"]) == (True, None, first["level"])
    assert client.get("/puzzles/").context["solved"] == solved


def test_whoever_is_right_hears_of_their_own_card_first():
    def spoken_of(puzzle):
        card = puzzle.solution.accepted[0]
        return [reason["card"] == card for reason in verdict_view(PuzzleInMatch(puzzle), card)["reasons"]]

    orders = [spoken_of(puzzle) for puzzle in PUZZLES[:100]]
    assert all(order and order == sorted(order, reverse=True) for order in orders)
    assert sum(order[0] for order in orders) >= 85


@pytest.mark.parametrize("card", ["", "8H", PUZZLE.position.played[0]])
def test_a_card_that_cannot_be_played_is_refused_and_counts_for_nothing(ana, client, card):
    assert (client.post(ADDRESS, {"card": card}).status_code, PuzzleAnswer.objects.count()) == (400, 0)


def test_a_link_survives_capitals_and_punctuation_and_a_wrong_one_says_so(world, client):
    assert client.get(f"/puzzles/{PUZZLE.id.upper()}).", follow=True).context["puzzle_id"] == PUZZLE.id
    assert "no such puzzle" in client.get("/puzzles/nothing/").text


def test_puzzles_follow_the_player_up_and_down_and_none_comes_twice(world):
    def difficulties(solves):
        client, met = Client(), []
        for _ in range(12):
            met.append(puzzle := puzzle_at(client.get("/puzzles/next/")))
            card = puzzle.solution.accepted[0] if solves else puzzle.solution.tempting
            client.post(f"/puzzles/{puzzle.id}/", {"card": card})
        assert len({puzzle.id for puzzle in met}) == len(met)
        return fmean(puzzle.solution.difficulty for puzzle in met[6:])

    assert difficulties(solves=True) > difficulties(solves=False) + 150


def test_a_theme_is_kept_and_what_was_missed_comes_back_when_it_has_run_out(ana, client):
    theme = Theme.SAVE_THE_SWEEP
    missed, *others = (puzzle for puzzle in PUZZLES if puzzle.solution.theme is theme)
    progress.note_answer(ana, missed, missed.solution.tempting)
    for puzzle in others:
        progress.note_answer(ana, puzzle, puzzle.solution.accepted[0])

    page = client.get("/puzzles/next/", {"theme": theme}, follow=True)

    assert (page.context["puzzle_id"], page.context["next"]) == (missed.id, f"/puzzles/next/?theme={theme}")


def test_the_puzzle_of_the_day_changes_with_the_sites_day(world, client):
    def at(day, hour, minute):
        world.skip_to(datetime(2030, 1, day, hour, minute, tzinfo=UTC))
        return client.get("/puzzles/today/").url

    assert at(4, 22, 0) == at(5, 4, 59) != at(5, 5, 0)


def test_playing_it_out_starts_at_the_position_and_leads_on_to_the_next(world, ana, client):
    address = client.post(f"{ADDRESS}play/").url

    table = world.table(Table.objects.get().id).connect(ana)
    assert (table.deal.position, table.state.seat_of(ana.pk)) == (PUZZLE.position, 0)
    assert table.play_to_end().state.match.practice
    assert "Next puzzle" in client.get(address).text


@pytest.fixture
def thrown_away(world, ana):
    """A match in which Ana's 7D loses the deal, whatever the weights."""
    match = stored_match([ana, None, None, None], rules=HouseRules(deals=1, count="points"))
    hands = " ".join(card for hand in DEAL.hands for card in hand)
    match.deals.update(dealer=DEAL.dealer, turned=DEAL.turned, hands=hands, played=" ".join(DEAL.played), proof=None)
    return match


@pytest.fixture
def review(world, client, thrown_away, monkeypatch):
    """As far as her last two cards."""
    monkeypatch.setattr(reviews, "SLICE_SECONDS", 0)

    def run():
        client.post(f"/replays/{thrown_away.replay_id}/review/", {"seat": 1})
        for _ in range(2):
            world.run("review", str(thrown_away.pk))
        world.run("own puzzles")

    return run


def waiting(client):
    return client.get("/puzzles/").context["own"]


def test_a_costly_card_comes_back_the_next_day_to_its_player_alone_until_it_is_solved(world, client, review):
    review()
    assert waiting(client) == []
    world.wait(days=1)

    address = client.get("/puzzles/next/").url
    page = client.get(address)
    assert page.context["question"]["you"]["hand"] == ("7D", "5D")
    assert ("noindex" in page.text, Client().get(address).status_code) == (True, 404)
    assert client.post(address, {"card": "7D"}).json()["solved"] is False
    client.post(address, {"card": "5D"})
    assert waiting(client) == []
    world.wait(days=own.AGAIN_AFTER.days)
    assert len(waiting(client)) == 1
    assert client.post(address, {"card": "5D"}).json()["solved"] is True
    world.wait(days=30)
    assert (waiting(client), PuzzleAnswer.objects.count()) == ([], 0)


def test_a_deal_that_others_have_yet_to_play_is_no_puzzle_until_they_have(world, client, review):
    review()
    Match.objects.update(visible_from=timezone.now() + timedelta(days=2))
    address = f"/puzzles/{OwnPuzzle.objects.get().puzzle}/"
    world.wait(days=1)

    assert (waiting(client), client.get(address).status_code, client.post(f"{address}play/").status_code) == (
        [],
        404,
        404,
    )
    world.wait(days=1)
    assert client.post(f"{address}play/").status_code == 302


@pytest.mark.parametrize("why", ["a bot played it", "practice", "too many wait"])
def test_what_does_not_come_back(thrown_away, review, monkeypatch, why):
    thrown_away.deals.update(by_bot="7D" if why == "a bot played it" else "")
    Match.objects.update(origin="practice" if why == "practice" else "played")
    monkeypatch.setattr(limits, "OWN_PUZZLES_WAITING", 0 if why == "too many wait" else 1)
    review()
    assert [mistake["played"] for mistake in thrown_away.review.deals[0]["mistakes"]] == ["7D"]
    assert not OwnPuzzle.objects.exists()


def test_puzzles_are_merged_downloaded_and_deleted_with_their_player(world, ana, client, review):
    account = world.player("Rui", user := User.objects.create_user("Rui"))
    review()
    progress.note_answer(account, PUZZLE, RIGHT)
    progress.note_answer(ana, PUZZLE, WRONG)
    progress.note_answer(ana, OTHER, OTHER.solution.tempting)

    absorb_guest(ana.pk, user)

    client.force_login(user, "django.contrib.auth.backends.ModelBackend")
    data = client.post("/account/download/").json()
    assert {each["puzzle"]: each["solved"] for each in data["puzzle_answers"]} == {PUZZLE.id: True, OTHER.id: False}
    assert [each["index"] for each in data["own_puzzles"]] == [35]
    user.delete()
    assert (PuzzleAnswer.objects.count(), OwnPuzzle.objects.count()) == (0, 0)


def test_a_guest_who_only_solves_puzzles_is_kept_as_long_as_one_who_plays(world, ana):
    world.player("Idle")
    progress.note_answer(ana, PUZZLE, RIGHT)
    world.wait(days=retention.GUESTS_WHO_NEVER_PLAYED.days + 1)
    world.run("cleanup")
    assert list(Player.objects.all()) == [ana]
