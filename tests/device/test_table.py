"""The phone's table beside the server's: the same views, pauses, refusals and par. And what it saves."""

import pytest
from msgspec import json

from games.bots import Level
from games.coach.par.comparison import comparison_of
from games.models import Par
from games.records import read_record
from games.rules import Count, HouseRules, Tie
from games.rules.values import rules_view
from games.tables import commands
from games.tables.duties import next_duty
from games.tables.protocol import AnyMessage
from games.tables.sources import GivenPacks, Pack
from games.tables.state import Pace
from tests.device.node import on_the_phone
from tests.views import send, view_of

OPEN = """
const random = phone.seeded(5);
const first = phone.newState({ player: phone.player, rules: { ...phone.CLASSIC, deals: 2, count: "games" } }, random);
const myTurn = ({ you }) => you.legal.length > 0;
const isOver = ({ match }) => match.ending;
"""


def without(view, *keys):
    return {key: value for key, value in view.items() if key not in keys}


def comparable(view):
    """Without what is meant to differ."""
    table, match = without(view["table"], "id", "kind", "unlisted"), without(view["match"], "id", "version")
    return table, view["seats"], match, without(view["you"], "may")


@pytest.mark.parametrize(
    ("level", "rules", "pace"),
    [
        (Level.CLUB, HouseRules(deals=2, count=Count.POINTS), Pace.SLOW),
        (Level.CLUB, HouseRules(deals=1), Pace.NORMAL),
        (Level.BEGINNER, HouseRules(Tie.DOUBLE, target=2), Pace.FAST),
    ],
)
def test_a_match_shows_the_servers_views_after_the_servers_pauses_and_has_its_par(world, settings, level, rules, pace):
    settings.PAUSE_SCALE = 1
    ana = world.player("Ana")
    script = """
        const random = phone.seeded(2);
        const seat = phone.sitAt({ ...phone.newState(given, random), pace: given.pace }, { random });
        await seat.playUntil(({ match }) => match.ending);
        const { deals } = seat.saves.at(-1).state.match;
        const pars = await Promise.all(deals.map((_, at) => seat.table.par(at + 1)));
        return [deals, seat.messages, seat.saves.map(({ state }) => phone.pauseOf(state)), pars];
    """
    player = {"id": ana.pk, "name": "Ana", "account": False}
    given = {"player": player, "level": level, "rules": rules_view(rules), "pace": pace}
    deals, views, pauses, pars = on_the_phone(script, given)

    packs = GivenPacks(tuple(Pack(" ".join(deal["pack"])) for deal in deals), deals[0]["dealer"])
    table = send(world.solo_table(ana, rules, packs, level=level), ana, commands.Configure(pace=pace))
    for view, pause in zip(views, pauses, strict=True):
        state = table.state
        assert json.decode(json.encode(json.decode(json.encode(view), type=AnyMessage))) == view
        assert comparable(view) == comparable(view_of(state, ana))
        assert set(view["you"]["may"]) < set(view_of(state, ana)["you"]["may"])
        duty = next_duty(state)
        assert pause == (duty and pytest.approx(1000 * (duty.at - state.match.since).total_seconds()))
        if state.running:
            table.step()
    assert not table.state.running

    for row, par in zip(Par.objects.order_by("number"), pars, strict=True):
        world.run("par", str(row.pk))
        row.refresh_from_db()
        expected = json.decode(json.encode(comparison_of(row)))
        assert without(par, "note") == without(expected, "note", "number", "seat", "club_version")


def test_a_match_goes_on_from_whatever_was_saved_and_is_handed_over_once():
    script = """
        const seat = phone.sitAt(first, { random });
        const end = await seat.playUntil(isOver);
        await seat.ask({ type: "configure", pace: "fast" });
        const resumed = [];
        for (const { state } of seat.saves.slice(41, -1).filter((_, at) => at % 8 === 0)) {
          const again = phone.sitAt(phone.restored(state));
          resumed.push([(await again.playUntil(isOver)).match, again.saves.filter((each) => each.finished).length]);
        }
        const strange = [undefined, null, "text", { ...first, format: 2 }].map(phone.restored);
        return [end.match, seat.saves, resumed, strange];
    """
    end, saves, resumed, strange = on_the_phone(OPEN + script)
    cards = [sum(len(deal["played"]) for deal in each["state"]["match"]["deals"]) for each in saves]
    assert cards == [*range(41), *range(40, 81), 80]
    assert resumed == [[end, 1]] * 5 + [[end, 0]]
    assert strange == [None] * 4

    [finished] = filter(None, (each["finished"] for each in saves))
    assert (finished["id"], finished["bots"]) == (end["id"], [[None, "club", "club", "club"]] * 2)
    assert list(read_record(finished["record"].encode()).match.score.games) == end["score"]


