"""What a report may attach, and what it keeps."""

import pytest
from django.contrib.auth.models import User

from games.models import ChatLine, Match, Player, Table
from games.players import limits
from games.tables import renaming
from games.tables.actions import chat
from lobby.models import Case, Report
from lobby.moderation import cases, content
from lobby.moderation.evidence import LINES_AFTER, LINES_BEFORE
from lobby.tables import members, owning
from lobby.tables.invites import replace_invite
from tests.moderation.staff import guest_client, page_of, report_link


def say(table, player, text):
    table.act(chat.say, player, None, text)
    return ChatLine.objects.latest("id")


def report(reporter, reason="abuse", comment="", **ids):
    return guest_client(reporter).post(report_link(**ids), {"reason": reason, "comment": comment})


def test_a_report_keeps_the_chat_around_the_line_and_the_names_at_the_time(world):
    ana, rui = world.players(2)
    table = world.private_table(ana, rui).start(ana)
    lines = [say(table, rui if number == 25 else ana, f"line {number}") for number in range(40)]
    assert report(ana, player=rui.pk, line=lines[25].pk, comment="Again!").status_code == 302
    match_id = table.state.match.id
    renaming.rename_guest(rui, "Angel")
    Table.objects.all().delete()
    rui.delete()

    kept = Report.objects.get()
    assert [line["text"] for line in kept.chat] == [f"line {n}" for n in range(25 - LINES_BEFORE, 26 + LINES_AFTER)]
    assert [line["name"] for line in kept.chat if line["accused"]] == ["Rui"]
    assert (kept.name, kept.names, kept.replay_id, kept.comment) == ("Rui", ["Ana", "Rui", "", ""], match_id, "Again!")


def test_reports_gather_into_one_case_that_counts_each_reporter_once(world):
    ana, rui, eva = world.players(3)
    table = world.private_table(ana, rui, eva)
    for reporter, reason in ((ana, "abuse"), (ana, "abuse"), (ana, "spam"), (eva, "abuse")):
        report(reporter, reason, player=rui.pk, table=table.id)
    case = Case.objects.get()
    assert (case.reporters, case.reports.count()) == (2, 3)

    ana.delete()
    report(eva, "name", player=rui.pk, table=table.id)
    assert Case.objects.get().reporters == 2


def test_a_report_after_a_case_is_closed_opens_another_and_undoing_the_dismissal_joins_them(world, desk):
    ana, rui, eva = world.players(3)
    table = world.private_table(ana, rui, eva)
    report(ana, player=rui.pk, table=table.id)
    first = Case.objects.get()
    desk.post(page_of(first), {"measure": "dismiss", "reason": "Banter", "span": 1, "last_report": 2**40})
    report(eva, player=rui.pk, table=table.id)
    assert cases.open_cases().get() != first

    desk.post(page_of(first.decisions.get()), {"measure": "undo", "reason": "Not banter"})
    case = Case.objects.get()
    assert (case.closed_at, case.reporters) == (None, 2)


def test_nobody_can_attach_or_read_what_they_could_not_see(world):
    ana, rui, eva = world.players(3)
    private, other = world.private_table(ana, rui).start(ana), world.private_table(eva)
    secret, running = say(private, rui, "between us"), private.state.match.id
    for reporter, ids in [
        (eva, {"player": rui.pk, "table": private.id}),
        (eva, {"player": rui.pk, "line": secret.pk}),
        (eva, {"player": rui.pk, "line": secret.pk, "table": other.id}),
        (eva, {"player": rui.pk, "table": other.id}),
        (eva, {"player": rui.pk, "replay": running}),
        (eva, {"player": rui.pk}),
        (ana, {"player": eva.pk, "table": private.id}),
        (rui, {"player": ana.pk, "line": secret.pk}),
        (ana, {"player": 2**70}),
    ]:
        page = guest_client(reporter).get(report_link(**ids))
        assert (page.status_code, report(reporter, **ids).status_code) == (404, 404), ids
        assert b"between us" not in page.content
    assert not Report.objects.exists()


def test_someone_put_out_by_the_host_can_report_the_chat_until_their_own_last_word(world):
    ana, rui = world.players(2)
    table = world.private_table(ana, rui)
    for player, text in ((ana, "idiot"), (rui, "why?")):
        say(table, player, text)
    with members.changing(table.id) as family:
        owning.remove(family, family.member_of(rui.pk))
    replace_invite(table.id, ana)
    later = say(table, ana, "good riddance")

    assert report(rui, player=ana.pk, line=later.pk).status_code == 404
    report(rui, player=ana.pk, table=table.id)
    assert [line["text"] for line in Report.objects.get().chat] == ["idiot", "why?"]


def test_a_passer_by_reports_from_a_profile_or_a_replay_until_the_replay_is_hidden(world, client, because):
    ana = world.player("Ana", User.objects.create_user("Ana"))
    table = world.private_table(ana).start(ana)
    replay_id = table.state.match.id
    Match.objects.update(ending="won")
    assert client.get(report_link(player=ana.pk)).status_code == 200
    assert Player.objects.count() == 1

    sent = client.post(report_link(player=ana.pk, replay=replay_id), {"reason": "name"}, follow=True)
    assert f'href="/replays/{replay_id}/"' in sent.text
    assert Report.objects.get().names == ["Ana", "", "", ""]
    content.hide_replay(because(), replay_id)
    assert client.get(report_link(player=ana.pk, replay=replay_id)).status_code == 404


def test_a_refused_report_says_why_and_keeps_what_was_typed(world):
    ana, rui = world.players(2)
    ids = {"player": rui.pk, "table": world.private_table(ana, rui).id}
    assert "cannot report yourself" in report(rui, **ids).text
    no_reason = report(ana, "", "my long story", **ids)
    for _ in range(limits.Limit.REPORTS.count):
        limits.spend(limits.Limit.REPORTS, ana.pk)
    too_many = report(ana, "abuse", "my long story", **ids)

    assert (no_reason.status_code, too_many.status_code) == (400, 429)
    assert "my long story" in no_reason.text
    assert "my long story" in too_many.text
    assert not Report.objects.exists()


@pytest.mark.parametrize(
    "elsewhere", ["https://example.org/", "//example.org/", "javascript:alert(1)", "/\\example.org"]
)
def test_the_way_back_never_leads_off_the_site(world, client, elsewhere):
    assert client.get("/report/sent/", {"next": elsewhere}).context["back"] == "/"
    assert client.post("/letters/1/read/", {"next": elsewhere}).url == "/"
