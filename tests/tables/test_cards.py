import random

import pytest
from django.db import transaction

from games import bots
from games.bots import Level
from games.bots.coach.remarks import Remark
from games.coach.sentences import sentence_for
from games.models import ChatLine, Match, Table, Usage
from games.records import Proof
from games.rules import PACK, Deal, HouseRules
from games.rules import Match as RulesMatch
from games.tables import commands, moments, projection
from games.tables.actions import absence, matches, playing, seating
from games.tables.jobs import tick
from games.tables.sources import Position
from games.tables.state import DealState, Person, Phase
from games.tables.store import change_table, last_known, load, pass_gate
from lobby.moderation import notifications
from lobby.notifications import outbox
from tests.views import ask_hint, send
from tests.world import refused


@pytest.fixture
def friends(world):
    return world.players()


@pytest.fixture
def table(world, friends):
    return world.private_table(*friends).start(friends[0]).play_to_turn_of(0)


def test_a_refused_card_changes_nothing(world, table, friends):
    def must_follow(state):
        deal = state.match.deal.position
        return deal.turn is not None and len(deal.legal) < len(deal.hand(deal.turn))

    table.play_until(must_follow)
    deal, version, before = table.deal.position, table.state.version, load(table.id)
    mover, other = friends[deal.turn], (deal.turn + 1) % 4
    renege = next(card for card in deal.hand(deal.turn) if card not in deal.legal)
    for code, player, card, at in [
        ("must_follow", mover, renege, version),
        ("not_in_hand", mover, deal.hand(other)[0], version),
        ("not_your_turn", friends[other], deal.hand(other)[0], version),
        ("stale", mover, deal.legal[0], version - 1),
        ("not_seated", world.player("Outsider"), deal.legal[0], version),
    ]:
        with refused(code):
            table.act(playing.play_card, player, card, at)
    assert load(table.id) == before


def test_a_card_sent_twice_is_played_once(table, friends):
    card, version, count = table.deal.position.legal[0], table.state.version, len(table.deal.played)
    table.act(playing.play_card, friends[0], card, version)
    with refused("stale"):
        table.act(playing.play_card, friends[0], card, version)
    assert len(table.deal.played) == count + 1


def test_someone_reconnecting_does_not_make_a_card_stale(table, friends):
    card, version, known = table.deal.position.legal[0], table.state.version, load(table.id)
    table.disconnect(friends[1]).connect(friends[1])
    pass_gate(table.id, lambda state: playing.play_card(state, Person.of(friends[0]), card, version), known=known)
    assert table.deal.played[-1] == card


def test_a_write_is_remembered_only_once_it_cannot_be_rolled_back(transactional_db, table, friends):
    table.act(absence.pause, friends[1], paused=True)
    with transaction.atomic():
        table.act(absence.pause, friends[1], paused=False)
        transaction.set_rollback(True)
    assert last_known(table.id)[:2] == load(table.id)[:2]


def test_of_two_racing_cards_only_the_first_written_lands(table, friends):
    table.play_until(lambda state: state.match.deal.position.turn == 0 and len(state.match.deal.position.legal) > 1)
    (first, second, *_), version = table.deal.position.legal, table.state.version

    def overtaken(state):
        playing.play_card(state, Person.of(friends[0]), second, version)
        table.act(playing.play_card, friends[0], first, version)

    with refused("stale"):
        change_table(table.id, overtaken)
    assert table.deal.played[-1] == first


def test_a_card_costs_one_query_and_a_bots_card_two_at_most(
    world, django_assert_num_queries, django_assert_max_num_queries
):
    ana = world.player("Ana")
    table = world.solo_table(ana).play_until(lambda state: state.match.deal and len(state.match.deal.played) >= 4)
    table.play_to_turn_of(0)
    card, version, known = table.deal.position.legal[0], table.state.version, load(table.id)
    with django_assert_num_queries(1):
        pass_gate(table.id, lambda state: playing.play_card(state, Person.of(ana), card, version), known=known)
    table.play_to_turn_of(1)
    world.skip_to(Table.objects.get().due_at)
    count = len(table.deal.played)
    with django_assert_max_num_queries(2):
        tick(table.id)
    assert len(table.deal.played) == count + 1


