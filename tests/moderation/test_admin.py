"""The admin's pages: what they do, and what they never show."""

import re

import pytest
from django.contrib import admin
from django.contrib.auth.models import Group, Permission, User
from django.core.management import call_command
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.models import ChatLine, Match, Player, Table
from games.tables.actions import chat
from games.tables.state import decode
from lobby.models import Case, Decision, Invite
from lobby.moderation import cases, group, players
from lobby.moderation.admin.base import ModerationAdmin
from lobby.moderation.evidence import gather
from lobby.moderation.log import Grounds
from lobby.notifications import outbox
from lobby.tables import seat_passes
from tests.moderation.staff import client_of, page_of

DESKS = [model for model, model_admin in admin.site._registry.items() if isinstance(model_admin, ModerationAdmin)]
CARD = re.compile(r"\b[A7KJQ2-6][CDHS]\b")


def list_of(model):
    return f"/admin/{model._meta.app_label}/{model._meta.model_name}/"


def quarrel(world):
    ana, rui = world.players(2)
    Player.objects.filter(pk=rui.pk).update(address="f" * 32)
    table = world.private_table(ana, rui).start(ana).act(chat.say, rui, None, "idiot")
    return cases.file_report(ana, "", gather(ana, rui.pk, table.id), "abuse", "He keeps at it")


@pytest.fixture
def case(world):
    return quarrel(world)


def decide(desk, case, measure, **fields):
    chosen = {"line": ChatLine.objects.get().pk, "replay": Match.objects.get().replay_id, "span": 24}
    seen = case.reports.earliest("id").pk
    return desk.post(page_of(case), {"measure": measure, "reason": "Rude", "last_report": seen, **chosen, **fields})


def test_the_admin_opens_on_what_needs_attention_in_english(case, desk):
    page = desk.get("/admin/", HTTP_ACCEPT_LANGUAGE="pt-pt")
    summary = page.context["summary"]
    assert [summary[name] for name in ("open_cases", "live_tables", "players_online", "matches_today")] == [1, 1, 2, 1]
    assert page_of(case) in page.text
    assert 'lang="en"' in page.text


@pytest.mark.parametrize(
    "measure", ["dismiss", "warn", "mute", "ban", "ban_address", "reset_name", "hide_line", "hide_replay"]
)
def test_one_step_decides_a_case_logs_it_and_can_be_undone(case, desk, measure):
    assert decide(desk, case, measure).status_code == 302
    decision = Decision.objects.get()
    assert (decision.kind, decision.reason, decision.moderator_name, decision.case) == (measure, "Rude", "judge", case)
    assert not cases.open_cases()

    assert "judge" in desk.post(page_of(decision), {"measure": "undo", "reason": "Oops"}, follow=True).text
    player = Player.objects.get(pk=case.player_id)
    assert (player.name, player.is_muted, player.is_banned, outbox.current().count()) == ("Rui", False, False, 0)
    assert (ChatLine.objects.get().hidden, Match.objects.get().hidden) == (False, False)
    assert Decision.objects.get().undo_reason == "Oops"


def test_a_ban_can_take_the_address_with_it_after_a_warning_about_cafes(case, desk):
    assert "café" in desk.get(page_of(case)).text
    decide(desk, case, "ban", span=0, address_span=72, keep_open="on")
    assert [decision.status for decision in Decision.objects.all()] == ["Until 2030-01-07 21:00", "For good"]
    assert cases.open_cases().get() == case


@pytest.mark.parametrize(
    ("measure", "fields"),
    [("ban", {"reason": " \u202e "}), ("ban_address", {"span": 0}), ("hide_line", {"line": ""}), ("crown", {})],
)
def test_a_decision_that_is_not_whole_changes_nothing(case, desk, measure, fields):
    page = decide(desk, case, measure, **fields)
    assert (page.status_code, Decision.objects.count(), cases.open_cases().count()) == (400, 0, 1)
    assert "errorlist" in page.text


def test_a_report_that_the_moderator_has_not_seen_keeps_the_case_open(case, desk, world):
    eva = world.player("Eva")
    cases.file_report(eva, "", gather(case.reports.get().reporter, case.player_id), "spam", "")
    decide(desk, case, "warn")
    assert cases.open_cases().get().decisions.count() == 1


