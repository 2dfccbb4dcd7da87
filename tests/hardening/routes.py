"""Every HTTP route, what each role gets from it, and a site on which to try them."""

from contextlib import contextmanager
from typing import NamedTuple

from django.contrib.auth.models import Group, User
from django.db import connection, transaction
from django.middleware.csrf import CSRF_SECRET_LENGTH
from django.test import Client
from django.urls import URLResolver, get_resolver

from games.coach.puzzles.puzzle import shipped
from games.common.days import today
from games.models import ChatLine, Match
from games.tables.actions import chat, seating
from games.tables.line import waiting
from lobby.daily import days
from lobby.matchmaking import pairs
from lobby.models import Invite, Notification
from lobby.moderation import cases, players
from lobby.moderation.evidence import gather
from lobby.moderation.log import Grounds
from lobby.tables import invites, noticeboards, seat_passes
from lobby.tables.members import Family
from lobby.tournaments.access import table_code
from lobby.tournaments.editions import series_of
from lobby.tournaments.entry_links import links_of
from tests.moderation.staff import client_of, guest_client, make_moderator
from tests.tournaments.desk import Desk

# "nobody" has no cookie. The host has an account; the others are guests, and the banned one used to sit at the table.
ROLES = ("nobody", "stranger", "spectator", "seat", "host", "banned", "moderator")
# Each of these gets what the stranger gets, unless a route says otherwise. The banned one is an organiser too.
STRANGERS_WITH_A_PART = ("organiser", "entrant")


class Route(NamedTuple):
    """`get` and `post` have an answer for each role, or one for all: a status, or "in" for a redirect to sign in.

    `unlike_strangers` has the answers to a GET and a POST for those of STRANGERS_WITH_A_PART that the route knows.
    """

    path: str
    get: str
    post: str = "405"
    fields: dict = {}
    unlike_strangers: dict = {}


PLAYERS = "302 302 302 302 302 403 302"
STAFF = "in in in in in in {}".format
MEMBERS = "403 403 {0} {0} {0} 403 403".format
READERS = "403 403 {0} {0} {0} 403 {0}".format
HOST = "403 403 403 403 {} 403 403".format
NOT_THE_HOST = "in in in in 403 in 403"  # no role here is a superuser
EVENING = {"name": "Os Silva", "pinned": "", "day": "2030-01-11", "time": "21:00", "zone": "Europe/Lisbon"}
DECISION = {"reason": "Rude", "span": "24", "last_report": "0"}
SIGN_IN = {"username": "Ana", "password": "seven of trumps"}
AVOID = {"player": "{accused}", "how": "mute", "on": "1"}
PUZZLE = next(iter(shipped().values()))

