"""Standings that follow people."""

import re

import pytest
from django.contrib.auth.models import User

from games.models import Match
from games.rules import Count, HouseRules
from games.tables.actions import absence, hosting, seating
from games.tables.state import Phase
from lobby.accounts.deleting import delete_player
from lobby.accounts.merging import absorb_guest
from lobby.accounts.naming import give_account
from lobby.models import ScorebookCopy
from lobby.tables import scorebook, seat_passes
from lobby.tables.seasons import Seasons


@pytest.fixture(autouse=True)
def copy_every_match(monkeypatch):
    monkeypatch.setattr(scorebook, "MOST_UNCOPIED", 1)


def figures(people, pairs=False, season=None):
    """Matches, wins, game points, sweeps and the best streak, in the order of the standings.

    They are the same from the scorebook's copy of all but the last match, which stays for the next reading.
    """
    afresh = _figures(people, pairs, season)
    people.world.run(scorebook.COPY, people.main.id)
    assert _figures(people, pairs, season) == afresh
    return afresh


def _figures(people, pairs, season):
    seasons = Seasons(people.main.id, season)
    names = seasons.people.names(standing.people[0] for standing in seasons.by_person)
    return {
        "+".join(names[person] for person in each.people): (
            len(each.played), len(each.won), each.games, each.sweeps, len(each.streak)
        )
        for each in (seasons.by_partnership if pairs else seasons.by_person)
    }  # fmt: skip


def carry(people, name):
    other_browser = people.enter(f"{name} again")
    seat_passes.use_pass(seat_passes.issue_pass(people.main.state, people[name]), other_browser, "")
    return other_browser


def test_figures_follow_people_and_partnerships_from_chair_to_chair(family):
    four = family(4)
    four.play(winner=0, points=[120])
    four.main.act(hosting.swap_seats, four.ana, 0, 1).act(hosting.swap_seats, four.ana, 2, 3)
    four.play(winner=1, points=[59, 91, 91])
    four.main.act(hosting.swap_seats, four.ana, 0, 3)
    four.play(winner=0)
    assert list(figures(four).items()) == [
        ("Eva", (3, 3, 12, 1, 3)),
        ("Ana", (3, 2, 8, 1, 2)),
        ("Tó", (3, 1, 5, 0, 1)),
        ("Rui", (3, 0, 1, 0, 0)),
    ]
    assert figures(four, pairs=True) == {
        "Ana+Eva": (2, 2, 8, 1, 2),
        "Eva+Tó": (1, 1, 4, 0, 1),
        "Rui+Tó": (2, 0, 1, 0, 0),
        "Ana+Rui": (1, 0, 0, 0, 0),
    }


def test_a_match_by_card_points_adds_its_game_points_and_a_drawn_one_ends_a_streak(family):
    four = family(4, rules=HouseRules(deals=2, count=Count.POINTS))
    for points in ([95, 70], [70, 50], [61, 61]):
        four.play(points=points)
    assert (figures(four)["Ana"], figures(four)["Rui"]) == ((3, 2, 6, 0, 1), (3, 0, 1, 0, 0))


def test_a_match_alone_among_bots_or_with_strangers_does_not_count(family):
    people = family(1)
    people.play()
    people.arrive("Rui")
    people.play()
    people.main.configure(people.ana, public=True)
    people.play()
    assert figures(people) == {"Ana": (1, 1, 4, 0, 1), "Rui": (1, 0, 0, 0, 0)}


def test_a_seat_that_changed_hands_counts_for_whoever_played_most_of_it(family):
    six = family(6, rules=HouseRules(deals=3))
    table = six.main.start(six.ana).act(seating.leave, six["Rui"])
    table.play_until(lambda state: state.match.phase is Phase.PLAYING and state.match.deal.number == 2)
    table.act(seating.leave, six["Eva"]).play_to_end()
    assert set(figures(six)) == {"Ana", "Lia", "Eva", "Tó"}