def test_a_card_costs_one_step_of_the_rules_however_many_tables_play(monkeypatch):
    packs = [random.Random(seed).sample(PACK, 40) for seed in range(1000)]
    deals = [DealState(1, 0, (dealt := Deal.from_pack(pack, 0)).hands, dealt.turned) for pack in packs]
    steps, play = [], Deal.play
    monkeypatch.setattr(Deal, "play", lambda deal, seat, card: steps.append(card) or play(deal, seat, card))
    monkeypatch.setattr(moments, "_moments", {})
    for count, tables in ((20, deals), (1, deals), (1, deals[::-1])):
        for deal in tables:
            for _ in range(count):
                deal.played += deal.position.legal[:1]
    assert [deal.held[1] for deal in deals] == [deal.position.hand(1) for deal in deals]
    assert len(steps) == 22 * len(deals)


def test_a_timer_that_fires_twice_plays_one_card(world):
    table = world.solo_table(world.player("Ana")).play_to_turn_of(1)
    count = len(table.deal.played)
    world.skip_to(Table.objects.get().due_at)
    tick(table.id)
    tick(table.id)
    assert len(table.deal.played) == count + 1


def test_a_finished_match_is_stored_whole_and_replays_through_the_rules(table, friends):
    live = table.play_to_end().state.match
    stored = Match.objects.get(replay_id=live.id)
    replayed = RulesMatch(stored.house_rules)
    for row in stored.deals.all():
        replayed = replayed.add(row.replay())
        assert Proof(**row.proof).fault(row.replay()) is None
    assert list(replayed.results) == live.results
    assert (stored.score_0, stored.score_1, stored.winner) == (*replayed.score.games, replayed.winner)
    assert (stored.ending, stored.with_bots) == ("won", False)
    assert [(row.player, row.starter) for row in stored.participants.all()] == [(player, True) for player in friends]


def test_the_next_deal_waits_for_the_pause_unless_everyone_present_is_ready(world, friends):
    table = world.private_table(*friends).configure(friends[0], rules=HouseRules(target=10)).start(friends[0])
    table.play_until(lambda state: state.match.phase is Phase.BETWEEN).disconnect(friends[3])
    for friend in friends[:3]:
        world.wait(seconds=1.5)
        assert table.state.match.phase is Phase.BETWEEN
        table.act(playing.ask_for_next_deal, friend)
    world.wait(seconds=0)
    assert table.deal.number == 2


def test_no_card_is_played_during_a_pause(world):
    ana = world.player("Ana")
    table = world.private_table(ana).start(ana).play_to_turn_of(0).act(absence.pause, ana, paused=True)
    with refused("paused"):
        table.act(playing.play_card, ana, table.deal.position.legal[0], table.state.version)
    table.act(absence.pause, ana, paused=False).play_to_turn_of(1).act(absence.pause, ana, paused=True)
    played = table.deal.played
    world.wait(hours=1)
    assert table.deal.played == played


def test_practice_is_the_rest_of_one_deal_and_is_never_listed(world, table):
    position = table.play_until(lambda state: len(state.match.deal.played) == 21).deal.position
    practice = world.solo_table(world.player("Inês"), seat=position.turn, deals=Position(position)).play_to_end()
    stored = Match.objects.get(table_id=practice.id)
    assert (stored.origin, stored.ending, stored.unlisted) == ("practice", "stopped", True)
    assert stored.deals.get().replay().rewind(21) == position


def test_a_late_table_gets_a_quicker_bot(world, monkeypatch):
    table = world.solo_table(world.player("Ana"), level=Level.MASTER).play_to_turn_of(1)
    levels = []
    monkeypatch.setattr(bots, "choose", lambda level, view, **_: levels.append(level) or view.legal[0])
    table.step()
    table.play_to_turn_of(1)
    world.outage(seconds=4)
    tick(table.id)
    assert (levels[0], levels[-1]) == (Level.MASTER, Level.CLUB)


