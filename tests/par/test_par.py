import pytest
from django.test import Client

from games import bots
from games.bots import Level, choose
from games.coach.par import playouts
from games.models import Par
from games.rules import Count, HouseRules
from games.tables.actions import hosting, seating
from games.tables.sources import Position
from games.tables.state import Person
from games.tables.store import change_table
from tests.par.deals import PACKS, as_club, judge_all, play_deal, unlike_club
from tests.views import ask_hint
from tests.world import sign_in_guest

DEALT = PACKS.deal(1)[0]


def finished(deal, levels):
    """By the bots' own door, and not par's."""
    while not deal.is_over:
        deal = deal.play(deal.turn, choose(Level(levels.split()[deal.turn]), deal.view(deal.turn)))
    return deal


def comparison(client, table):
    return client.get(f"/par/{table.state.match.id}/1/").json()["comparison"]


def stored(world):
    judge_all(world)
    return Par.objects.order_by("id").first()


@pytest.mark.parametrize("level", [Level.BEGINNER, Level.CLUB])
def test_playing_as_club_does_makes_par_card_for_card(world, ana, reader, level):
    table = play_deal(world.solo_table(ana, deals=PACKS, level=level))
    shown, row = comparison(reader, table), stored(world)
    assert (row.par, row.line.split()) == (table.deal.position.points[0], list(table.deal.played))
    assert (row.outcome, row.own_points, row.for_form, row.club_version) == ("played", row.par, True, bots.CLUB_VERSION)
    assert (shown["difference"], shown["parting"], shown["note"]) == ("0", None, "")


def test_it_shows_the_first_card_that_differed_and_the_same_before_and_after_it_is_stored(world, ana, reader):
    table = play_deal(world.solo_table(ana, deals=PACKS), unlike_club)
    shown, pars = comparison(reader, table), finished(DEALT, "club club club club")
    assert Par.objects.get().par is None  # no card waited for it
    assert (shown["points"], shown["par"]) == (table.deal.position.points[0], pars.points[0])
    parting = shown["parting"]
    assert (parting["trick"], parting["own"], parting["hand"]) == (1, True, list(DEALT.hands[0]))
    assert (parting["played"], parting["instead"]) == (unlike_club(DEALT.view(0)), as_club(DEALT.view(0)))
    for side, total in enumerate((shown["points"], shown["par"])):
        assert sum(pair[side]["points"] for pair in parting["tricks"] if pair[side]["ours"]) == total
    stored(world)
    assert comparison(reader, table) == shown


def test_among_masters_par_is_set_among_clubs_and_is_no_part_of_form(world, ana, reader, monkeypatch):
    monkeypatch.setattr("games.bots.master.choose", lambda view, *_: view.legal[-1])
    table = play_deal(world.solo_table(ana, deals=PACKS, level=Level.MASTER))
    row = stored(world)
    assert (row.line.split(), row.for_form) == (list(finished(DEALT, "club club club club").played), False)
    assert "Club took its place" in comparison(reader, table)["note"]


def test_a_match_and_its_par_keep_their_version_of_club_and_their_rules(world, ana, monkeypatch):
    """As if today's were an old version, and any call that did not name it met a new one."""
    asked, for_points = set(), HouseRules(deals=4, count=Count.POINTS)

    def club(view, *version_and_rules):
        asked.add(version_and_rules)
        return view.legal[0]

    table = world.solo_table(ana, for_points, PACKS)
    change_table(table.id, lambda state: setattr(state.match, "club_version", 7))
    Par.objects.update(club_version=7)
    monkeypatch.setattr("games.bots.levels.CLUB_VERSION", 8)
    monkeypatch.setattr("games.bots.club.choose", club)
    table.play_until(lambda state: state.match.deal.number == 2)
    assert stored(world).difference == 0
    assert (asked, list(Par.objects.values_list("club_version", flat=True))) == ({(7, for_points)}, [7, 7])


def test_a_bot_that_fails_sets_no_other_par(world, ana, monkeypatch):
    play_deal(world.solo_table(ana, deals=PACKS))
    playouts.play_on.cache_clear()
    with monkeypatch.context() as broken:
        broken.setattr("games.bots.club.choose", lambda *_: 1 / 0)
        with pytest.raises(ZeroDivisionError):
            judge_all(world)
    assert stored(world).difference == 0