def test_a_wrong_command_is_refused_and_changes_nothing():
    script = """
        const seat = phone.sitAt(first, { random });
        const mustFollow = (view) => myTurn(view) && view.you.legal.length < view.you.hand.length;
        const { you, match } = await seat.playUntil(mustFollow);
        const [{ version }, saved] = [match, seat.saves.length];
        const codes = [];
        for (const command of [
          { type: "play", card: you.legal[0], version: version - 1 },
          { type: "play", card: phone.PACK.find((card) => !you.hand.includes(card)), version },
          { type: "play", version },
          { type: "play", card: you.hand.find((card) => !you.legal.includes(card)), version },
          { type: "hint", version: version + 1 },
          { type: "bot", seat: 0, level: "club" },
          { type: "bot", seat: 1, level: null },
          { type: "bot", seat: 1, level: "master" },
          { type: "bot", seat: 4, level: "club" },
          { type: "configure", pace: "brisk", rules: { tie: "carry" } },
          { type: "configure", pace: "fast", rules: { target: 21 } },
          { type: "say", phrase: "hello" },
          { type: "toString" },
        ]) codes.push(await seat.ask(command));
        const unchanged = seat.saves.length === saved;
        const twice = [1, 2].map(() => ({ type: "play", card: you.legal[0], version }));
        for (const command of twice) seat.table.command(command);
        const second = await seat.next(({ sent }) => sent === twice[1]);
        return [codes, unchanged, second.code, await seat.table.par(1)];
    """
    codes, unchanged, second_tap, par_in_mid_deal = on_the_phone(OPEN + script)
    assert codes == [
        *("stale", "not_in_hand", "not_in_hand", "must_follow", "stale", "seat_taken", "in_match", "needs_line"),
        *("malformed", "malformed", "malformed", "not_private", "not_private"),
    ]
    assert (unchanged, second_tap, par_in_mid_deal) == (True, "stale", None)


def test_hints_new_rules_other_bots_a_new_match_and_leaving():
    script = """
        const seat = phone.sitAt(first, { random });
        const { match } = await seat.playUntil(myTurn);
        seat.table.send({ type: "hint", version: match.version });
        const hint = await seat.next(({ type }) => type === "hint");
        const clubs = await phone.choose("club", phone.progressOf(seat.saves.at(-1).state.match).position, first.rules);
        await seat.ask({ type: "configure", rules: { target: 7 } });
        await seat.ask({ type: "bot", seat: 2, level: "beginner" });
        const before = seat.messages.findLast(({ type }) => type === "view");
        seat.table.send({ type: "start" });
        const after = await seat.playUntil(() => true);
        seat.table.command({ type: "leave" });
        await seat.next(({ type }) => type === "bye");
        return [hint, clubs, before, after, seat.saves.at(-1), seat.table.send({ type: "start" })];
    """
    hint, clubs, before, after, last_save, is_open = on_the_phone(OPEN + script)
    assert json.decode(json.encode(hint), type=AnyMessage).card == clubs
    assert (before["match"]["rules"]["deals"], before["table"]["rules"]) == (2, after["match"]["rules"])
    assert after["match"]["rules"] == rules_view(HouseRules(target=7))
    assert [seat["bot"] for seat in after["seats"]] == [None, "club", "beginner", "club"]
    assert after["match"]["id"] != before["match"]["id"]
    assert after["match"]["version"] > before["match"]["version"]
    assert (last_save, is_open) == ({"state": None, "finished": None}, False)


def test_ready_deals_at_once():
    script = """
        const played = phone.sitAt(first, { random });
        await played.playUntil(isOver);
        const seat = phone.sitAt(played.saves[40].state, { pauseScale: 1000 });
        await seat.ask({ type: "ready" });
        await seat.ask({ type: "ready" });
        return seat.messages.filter(({ match }) => match).map(({ match }) => [match.phase, match.deal.number]);
    """
    assert on_the_phone(OPEN + script) == [["between", 1], ["playing", 2], ["playing", 2]]


def test_without_its_weights_or_its_storage_the_table_says_so_and_then_goes_on():
    script = """
        let isFull = false;
        phone.line.isUp = false;
        const seat = phone.sitAt(first, { random, save: async () => { if (isFull) throw new Error("quota"); } });
        let isStuck = false;
        const playing = seat.playUntil((view) => isStuck && myTurn(view));
        while (!seat.messages.some(({ type }) => type === "notice")) await new Promise(setImmediate);
        isStuck = phone.line.isUp = true;
        const { you, match } = await playing;
        const play = () => seat.ask({ type: "play", card: you.legal[0], version: match.version });
        isFull = true;
        const refused = await play();
        isFull = false;
        return [seat.messages.filter(({ type }) => type === "notice").length, refused, await play()];
    """
    assert on_the_phone(OPEN + script) == [1, "unavailable", "done"]