ROUTES = {
    "home": Route("/", "200"),
    "learn": Route("/learn/", "200"),
    "tutorial": Route("/learn/tutorial/", "200"),
    "manifest": Route("/manifest.webmanifest", "200"),
    "service-worker": Route("/service-worker.js", "200"),
    "going-back": Route("/tables/now/", "200"),
    "no-line": Route("/offline/", "302"),
    "offline-contents": Route("/offline/contents/", "200"),
    "device-table": Route("/play/device/", "200"),
    "device-upload": Route("/play/device/matches/", "405", "400", {"match": "{{}}", "account": ""}),
    "continue-as-guest": Route("/account/continue/", "405", "302", {"guest": "1:2:3"}),
    "pad": Route("/pad/", "200"),
    "pad-places": Route("/pad/places/", "200"),
    "pad-send": Route("/pad/send/", "405", "400", {"match": ""}),
    "robots": Route("/robots.txt", "200"),
    "sitemap": Route("/sitemap.xml", "200"),
    "host": Route("/host/", NOT_THE_HOST, NOT_THE_HOST),
    "host-address": Route("/host/address/", "405", NOT_THE_HOST),
    "host-setup": Route("/host/setup/guessed", "404", "404"),
    "host-backup": Route("/host/backups/new/", "405", NOT_THE_HOST),
    "host-upload": Route("/host/backups/upload/", "405", NOT_THE_HOST),
    "host-download": Route("/host/backups/any/", "405", NOT_THE_HOST),
    "host-restore": Route("/host/backups/any/restore/", NOT_THE_HOST, NOT_THE_HOST),
    "healthz": Route("/healthz", "200"),
    "earlier-picture": Route("/static/0123456789/img/back.svg", "302"),
    "set_language": Route("/language/?next=/", "302", "302", {"language": "pt-pt"}),
    "javascript-catalog": Route("/language/catalog.js?lang=en", "200"),
    "play-bots": Route("/play/bots/", "405", PLAYERS, {"level": "club"}),
    "play-friends": Route("/play/friends/", "405", PLAYERS),
    "invite": Route("/j/{invite}", "200 200 200 200 200 403 200", "200 200 200 200 200 403 200"),
    "table": Route("/t/{table}/", "403 403 302 302 302 403 200", "403 403 200 200 200 403 200"),
    "table-invite": Route("/t/{table}/invite/", "403 403 200 200 200 403 403", "403 403 403 403 200 403 403"),
    "table-carry": Route("/t/{table}/carry/", "405", "403 403 403 200 200 403 403"),
    "my-tables": Route("/tables/?page=1", "200"),
    "table-drop": Route("/t/{table}/drop/", MEMBERS(200), MEMBERS(302)),
    "table-noticeboard": Route("/t/{table}/noticeboard/", READERS(200)),
    "table-edit": Route("/t/{table}/noticeboard/edit/", HOST(200), HOST(302), EVENING),
    "table-coming": Route("/t/{table}/coming/", "405", MEMBERS(302), {"coming": "1", "name": ""}),
    "table-call": Route("/t/{table}/call/", "405", "403 403 403 200 200 403 403"),
    "table-answer": Route("/t/{table}/call/coming/", "405", "403 403 403 400 400 403 403"),
    "table-calendar": Route("/t/{table}/calendar.ics", MEMBERS(200)),
    "table-standings": Route("/t/{table}/standings/?season=1&by=pairs", READERS(200)),
    "table-matches": Route("/t/{table}/standings/matches/?season=1&who={host}&figure=won&page=1", READERS(404)),
    "table-sheet": Route("/t/{table}/standings/sheet/?season=1", READERS(200)),
    "table-rows": Route("/t/{table}/standings/rows/", HOST(200)),
    "table-change": Route("/t/{table}/change/add-owner/?member={member}", HOST(200), HOST(302)),
    "table-members": Route("/t/{table}/members/", MEMBERS(200)),
    "table-member": Route("/t/{table}/members/{member}/", HOST(200), HOST(302), {"name": "Rui Silva"}),
    "table-who": Route("/t/{table}/who/", "405", "403 403 302 302 409 403 403", {"do": "ask", "id": "{member}"}),
    "member-link": Route("/member/{member_code}", "200 200 200 302 200 403 200", "302 302 302 302 409 403 302"),
    "carry": Route("/carry/{seat_pass}", "200 200 200 200 200 403 200", "302 302 302 302 409 403 302"),
    "play-online": Route("/play/online/", "405", PLAYERS, {"table": "{table}"}),
    "play-pair": Route("/play/pair/", "405", PLAYERS),
    "play-public": Route("/play/public/", "405", PLAYERS),
    "pair": Route("/pair/{pair}", "200", PLAYERS),
    "queue": Route("/queue/", "200"),
    "queue-cancel": Route("/queue/cancel/", "405", "302"),
    "standby": Route("/queue/standby/", "200", "200 200 200 200 200 403 200", {"on": "1"}),
    "lobby": Route("/lobby/?page=1", "200"),
    "outcome": Route("/outcome/{replay}/", "200"),
    "leaderboard": Route("/leaderboard/?page=1", "200"),
    "avoid": Route("/avoid/", "200", "404 404 200 400 200 403 404", AVOID),
    "account": Route("/account/", "200", "302 302 302 302 302 200 302", {"name": "Nova"}),
    "signup": Route("/account/signup/?next=/", "200 200 200 200 302 403 302", PLAYERS, {**SIGN_IN, "username": "Nova"}),
    "login": Route("/account/login/?next=/", "200 200 200 200 302 200 302", "302", SIGN_IN),
    "logout": Route("/account/logout/", "405", "302"),
    "password-change": Route("/account/password/", "in in in in 200 in 200", "in in in in 200 in 200"),
    "password-forgotten": Route("/account/forgotten/", "200", "in", {"email": "ana@example.org"}),
    "password-reset": Route("/account/reset/MQ/not-a-token/", "200", "200"),
    "account-email": Route("/account/email/", "in in in in 200 in 200", "in in in in 200 in 200", {"email": "a@b.pt"}),
    "account-avoided": Route("/account/avoided/?page=1", "200", "404 404 302 400 302 403 404", AVOID),
    "account-download": Route("/account/download/", "405", "404 200 200 200 200 200 200"),
    "account-delete": Route(
        "/account/delete/", "302 200 200 200 200 200 200", "404 302 302 302 200 302 200", {"sure": "on"}
    ),
    "account-preferences": Route("/account/preferences/", "405", "200", {"theme": "dark"}),
    "my-matches": Route("/matches/?before=", "200"),
    "profile": Route("/players/{host}/?before=", "200", "404 404 302 400 302 403 404", AVOID),
    "privacy": Route("/privacy/", "200"),
    "report": Route(
        "/report/?player={accused}&table={table}&line={line}&replay=",
        "404 404 200 400 200 403 404",
        "404 404 302 400 302 403 404",
        {"reason": "abuse", "comment": "Again"},
    ),
    "reported": Route("/report/sent/?next=/", "200"),
    "notification-read": Route("/letters/{notification}/read/", "405", "302", {"next": "/"}),
    "alerts": Route("/alerts/", "200", "404 200 200 200 200 200 200", {"subject": "", "switch": "partner", "on": "0"}),
    "alerts-key": Route("/alerts/key/", "405", "200"),
    "alerts-on": Route("/alerts/on/", "405", "400 400 400 400 400 403 400", {"endpoint": "", "p256dh": "", "auth": ""}),
    "alerts-off": Route("/alerts/off/", "405", "200"),
    "alerts-token": Route("/alerts/token/", "200"),
    "replays": Route("/replays/?player=Ana&who=&since=&until=&sweep=&mine=&before=", "200"),
    "replay-import": Route("/replays/import/", "200", "400 400 400 400 400 403 400", {"text": "not a record"}),
    "replay": Route("/replays/{replay}/", "200"),
    "replay-record": Route("/replays/{replay}/record/", "200"),
    "replay-review": Route("/replays/{replay}/review/", "200", "200 200 200 200 200 403 200"),
    "replay-practice": Route("/replays/{replay}/practice/", "405", PLAYERS, {"deal": "1", "card": "4", "seat": "1"}),
    "daily": Route("/daily/?standings=week", "200", PLAYERS),
    "daily-day": Route("/daily/{day}/?standings=friends", "200", PLAYERS),
    "daily-earlier": Route("/daily/earlier/?page=1", "200"),
    "par": Route("/par/{replay}/1/", "200"),
    "form": Route("/form/", "200"),
    "tournaments": Route("/tournaments/", "200", PLAYERS, {"name": "Festa", "format": "groups", "venue": "hall"}),
    "tournament": Route("/tournaments/{tournament}/?pair=1&round=", "200"),
    "television": Route("/tournaments/{tournament}/tv/", "200"),
    "round-deals": Route("/tournaments/{tournament}/deals/{round}/", "200"),
    "sign-up": Route("/tournaments/{tournament}/sign-up/", "200", "302 302 302 302 302 400 302", {"first": "Eva"}),
    "report-result": Route("/tournaments/{tournament}/table/1/{table_code}/?round=", "200", "302", {"key": "1-2-3"}),
    "desk-link": Route("/desk/{desk_code}", "200 200 200 200 200 302 200", PLAYERS, {}, {"organiser": "302 302"}),
    "tournament-calendar": Route("/tournaments/{tournament}/calendar/", "200"),
    "tournament-feed": Route("/tournaments/{tournament}/calendar.ics?pair=1", "200"),
    "founder-link": Route("/founder/{founder_code}", "200", PLAYERS),
    "entry-link": Route("/entry/{entry_code}?key=", "200", PLAYERS, {"key": "g1-1-4", "ours": "300"}),
    "personal-link": Route("/entrant/{entrant_code}", "200", PLAYERS, {}, {"entrant": "302 302"}),
    "puzzles": Route("/puzzles/", "200"),
    "puzzle-next": Route("/puzzles/next/?theme=", "302"),
    "puzzle-today": Route("/puzzles/today/", "302"),
    "puzzle": Route(
        f"/puzzles/{PUZZLE.id}/?theme=", "200", "200 200 200 200 200 403 200", {"card": PUZZLE.solution.tempting}
    ),
    "puzzle-play": Route(f"/puzzles/{PUZZLE.id}/play/", "405", PLAYERS),
    "admin:index": Route("/admin/", STAFF(200), STAFF(200)),
    "admin:login": Route("/admin/login/?next=/", "200 200 200 200 200 200 302", "200", SIGN_IN),
    "admin:logout": Route("/admin/logout/", "302 302 302 302 302 302 405", "302"),
    "admin:password_change": Route("/admin/password_change/", STAFF(200), STAFF(200)),
    "admin:password_change_done": Route("/admin/password_change/done/", STAFF(200), STAFF(405)),
    "admin:autocomplete": Route("/admin/autocomplete/?term=a", STAFF(403), STAFF(405)),
    "admin:jsi18n": Route("/admin/jsi18n/", STAFF(200), STAFF(405)),
    "admin:view_on_site": Route("/admin/r/1/1/", STAFF(404), STAFF(404)),
    "admin:app_list": Route("/admin/games/", STAFF(200), STAFF(200)),
    "admin:None": Route("/admin/anything/else/", STAFF(404), STAFF(404)),
    "admin:whole-site": Route("/admin/lobby/decision/site/", STAFF(200), STAFF(302), {**DECISION, "measure": "stop"}),
}
for _name, _path, _get, _post, _fields in [
    ("desk", "?round=", 200, 302, {"do": "scores", "seen": "99"}),
    ("desk-encounter", "encounters/{key}/", 200, 302, {"do": "table", "table": "7", "seen": "99"}),
    ("desk-draw", "draw/?round=", 200, 302, {"do": "rearrange", "one": "1", "other": "2", "how": "swap", "seen": "99"}),
    ("desk-pairs", "pairs/", 200, 200, {"do": "add", "first": "Eva", "second": "Lia", "seen": "99"}),
    ("desk-pair", "pairs/{entry}/", 200, 302, {"do": "adjust", "way": "dock", "points": "3", "reason": "Talking"}),
    ("desk-list", "pairs/list/", 200, 200, {"do": "read", "text": "Eva e Lia"}),
    ("desk-import", "import/", 200, 400, {"do": "take_in", "upload": "gone"}),
    ("desk-export", "export/csv/", 200, 200, {}),
    ("desk-print", "print/slips/?round=", 200, 200, {}),
    ("desk-rules", "rules/", 200, 400, {"do": "rules", "name": "Natal", "grace": "5"}),
    ("desk-dates", "dates/?round=", 200, 400, {"do": "pattern", "start": "2047-02-05", "skip": "9/2"}),
    ("desk-again", "again/", 200, 302, {"do": "again", "name": "Natal", "pairs": "1"}),
    ("desk-share", "share/", 200, 302, {"do": "replace_link"}),
    ("desk-log", "log/?page=1", 200, 400, {"do": "undo", "change": "0"}),
]:
    _due = {"organiser": f"{_get} {_post}"}
    ROUTES[_name] = Route(f"/tournaments/{{tournament}}/desk/{_path}", "403", "403", _fields, _due)