def test_par_is_told_only_to_whoever_played_and_only_once_every_card_is_down(world, ana, reader):
    table = play_deal(world.solo_table(ana, deals=PACKS), until=39)
    world.solo_table(ana, deals=PACKS)  # which has the first judged as it stands
    assert (stored(world).line, comparison(reader, table)) == ("", None)
    play_deal(table)
    assert comparison(reader, table)
    for stranger in (Client(), sign_in_guest(Client(), world.player("Rui"))):
        assert comparison(stranger, table) is None


def test_only_a_whole_deal_alone_among_bots_has_a_par(world, ana):
    world.solo_table(ana, deals=Position(DEALT))
    world.private_table(ana).start(ana)
    world.matchmade_table(ana, None, None, None).play_to_turn_of(0)
    assert not Par.objects.exists()


WAYS_OUT = {
    "new match": lambda table, ana: table.act(hosting.start, ana),
    "leave": lambda table, ana: table.act(seating.leave, ana),
    "stand": lambda table, ana: play_deal(table.act(seating.stand, ana)),
    "weaker bot": lambda table, ana: play_deal(table.act(hosting.set_bot, ana, 1, Level.BEGINNER)),
    "another table": lambda table, ana: table.world.solo_table(ana, deals=PACKS),
    "never come back": lambda table, ana: table.disconnect(ana).world.wait(days=31),
}


@pytest.mark.parametrize("way", WAYS_OUT)
def test_every_way_out_of_a_deal_leaves_it_for_beginner_to_finish(world, ana, way):
    table = play_deal(world.solo_table(ana, deals=PACKS), unlike_club, until=1)
    if way == "stand":  # the bots play on until the empty seat's turn
        table.play_to_turn_of(0)
    position = table.deal.position
    WAYS_OUT[way](table, ana)
    row = stored(world)
    assert (row.outcome, row.own_points) == ("left", finished(position, "beginner club club club").points[0])


def test_a_deal_left_before_any_choice_is_nobodys(world, ana):
    world.solo_table(ana, deals=PACKS).act(hosting.start, ana)
    assert (stored(world).outcome, stored(world).own_points) == ("left", None)


def test_a_parked_deal_counts_as_played_once_it_is_finished(world, ana):
    table = play_deal(world.solo_table(ana, deals=PACKS), until=5)
    world.solo_table(ana, deals=PACKS)
    assert stored(world).outcome == "left"
    play_deal(table)
    assert (stored(world).outcome, stored(world).difference) == ("played", 0)


def test_a_deal_with_a_hint_counts_as_club_would_finish_it_from_the_first_hint(world, ana, reader):
    table = play_deal(world.solo_table(ana, deals=PACKS), unlike_club, until=9).play_to_turn_of(0)
    by_club = position = table.deal.position
    while by_club.turn is not None:
        by_club = by_club.play(by_club.turn, as_club(by_club.view(by_club.turn)))
    for _ in range(2):
        ask_hint(table.play_to_turn_of(0), ana)
        play_deal(table, unlike_club, until=len(table.deal.played) + 1)
    play_deal(table, unlike_club)
    row = stored(world)
    assert (row.outcome, row.hinted_after, row.own_points) == ("hinted", len(position.played), by_club.points[0])
    assert row.own_points not in (row.points, row.par)
    assert "first hint" in comparison(reader, table)["note"]


def test_a_hint_before_the_first_choice_leaves_nothing_of_the_players_own_to_count(world, ana, reader):
    table = play_deal(world.solo_table(ana, deals=PACKS), until=0)
    ask_hint(table, ana)
    play_deal(table)
    assert (stored(world).outcome, stored(world).own_points) == ("hinted", None)
    assert "does not count" in comparison(reader, table)["note"]


def test_a_carried_deal_stays_with_whoever_was_dealt_it(world, ana):
    table, phone = play_deal(world.solo_table(ana, deals=PACKS), until=5), world.player("Rui")
    play_deal(table.act(seating.carry, ana, Person.of(phone)).connect(phone))
    assert (stored(world).player, stored(world).outcome) == (ana, "played")
    assert comparison(sign_in_guest(Client(), phone), table)["difference"] == "0"
