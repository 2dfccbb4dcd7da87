"""Each measure, its undoing, and what the player is told."""

from datetime import timedelta

import pytest
from django.contrib.auth.models import User
from django.utils import timezone

from games.models import ChatLine, Match, Participant, Player
from games.players import limits
from games.tables import hooks, renaming
from games.tables.actions import chat, hosting, seating
from lobby import retention
from lobby.accounts.merging import absorb_guest
from lobby.models import Case, Decision, Invite, Walkout
from lobby.moderation import cases, content, players, site_wide, tables, undoing
from lobby.moderation.evidence import Evidence
from lobby.moderation.log import Grounds
from lobby.notifications.pages import unread
from tests.moderation.staff import guest_client, make_moderator
from tests.world import refused

HOUR, DAY = timedelta(hours=1), timedelta(days=1)
CAFE = "198.51.100.7"


def fresh(player):
    return Player.objects.get(pk=player.pk)


def told(player):
    return " ".join(text for _id, text in unread(player))


def accuse(player, reporter):
    return cases.file_report(reporter, "", Evidence(player), "abuse", "")


@pytest.mark.parametrize(
    ("sanction", "field", "reason"),
    [(players.mute, "muted_until", "mute_reason"), (players.ban, "banned_until", "ban_reason")],
)
def test_undoing_one_of_two_overlapping_sanctions_leaves_the_other(world, because, sanction, field, reason):
    ana = world.player("Ana")
    for_good = sanction(because("Worse"), ana, None)
    short = sanction(because("Bad"), ana, HOUR)
    assert getattr(fresh(ana), reason) == "Worse"
    undoing.undo(because(), for_good)
    assert (getattr(fresh(ana), field), getattr(fresh(ana), reason)) == (timezone.now() + HOUR, "Bad")
    undoing.undo(because("Mistake"), short)
    assert getattr(fresh(ana), field) is None

    short.refresh_from_db()
    assert (short.moderator_name, short.undone_by, short.undo_reason) == ("judge", "judge", "Mistake")
    with refused("done"):
        undoing.undo(because(), short)


def test_a_ban_gives_the_seat_to_a_bot_says_why_and_until_when_and_runs_out(world, because):
    ana, rui = world.players(2)
    table = world.matchmade_table(ana, rui, None, None)
    players.ban(because("100% rude"), rui, HOUR)
    assert (table.state.seats[1].person, table.state.seats[1].bot) == (None, "club")
    assert not Walkout.objects.exists()

    refusal = guest_client(rui).post("/play/bots/")
    assert refusal.status_code == 403
    assert "until 2030-01-04 22:00 UTC (1\xa0hour from now). The reason: 100% rude" in refusal.text
    world.skip_to(timezone.now() + HOUR)
    assert guest_client(rui).post("/play/bots/").status_code == 302
    assert not told(rui)


def test_a_warning_waits_on_every_page_until_its_own_player_has_read_it(world, because):
    ana, rui = world.players(2)
    players.warn(because("No insults"), ana)
    browser, read = guest_client(ana), f"/letters/{ana.notifications.get().pk}/read/"
    assert "No insults" not in guest_client(rui).post(read, follow=True).text
    assert all("No insults" in browser.get(path).text for path in ("/", "/learn/", "/"))
    assert "No insults" not in browser.post(read, {"next": "/learn/"}, follow=True).text


def test_a_double_click_decides_once(world, because):
    ana = world.player("Ana")
    players.mute(because(), ana, HOUR)
    with refused("done"):
        players.mute(because(), ana, HOUR)


def test_an_address_ban_outlasts_cleared_cookies_but_only_for_play_with_strangers(world, because, client):
    ana = world.player("Ana")
    with refused("no_address"):
        players.ban_address(because(), ana, DAY)
    guest_client(ana, REMOTE_ADDR=CAFE).post("/play/bots/")
    for too_long in (None, 8 * DAY):
        with refused("too_long"):
            players.ban_address(because(), fresh(ana), too_long)
    decision = players.ban_address(because("Spam"), fresh(ana), DAY)
    assert CAFE not in str([*Decision.objects.values(), *Player.objects.values()])

    for path, status in (("/play/online/", 403), ("/play/public/", 403), ("/play/friends/", 302), ("/play/bots/", 302)):
        assert client.post(path, REMOTE_ADDR=CAFE).status_code == status
    hooks.lobby.require_may_join_strangers(ana, limits.address_key("198.51.100.8"))
    undoing.undo(because(), decision)
    assert client.post("/play/online/", REMOTE_ADDR=CAFE).status_code == 302


def test_a_reset_nickname_is_gone_everywhere_and_cannot_be_taken_again_until_undone(world, because):
    ana, rude = world.player("Ana"), world.player("Rude")
    table = world.private_table(ana, rude).start(ana).act(chat.say, rude, None, "hello")

    def names():
        seated = table.state.seats[1].person.name
        return {fresh(rude).name, seated, ChatLine.objects.get().name, Participant.objects.get(player=rude).name}

    decision = players.reset_name(because(), rude)
    (given,) = names()
    assert given != "Rude"
    assert given in told(rude)
    with refused("bad_name"):
        renaming.rename_guest(fresh(rude), "r u d e")
    undoing.undo(because(), Decision.objects.get(pk=decision.pk))
    assert names() == {"Rude"}