for _model, _row, _measure in [
    ("lobby/tournament", "tournament", "hide_tournament"),
    ("lobby/case", "case", "ban"),
    ("lobby/decision", "decision", "undo"),
    ("games/player", "accused", "mute"),
    ("games/table", "table", "close_table"),
    ("games/chatline", "line", "hide_line"),
    ("games/match", "match", "hide_replay"),
]:
    _name, _fields = f"admin:{_model.replace('/', '_')}", {**DECISION, "measure": _measure}
    ROUTES[f"{_name}_changelist"] = Route(f"/admin/{_model}/?q=a&p=1&o=1&show=", STAFF(200), STAFF(200))
    ROUTES[f"{_name}_change"] = Route(f"/admin/{_model}/{{{_row}}}/", STAFF(200), STAFF(302), _fields)
for _model in ("user", "group"):  # a superuser's business
    _paths = {
        "changelist": "",
        "add": "add/",
        **{verb: f"{{{_model}}}/{verb}/" for verb in ("change", "delete", "history")},
    }
    for _name, _path in _paths.items():
        ROUTES[f"admin:auth_{_model}_{_name}"] = Route(f"/admin/auth/{_model}/{_path}", STAFF(403), STAFF(403))
ROUTES["admin:auth_user_password_change"] = Route("/admin/auth/user/{user}/password/", STAFF(403), STAFF(403))