def test_standings_survive_a_carried_seat_a_claim_signing_up_a_merge_and_a_deletion(world, family):
    four = family(4)
    four.play()
    tablet = carry(four, "Eva")
    four.play()
    four.main.disconnect(tablet)
    four.main.act(absence.claim_seat, four.enter("Eva in Chrome"), 2)
    for name in ("Ana", "Rui", "Tó"):
        four.main.act(absence.vote, four[name], agree=True)
    four.play()
    assert (figures(four)["Eva in Chrome"], four.main.state.tally) == ((3, 3, 12, 0, 3), (3, 0))

    world.skip(minutes=2)
    figures(four)  # the copy has all of them under the ids that they have now
    give_account(four["Rui"], User.objects.create_user("Rui Silva"), "Rui Silva")
    account = world.player("Evita", User.objects.create_user("Evita"))
    absorb_guest(four.players.pop("Eva in Chrome").pk, account.user)
    four.play()
    delete_player(four.players.pop("Tó"))
    assert figures(four, pairs=True) == {"Ana+Evita": (4, 4, 16, 0, 4), "Rui Silva+Anonymous": (4, 0, 0, 0, 0)}


def test_two_who_turn_out_to_be_different_people_are_parted_again(family):
    four = family(4)
    four.play()
    carry(four, "Eva")
    four.main.act(seating.stand, four["Rui"]).act(seating.sit, four["Eva"], 1)
    four.play()
    assert (figures(four)["Eva"][:2], figures(four)["Eva again"][:2]) == ((2, 1), (1, 1))


def test_the_host_joins_the_two_rows_of_someone_who_came_back_in_another_browser(family):
    four = family(4)
    four.play()
    old = four["Eva"]
    four.main.act(seating.leave, old)
    four.arrive("Eva")
    four.play()
    assert {"Eva", "Eva (2)"} <= set(figures(four))
    join = four.url("standings/same/")
    assert "so they are two people" in four.client("Ana").post(join, {"one": old.pk, "other": four.ana.pk}).text
    four.client("Ana").post(join, {"one": old.pk, "other": four["Eva"].pk})
    assert (figures(four)["Eva"], len(figures(four))) == ((2, 2, 8, 0, 2), 4)


def test_a_closed_season_keeps_its_winners_and_the_next_starts_from_nothing(family):
    four = family(4)
    ana, close = four.client("Ana"), four.url("standings/close/")
    assert "A season needs a match" in ana.post(close, {"season": 1}).text
    four.play(winner=1)
    assert four.client("Rui").post(close, {"season": 1}).status_code == 403
    ana.post(close, {"season": 1})
    four.play(winner=0)
    ana.post(close, {"season": 1})  # a page left open
    assert (figures(four, season=1)["Rui"], figures(four)["Rui"]) == ((1, 1, 4, 0, 1), (1, 0, 0, 0, 0))
    delete_player(four["Tó"])
    winners = re.sub(r"<[^>]+>", "", ana.get(four.url("standings/")).text.partition('class="winners">')[2])
    assert 'class="notice champions"' in ana.get(four.url("standings/?season=1")).text
    assert winners.split()[:5] == ["Rui", "Anonymous", "Rui", "+", "Anonymous"]


def test_each_figure_leads_to_its_matches(family):
    four = family(4)
    for winner, points in ((0, [120]), (1, [50, 91, 91]), (0, [91, 91]), (0, [91, 91]), (1, [120])):
        four.play(winner=winner, points=points)
    ids, rui = list(Match.objects.order_by("id").values_list("replay_id", flat=True)), four.client("Rui")
    for tab in ("", "?by=pairs"):
        links = re.findall(r'href="([^"]+figure=\w+)"', rui.get(four.url(f"standings/{tab}")).text)[:5]
        pages = [rui.get(link.replace("&amp;", "&")).text for link in links]
        found = [sorted(map(ids.index, re.findall(r'"/replays/(\w{12})/"', page))) for page in pages]
        assert found == [[0, 1, 2, 3, 4], [0, 2, 3], [0, 1, 2, 3], [0], [2, 3]]


def test_the_standings_read_only_the_matches_that_the_copy_lacks_and_do_without_a_spoilt_one(
    family, django_assert_max_num_queries, monkeypatch
):
    six, woken = family(6, rotation="draw"), []
    monkeypatch.setattr(scorebook.clock, "wake", lambda *job: woken.append(job))
    for _ in range(8):
        six.play()
        six.rotate()
    assert woken.count((scorebook.COPY, six.main.id)) == 8
    whole, ana = figures(six), six.client("Ana")
    with django_assert_max_num_queries(18):
        assert ana.get(six.url("standings/")).status_code == 200
    Match.objects.exclude(pk=Match.objects.latest("ended_at").pk).update(sweeps_0=9)
    assert _figures(six, False, None) == whole
    Match.objects.update(sweeps_0=0)
    ScorebookCopy.objects.update(book=b"spoilt")
    assert figures(six) == whole