def test_hints_are_for_playing_alone_or_where_the_host_allows(world, friends):
    def ask(table):
        return ask_hint(table.play_to_turn_of(0), friends[0])

    allowed = world.private_table(*friends).configure(friends[0], hints=True).start(friends[0])
    for table in (world.solo_table(friends[0]), allowed):
        assert ask(table).card in table.deal.position.legal
    public = world.private_table(*friends).configure(friends[0], hints=True).configure(friends[0], public=True)
    for table in (
        world.private_table(*friends).start(friends[0]),
        public.start(friends[0]),
        world.matchmade_table(*friends),
    ):
        with refused("no_hints"):
            ask(table)


@pytest.mark.parametrize("reason", bots.Reason)
def test_every_reason_for_a_hint_has_a_sentence(reason):
    sentence = sentence_for(Remark(reason, PACK[0], "H", seat=1, other=PACK[1], number=3), ["Ana", "Rui", "Eva", "Ivo"])
    assert sentence.endswith(".")
    assert "%" not in sentence


def test_the_cards_that_a_bot_plays_for_a_leaver_are_marked(world, table, friends):
    table.act(seating.leave, friends[0]).play_until(lambda state: state.match.deal.is_over)
    assert table.deal.by_bot
    assert set(table.deal.by_bot) <= set(table.deal.hands[0])


def test_views_made_from_earlier_ones_are_the_same_as_fresh_ones(table, friends):
    def sent(views):
        return [views.encoded_for(projection.Reader.of(reader), 0) for reader in (*friends, None)]

    views, reused = projection.Views(table.state), 0
    while (before := table.state).running:
        if before.version == 7:
            table.act(absence.pause, friends[1], paused=True)
            assert not projection.only_play_has_changed(before, table.state)
            table.act(absence.pause, friends[1], paused=False)
        table.step()
        views = projection.Views(table.state, earlier=views)
        assert sent(views) == sent(projection.Views(table.state))
        reused += projection.only_play_has_changed(before, table.state)
    assert reused > 30


@pytest.mark.parametrize(("pause_scale", "expected"), [(0, ["announced", "woken"]), (100, ["woken"])])
def test_the_gate_announces_a_card_if_the_next_could_overtake_it(world, monkeypatch, settings, pause_scale, expected):
    ana, order = world.player("Ana"), []
    table = world.solo_table(ana).play_to_turn_of(0)
    settings.PAUSE_SCALE = pause_scale
    card, version = table.deal.position.legal[0], table.state.version
    monkeypatch.setattr("games.runtime.events.NODE_ID", table.state.nodes[0])
    monkeypatch.setattr("games.runtime.events.publish_here", lambda *_: order.append("announced"))
    monkeypatch.setattr("games.clock.wake", lambda *_: order.append("woken"))

    def play(state):
        playing.play_card(state, Person.of(ana), card, version)
        state.seats[0].away = True  # so that a bot plays next, whoever takes the trick

    pass_gate(table.id, play, caller_shows=True)
    assert order == expected


def test_a_tables_closing_cannot_overtake_the_notice_that_says_why(world, monkeypatch):
    ana, in_order = world.player("Ana"), []
    table = world.solo_table(ana)
    monkeypatch.setattr("games.runtime.events.NODE_ID", table.state.nodes[0])
    monkeypatch.setattr("games.runtime.events.publish", lambda _, event: in_order.append(event["type"]))

    outbox.send(notifications.TAKEN_BACK, [ana.pk], "topic", {})
    pass_gate(table.id, matches.close_table)
    assert in_order == ["notice", "table"]


def test_a_command_sent_twice_under_one_key_is_done_once_and_counted_once(table, friends):
    for key in ("one", "one", "two"):
        send(table, friends[0], commands.Say(text="Olá"), key)
    assert (ChatLine.objects.count(), Usage.objects.get(key__startswith="chat").spent) == (2, 2)
