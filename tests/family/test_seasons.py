"""Standings that follow people."""

import io
import re

from django.contrib.auth.models import User
from openpyxl import load_workbook

from games.models import Match
from games.rules import Count, HouseRules
from games.tables.actions import absence, hosting, seating
from games.tables.state import Phase
from lobby.accounts.deleting import delete_player
from lobby.accounts.merging import absorb_guest
from lobby.accounts.naming import give_account
from lobby.tables import members, results, seat_passes
from tests.family.evening import NAMES
from tests.world import refused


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
    assert list(four.figures().items()) == [
        ("Eva", (3, 3, 12, 1, 3)),
        ("Ana", (3, 2, 8, 1, 2)),
        ("Tó", (3, 1, 5, 0, 1)),
        ("Rui", (3, 0, 1, 0, 0)),
    ]
    assert four.figures(pairs=True) == {
        "Ana+Eva": (2, 2, 8, 1, 2),
        "Eva+Tó": (1, 1, 4, 0, 1),
        "Rui+Tó": (2, 0, 1, 0, 0),
        "Ana+Rui": (1, 0, 0, 0, 0),
    }


def test_a_match_by_card_points_adds_its_game_points_and_a_drawn_one_ends_a_streak(family):
    four = family(4, rules=HouseRules(deals=2, count=Count.POINTS))
    for points in ([95, 70], [70, 50], [61, 61]):
        four.play(points=points)
    assert (four.figures()["Ana"], four.figures()["Rui"]) == ((3, 2, 6, 0, 1), (3, 0, 1, 0, 0))


def test_a_match_alone_among_bots_or_with_strangers_does_not_count(family):
    people = family(1)
    people.play()
    people.arrive("Rui")
    people.play()
    people.main.configure(people.ana, public=True)
    people.play()
    assert people.figures() == {"Ana": (1, 1, 4, 0, 1), "Rui": (1, 0, 0, 0, 0)}


def test_a_seat_that_changed_hands_counts_for_whoever_played_most_of_it(family):
    six = family(6, rules=HouseRules(deals=3))
    table = six.main.start(six.ana).act(seating.leave, six["Rui"])
    table.play_until(lambda state: state.match.phase is Phase.PLAYING and state.match.deal.number == 2)
    table.act(seating.leave, six["Eva"]).play_to_end()
    winners = {0: {"Ana"}, 1: {"Lia", "Tó"}, None: set()}[table.state.match.winner]
    assert {"Ana", "Lia", "Tó"} <= set(six.figures()) <= {"Ana", "Lia", "Eva", "Tó"}
    assert {name for name, row in six.figures().items() if row[1]} - {"Eva"} == winners


def test_standings_survive_a_carried_seat_a_lost_cookie_signing_up_a_merge_and_a_deletion(world, family):
    four = family(4)
    four.play()
    tablet = carry(four, "Eva")
    four.play()
    four.main.disconnect(tablet)
    four.enter("Eva in Chrome")
    four.say("Eva in Chrome", "ask", four.member("Eva").pk)
    four.confirm("Ana")
    four.play()
    assert (list(four.figures().values()).count((3, 3, 12, 0, 3)), four.main.state.tally) == (2, (3, 0))

    give_account(four["Rui"], User.objects.create_user("Rui Silva"), "Rui Silva")
    account = four.players["Evita"] = world.player("Evita", User.objects.create_user("Evita"))
    absorb_guest(four.players.pop("Eva in Chrome").pk, account.user)
    four.main.connect(account)
    four.play()
    delete_player(four.players.pop("Tó"))
    assert four.figures(pairs=True) == {"Ana+Evita": (4, 4, 16, 0, 4), "Rui Silva+Anonymous": (4, 0, 0, 0, 0)}


def test_a_match_that_bots_play_for_those_who_are_gone_counts_for_nobody(world, family):
    four = family(4, rules=HouseRules(deals=1))
    four.play()
    before = four.figures()
    four.go_home("Ana", "Rui", "Eva")
    world.skip(minutes=5)
    four.main.act(seating.sit, four["Tó"], 3).connect(four["Tó"])
    four.main.start(four["Tó"]).play_to_end()
    assert (four.main.state.match.ending, four.seated(), four.figures()) == ("won", list(NAMES[:4]), before)


def test_walking_out_of_a_match_keeps_its_loss_and_gives_up_its_win(family):
    four = family(4, rules=HouseRules(target=2))
    table = four.main.start(four.ana).play_until(lambda state: len(state.match.deal.played) == 8)
    table.act(seating.leave, four["Eva"]).act(seating.leave, four["Tó"]).play_to_end()
    won, lost, walked_out = (("Ana", "Rui", "Tó"), ("Rui", "Ana", "Eva"))[table.state.match.winner]
    assert {name: row[:2] for name, row in four.figures().items()} == {won: (1, 1), lost: (1, 0), walked_out: (1, 0)}