def test_no_page_shows_a_card_a_secret_a_code_or_an_address_even_to_a_superuser(case, because):
    row, player = Table.objects.get(), Player.objects.get(pk=case.player_id)
    table = decode(row.state)
    players.ban_address(because(), player, players.LONGEST_ADDRESS_BAN)
    codes = [Invite.objects.create(table=row).code, seat_passes.issue_pass(table, player).code]
    secrets = [*codes, table.match.deal.proof.secrets[0], table.match.shuffle.secret, player.address]
    chief = client_of(User.objects.create_superuser("chief"))

    assert set(admin.site._registry) == {*DESKS, User, Group}
    for path in ["/admin/", *map(list_of, DESKS), *(page_of(row) for model in DESKS for row in model.objects.all())]:
        page = chief.get(path)
        assert page.status_code == 200
        text = re.sub(r"<svg.*</svg>", "", page.text, flags=re.DOTALL)
        assert not CARD.findall(text) + [secret for secret in secrets if secret in text], path


@pytest.mark.parametrize(
    "query",
    [
        "games/table/?state__contains=7H",
        "games/table/?state__regex=AS",
        "games/table/?invites__code__startswith=a",
        "games/match/?table__state__contains=7H",
        "games/match/?deals__hands__contains=7H",
        "games/player/?address__startswith=f",
        "lobby/decision/?target__startswith=f",
    ],
)
def test_a_list_cannot_be_filtered_by_what_it_hides(desk, query):
    assert desk.get(f"/admin/{query}").status_code == 400


def test_not_even_a_superuser_can_add_edit_or_delete_a_row(case):
    chief, match = client_of(User.objects.create_superuser("chief")), Match.objects.get()
    before = list(Match.objects.values())
    for path in (f"{list_of(Match)}add/", f"{page_of(match)}change/", f"{page_of(match)}delete/"):
        assert chief.post(path, {"post": "yes", "score_0": 4}).status_code == 404
    chief.post(page_of(match), {"score_0": 4})
    chief.post(list_of(Match), {"action": "delete_selected", "_selected_action": match.pk, "post": "yes"})
    assert list(Match.objects.values()) == before


def test_the_group_has_these_rights_and_no_more_however_often_the_site_is_migrated(moderator, desk):
    call_command("migrate", verbosity=0)
    assert moderator.get_all_permissions() == set(group.PERMISSIONS)
    for path in (f"/admin/auth/user/{moderator.pk}/change/", "/admin/auth/user/add/", "/admin/auth/group/add/"):
        assert desk.post(path, {"is_superuser": "on"}).status_code == 403


def test_staff_outside_the_group_see_nothing_and_a_reader_decides_nothing(case):
    user = User.objects.create_user("clerk", is_staff=True)
    clerk = client_of(user)
    assert "Rui" not in clerk.get("/admin/").text
    assert {clerk.get(path).status_code for path in (page_of(case), *map(list_of, DESKS))} == {403}
    user.user_permissions.add(Permission.objects.get(codename="view_case"))
    assert (clerk.get(page_of(case)).status_code, decide(clerk, case, "ban").status_code) == (200, 403)


def test_a_banned_moderator_is_out_of_the_admin(world, moderator, desk):
    players.ban(Grounds(User.objects.create_superuser("chief"), "Rogue"), world.player("Judge", moderator), None)
    assert desk.get("/admin/").url.startswith("/admin/login/")


def test_searches_find_a_row_however_its_name_is_spelt(case, desk):
    row = Table.objects.get()
    invite = Invite.objects.create(table=row)
    for found, term in [
        (row, "RÚI"),
        (row, f"https://example.org/t/{row.pk}/"),
        (row, f"https://example.org/j/{invite.code}"),
        (case, "rui"),
        (case.player, "r u i"),
        (case.player, case.player_id),
        (ChatLine.objects.get(), "IDIOT"),
        (Match.objects.get(), "Rui"),
    ]:
        assert page_of(found) in desk.get(list_of(found), {"q": term}).text, term
        assert page_of(found) not in desk.get(list_of(found), {"q": "nobody"}).text


def test_every_filter_works_and_a_longer_list_takes_no_more_queries(world, case, desk, because):
    def queries():
        with CaptureQueriesContext(connection) as captured:
            pages = [desk.get(path) for path in ("/admin/", *map(list_of, DESKS))]
        return len(captured), pages

    players.warn(because(), case.player)
    few, pages = queries()
    for page in pages[1:]:
        for link in re.findall(r'href="(\?[^"]+)"', page.text):
            assert desk.get(page.request["PATH_INFO"] + link.replace("&amp;", "&")).status_code == 200, link
    for _ in range(3):
        players.warn(because(), quarrel(world).player)
    assert Case.objects.count() == 4
    assert queries()[0] == few
