import pytest
from django.contrib.auth.models import User
from openskill.models import PlackettLuce

from games.models import Match, Player
from games.models.players import FOREVER
from games.tables import archive
from games.tables.actions import seating
from lobby.matchmaking import ratings
from lobby.models import Rating, RatingChange
from tests.matches import finished_match
from tests.world import sign_in_guest


def points_of(players):
    return [ratings.points(Rating.objects.get(player=player).mu) for player in players]


def test_a_played_match_moves_the_four_ratings_as_openskill_does_exactly_once(world):
    players = world.players()
    winner = world.matchmade_table(*players).play_to_end().state.match.winner
    archive.announce_end(Match.objects.get())
    model = PlackettLuce()
    expected = model.rate([[model.rating(), model.rating()] for _ in range(2)], ranks=[winner, 1 - winner])
    for seat, player in enumerate(players):
        rating, wanted = Rating.objects.get(player=player), expected[seat % 2][0]
        assert (rating.mu, rating.sigma) == pytest.approx((wanted.mu, wanted.sigma))
        assert (rating.matches, rating.wins) == (1, seat % 2 == winner)


def test_each_rating_is_worked_out_against_the_right_partner_and_opponents(world):
    players, model = world.players(), PlackettLuce()
    skills = [(31, 3), (22, 7), (18, 5), (27, 2)]
    for player, (mu, sigma) in zip(players, skills, strict=True):
        Rating.objects.create(player=player, mu=mu, sigma=sigma)
    finished_match(players, winner=1)
    expected = model.rate([[model.rating(*skill) for skill in skills[pair::2]] for pair in (0, 1)], ranks=[2, 1])
    assert [Rating.objects.get(player=player).mu for player in players] == pytest.approx(
        [expected[seat % 2][seat // 2].mu for seat in range(4)]
    )


def test_a_leaver_loses_even_when_the_bot_wins_and_their_partner_still_wins(world):
    players = world.players()
    finished_match(players, winner=0, left=[0])
    assert points_of(players) == [1461, 1461, 1539, 1461]


def test_when_all_four_walk_out_bots_finish_and_all_four_lose(world):
    players = world.players()
    table = world.matchmade_table(*players)
    for player in players:
        table.act(seating.leave, player)
    world.wait(minutes=6)
    assert max(points_of(players)) < ratings.STARTING_POINTS


def test_closing_every_tab_does_not_dodge_the_result(world):
    players = world.players()
    world.matchmade_table(*players).play_to_turn_of(1).disconnect(*players)
    world.wait(minutes=6)
    assert sorted(points_of(players)) == [1461, 1461, 1539, 1539]


@pytest.mark.parametrize("fields", [{"rated": False}, {"kind": "private"}, {"kind": "public"}, {"ending": "stopped"}])
def test_other_matches_rate_nobody(world, fields):
    finished_match(world.players(), **fields)
    assert not Rating.objects.exists()


def test_the_other_three_are_rated_when_one_has_deleted_their_data(world):
    players = world.players()
    table = world.matchmade_table(*players)
    players[0].delete()
    table.play_to_end()
    assert RatingChange.objects.count() == 3


def test_the_leaderboard_lists_accounts_with_enough_matches_best_first(world, client):
    def rated(name, mu, matches=10, account=True):
        player = world.player(name, User.objects.create(username=name) if account else None)
        return Rating.objects.create(player=player, mu=mu, sigma=3, matches=matches)

    second, first, third = rated("Rui", 26), rated("Ana", 30), rated("Eva", 26)
    unlisted = [rated("Guest", 40, account=False), rated("New", 40, matches=9), rated("Banned", 40)]
    Player.objects.filter(name="Banned").update(banned_until=FOREVER)
    assert client.get("/leaderboard/").context["rows"] == [(1, first, 1600), (2, second, 1520), (3, third, 1520)]
    assert [ratings.rank_of(rating) for rating in (first, second, third, *unlisted)] == [1, 2, 3, None, None, None]


def test_the_leaderboard_is_paged_in_a_fixed_number_of_queries(world, client, django_assert_max_num_queries):
    for number in range(70):
        player = world.player(f"P{number}", User.objects.create(username=f"P{number}"))
        Rating.objects.create(player=player, mu=number, sigma=3, matches=10)
    with django_assert_max_num_queries(4):
        assert len(client.get("/leaderboard/?page=x").context["rows"]) == 50
    assert client.get("/leaderboard/?page=99").context["rows"][0][0] == 51


def test_each_player_is_told_what_the_match_counts_as_for_them(world, client):
    players = world.players()
    finished_match(players, winner=0, left=[0])
    address, told = f"/outcome/{Match.objects.get().replay_id}/", []
    assert client.get(address).json() == {"forfeited": False, "rating": None}
    for player in players[::2]:
        sign_in_guest(client, player)
        told.append(client.get(address).json())
    assert told == [
        {"forfeited": True, "rating": {"before": 1500, "after": 1461}},
        {"forfeited": False, "rating": {"before": 1500, "after": 1539}},
    ]