def test_an_owner_joins_two_rows_and_parts_them_again(family):
    four = family(4)
    four.play()
    old = four.member("Eva").pk
    four.main.act(seating.leave, four["Eva"]).disconnect(four["Eva"])
    four.arrive("Eva")
    four.play(winner=1)
    apart, new = four.figures(), four.member("Eva").pk
    assert (apart["Eva"][:2], apart["Eva (2)"][:2]) == ((1, 1), (1, 0))

    refused = four.change("Ana", "join", one=old, other=four.member("Ana").pk).text
    assert ("so they are two people" in refused, f'href="{four.url("standings/rows/")}"' in refused) == (True, True)
    asked = four.client("Ana").get(four.url(f"change/join/?one={old}&other={new}")).text
    assert ("Eva gets the 1 match of Eva (2)." in asked, four.figures()) == (True, apart)
    four.change("Ana", "join", one=new, other=old)
    assert (four.figures()["Eva"], len(four.figures()), four.seated()[2]) == ((2, 1, 4, 0, 1), 4, "Eva")
    four.change("Ana", "part", row=new)
    assert four.figures() == apart


def test_a_closed_season_keeps_its_winners_and_can_be_reopened(family):
    four = family(4)
    ana = four.client("Ana")
    assert "A season needs a match" in four.change("Ana", "close-season", season=1).text
    four.play(winner=1)
    assert "First place: Rui, Tó." in ana.get(four.url("change/close-season/?season=1")).text
    four.change("Ana", "close-season", season=1)
    four.play(winner=0)
    assert four.change("Ana", "close-season", season=1).status_code == 409  # a page left open
    assert (four.figures(season=1)["Rui"], four.figures()["Rui"]) == ((1, 1, 4, 0, 1), (1, 0, 0, 0, 0))
    board = four.board("Rui")
    assert (board["champions"], board["leaders"]) == (["Rui", "Tó"], [{"name": n, "wins": 1} for n in ("Ana", "Eva")])
    delete_player(four.players.pop("Tó"))
    winners = re.sub(r"<[^>]+>", "", ana.get(four.url("standings/")).text.partition('class="winners">')[2])
    assert 'class="notice champions"' in ana.get(four.url("standings/?season=1")).text
    assert winners.split()[:5] == ["Rui", "Anonymous", "Rui", "+", "Anonymous"]

    assert "The 1 match played since then joins it." in ana.get(four.url("change/reopen-season/?season=1")).text
    four.change("Ana", "reopen-season", season=1)
    assert (four.figures()["Rui"], four.board("Rui")["champions"]) == ((2, 1, 4, 0, 1), [])


def test_a_clock_set_back_moves_no_match_to_another_season(world, family):
    four = family(4)
    four.play(winner=1)
    four.change("Ana", "close-season", season=1)
    world.set_clock(days=-30)
    four.play(winner=0)
    assert (four.figures(season=1)["Ana"][:2], four.figures()["Ana"][:2]) == ((1, 0), (1, 1))


def test_a_match_with_real_cards_is_marked_and_striking_it_out_can_be_undone(family):
    four = family(4)
    ana, rui = four.member("Ana").pk, four.member("Rui").pk
    figures = {"winner": 1, "score": (1, 4), "games": (1, 4)}
    for seats in ([ana, None, None, None], [ana, ana, None, None], [ana, rui + 99, None, None]):
        with refused("not_two"):
            results.record_real_cards(four.main.id, seats, **figures)
    result = results.record_real_cards(four.main.id, [ana, rui, None, None], **figures)
    four.change("Ana", "close-season", season=1)
    assert "Real cards" in four.client("Eva").get(four.url("standings/matches/?season=1")).text
    assert "its winners may change" in four.client("Ana").get(four.url(f"change/strike-out/?result={result.pk}")).text
    four.change("Ana", "strike-out", result=result.pk)
    assert (four.figures(season=1), four.board("Eva")["champions"]) == ({}, [])
    assert "Struck out" in four.client("Eva").get(four.url("standings/matches/?season=1")).text
    four.change("Ana", "count", result=result.pk)
    assert (four.figures(season=1)["Rui"], four.board("Eva")["champions"]) == ((1, 1, 4, 0, 1), ["Rui"])


def test_names_stay_text_in_the_sheet(family):
    four = family(4)
    four.play()
    for name, called in (("Ana", "=1+1"), ("Eva", "007")):
        members.update(four.member(name), name=called)
    people, pairs = load_workbook(io.BytesIO(four.client("Rui").get(four.url("standings/sheet/")).content))
    assert list(people.values)[1:3] == [(1, "=1+1", 1, 1, 4, 0, 1), (1, "007", 1, 1, 4, 0, 1)]
    assert (people["B2"].data_type, pairs["B2"].value, pairs["B2"].data_type) == ("s", "=1+1 + 007", "s")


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


def test_of_two_who_played_as_many_cards_the_seat_is_the_firsts_even_after_signing_in(world, family):
    five = family(5, rules=HouseRules(deals=1))
    table = five.main.start(five.ana).play_until(lambda state: len(state.match.deal.played) == 20)
    table.disconnect(five["Eva"]).act(absence.claim_seat, five["Lia"], 2)
    for name in ("Ana", "Rui", "Tó"):
        table.act(absence.vote, five[name], agree=True)
    table.play_until(lambda state: len(state.match.deal.played) == 24)
    absorb_guest(five["Eva"].pk, world.player("Evita", User.objects.create_user("Evita")).user)
    table.play_to_end()
    assert set(five.figures()) == {"Ana", "Rui", "Evita", "Tó"}