def route_names(resolver=None, prefix=""):
    for route in (resolver or get_resolver()).url_patterns:
        if isinstance(route, URLResolver):
            yield from route_names(route, f"{prefix}{route.namespace}:" if route.namespace else prefix)
        else:
            yield f"{prefix}{route.name}"


def _tournament(organisers, entrant):
    desk = Desk.create(venue="duplicate", pairs=4, sign_up="on", pairs_report="on").draw()
    row = desk.do("encounters/g1-1-4/", "real_cards", real=1).row
    for player in organisers:
        row.organisers.create(player=player)
    row.entrants.filter(person=desk.state.entries[1].people[0]).update(player=entrant)
    return {
        "tournament": row.pk,
        "entry": 1,
        "key": desk.between(1, 4).key,
        "round": desk.progress.current_round,
        "table_code": table_code(row, 1),
        "desk_code": row.code,
        "founder_code": series_of(row).code,
        "entry_code": links_of(row, [1])[1].code,
        "entrant_code": row.entrants.get(player=entrant).code,
    }


class Site:
    """A private table in mid-deal with all the roles, and one of everything that a route can name."""

    def __init__(self, world):
        host = world.player("Ana", User.objects.create_user(**SIGN_IN))
        stranger, spectator, seat, banned, other = map(world.player, ("Ivo", "Eva", "Rui", "Zé", "Lia"))
        moderator = make_moderator()
        parts = {role: world.player(role.title()) for role in STRANGERS_WITH_A_PART}
        world.player("Judge", moderator)
        finished = world.solo_table(other).play_to_end().state.match.id
        table = world.private_table(host, seat, banned).start(host).act(chat.say, seat, None, "idiot")
        invites.let_in(table.id, spectator)
        noticeboards.store(table.id, EVENING)
        players.ban(Grounds(moderator, "Rude"), banned, None)
        warning = players.warn(Grounds(moderator, "Rude"), seat)
        member = Family(table.id).member_of(seat.pk)
        self.ids = {
            "table": table.id,
            "day": days.ensure_day(today()).date.isoformat(),
            "invite": Invite.objects.create(table_id=table.id).code,
            "seat_pass": seat_passes.issue_pass(table.state, seat).code,
            "pair": pairs.open_pair(other).code,
            "host": host.pk,
            "member": member.pk,
            "member_code": member.code,
            "accused": seat.pk,
            "line": ChatLine.objects.get().pk,
            "replay": finished,
            "match": Match.objects.get(replay_id=finished).pk,
            "case": cases.file_report(host, "", gather(host, seat.pk, table.id), "abuse", "").pk,
            "decision": warning.pk,
            "notification": Notification.objects.get(topic=warning.pk).pk,
            "user": moderator.pk,
            "group": Group.objects.get().pk,
            **_tournament(organisers=(parts["organiser"], banned), entrant=parts["entrant"]),
        }
        guests = {"stranger": stranger, "spectator": spectator, "seat": seat, "banned": banned, **parts}
        clients = {role: guest_client(player) for role, player in guests.items()}
        clients |= {"host": client_of(host.user), "moderator": client_of(moderator)}
        self._sessions = {role: client.cookies["sessionid"].value for role, client in clients.items()}
        self._client = Client(enforce_csrf_checks=True, raise_request_exception=False)

    def add_someone_in_line(self, world):
        """Who is then the role "in line". Others first take every seat that is to be had."""
        table, waiter = world.table(self.ids["table"]), world.player("Bia")
        for number in table.state.free_seats:
            table.act(seating.sit, world.player(f"Primo {number}"), number)
        assert table.act(waiting.join_line, waiter).state.is_in_line(waiter.pk)
        self._sessions["in line"] = guest_client(waiter).cookies["sessionid"].value

    def filled(self, route):
        return route.path.format(**self.ids), {name: value.format(**self.ids) for name, value in route.fields.items()}

    def ask(self, role, path, fields=None, *, token=True):
        """A GET, or with fields a POST, which is then rolled back. Its `writes` are the statements that wrote."""
        secret = "t" * CSRF_SECRET_LENGTH
        self._client.cookies.clear()
        self._client.cookies.load({"csrftoken": secret, "sessionid": self._sessions.get(role, "")})
        with _rolled_back() as writes:
            if fields is None:
                response = self._client.get(path)
            else:
                response = self._client.post(path, fields, headers={"X-CSRFToken": secret} if token else {})
        response.writes = writes
        return response


@contextmanager
def _rolled_back():
    writes = []

    def note(execute, sql, *rest):
        if sql.split()[0].upper() in ("INSERT", "UPDATE", "DELETE"):
            writes.append(sql)
        return execute(sql, *rest)

    with transaction.atomic(), connection.execute_wrapper(note):
        yield writes
        transaction.set_rollback(True)