def test_a_hidden_message_and_a_hidden_replay_come_back_when_undone(world, because, client):
    ana = world.player("Ana")
    table = world.solo_table(ana).act(chat.say, ana, None, "bad word").play_to_end()
    replay = f"/replays/{table.state.match.id}/"
    shown = table.state.chat
    hidings = [
        content.hide_line(because(), ChatLine.objects.get()),
        content.hide_replay(because(), table.state.match.id),
    ]
    assert (chat.latest_lines(table.state), table.state.chat) == ([], shown + 1)
    assert client.get(replay).status_code == 403
    with refused("done"):
        content.hide_line(because("Twice"), ChatLine.objects.get())

    for decision in hidings:
        undoing.undo(because(), decision)
    assert (len(chat.latest_lines(table.state)), client.get(replay).status_code) == (1, 200)


def test_a_removed_player_is_told_why_and_may_sit_again_only_once_it_is_undone(world, because):
    ana, rui = world.players(2)
    table = world.private_table(ana, rui).start(ana)
    decision = tables.remove_player(because("Stalling"), table.id, rui)
    assert table.state.seats[1].bot
    assert "removed you from a table. The reason: Stalling" in told(rui)
    with refused("barred"):
        table.act(seating.sit, rui, 1)
    undoing.undo(because(), decision)
    assert table.act(seating.sit, rui, 1).state.seats[1].waiting.id == rui.pk
    assert not told(rui)


def test_revoking_an_invite_and_closing_a_table_are_final_and_explained(world, because, client):
    ana, rui = world.players(2)
    table = world.private_table(ana, rui).start(ana)
    link = f"/j/{Invite.objects.create(table_id=table.id).code}"
    tables.revoke_invite(because("Posted as spam"), table.id)
    assert client.get(link).status_code == 410
    closing = tables.close_table(because("Gambling"), table.id)
    assert (table.state.closed, Match.objects.get().ending) == (True, "stopped")
    assert all("Posted as spam" in told(player) and "Gambling" in told(player) for player in (ana, rui))
    with refused("done"):
        undoing.undo(because(), closing)


def test_the_switch_stops_new_matches_while_those_under_way_finish(world, because, client):
    ana, rui = world.players(2)
    running, waiting = world.solo_table(ana), world.private_table(rui)
    switch = site_wide.stop_new_matches(because("Upgrade at ten"))
    with refused("stopped"):
        waiting.act(hosting.start, rui)
    assert [client.post(path).status_code for path in ("/play/bots/", "/play/online/")] == [503, 503]
    assert "Upgrade at ten" in client.get("/").text
    assert running.play_to_end().state.match.ending == "won"
    undoing.undo(because(), switch)
    assert waiting.start(rui).state.running


def test_a_notice_is_shown_in_the_readers_language_until_its_time_is_up(world, because, client):
    site_wide.post_notice(because("Party tonight"), "Festa hoje", HOUR)
    assert "Party tonight" in client.get("/learn/").text
    assert "Festa hoje" in client.get("/learn/", HTTP_ACCEPT_LANGUAGE="pt-br").text
    world.skip_to(timezone.now() + HOUR)
    assert "Party tonight" not in client.get("/learn/").text


def test_only_a_superuser_acts_on_staff_and_nobody_on_themselves(world, because, moderator):
    chief = Grounds(User.objects.create_superuser("chief"), "Abuse of office")
    colleague, own = world.player("Eva", make_moderator("eva")), world.player("Judge", moderator)
    for staff in (colleague, own):
        with refused("staff"):
            players.warn(because(), staff)
        decision = players.mute(chief, staff, HOUR)
        with refused("staff"):
            undoing.undo(because(), decision)
    with refused("staff"):
        players.ban(chief, world.player("Chief", chief.moderator), None)


def test_signing_in_brings_the_guests_case_along(world):
    user = User.objects.create_user("Ana")
    account, guest, rui, eva = world.player("Ana", user), *(world.player(name) for name in ("Guest", "Rui", "Eva"))
    for player, reporter in ((account, rui), (guest, rui), (guest, eva), (eva, guest), (eva, account)):
        accuse(player, reporter)
    absorb_guest(guest.pk, user)

    assert {case.player: case.reporters for case in cases.open_cases()} == {account: 2, eva: 1}


def test_a_player_who_deletes_themselves_leaves_the_case_the_log_and_an_address_to_ban(world, because):
    ana, rui = world.players(2)
    guest_client(ana, REMOTE_ADDR=CAFE).post("/play/friends/")
    accuse(ana, rui)
    players.warn(because(), ana)
    fresh(ana).delete()

    case = cases.open_cases().get()
    assert (case.player, case.name, Decision.objects.get().name) == (None, "Ana", "Ana")
    players.ban_address(because(case=case), None, DAY)
    with refused("address_banned"):
        hooks.lobby.require_may_join_strangers(rui, limits.address_key(CAFE))


def test_addresses_cases_and_the_log_are_each_kept_for_their_time(world, because):
    ana, rui = world.players(2)
    guest_client(ana).post("/play/friends/")
    cases.close(accuse(ana, rui), last_report_seen=2**40)
    still_open = accuse(rui, ana)
    players.ban_address(because(), fresh(ana), DAY)
    for_good = players.ban(because(), ana, None)

    def after(span):
        world.skip_to(for_good.created_at + span)
        world.run("moderation")

    after(retention.ADDRESSES - HOUR)
    assert fresh(ana).address
    assert not Decision.objects.exclude(target="").exists()
    after(retention.ADDRESSES + HOUR)
    assert (fresh(ana).address, Case.objects.count()) == ("", 2)
    after(retention.CLOSED_CASES + HOUR)
    assert (Case.objects.get(), Decision.objects.count()) == (still_open, 2)
    after(retention.DECISIONS + HOUR)
    assert Decision.objects.get() == for_good
