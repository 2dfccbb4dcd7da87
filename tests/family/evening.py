"""A family at its table, without sockets."""

from urllib.parse import urlencode

from games.models import Ending, Presence
from games.rules import score_deal
from games.tables.actions import hosting, matches, seating
from games.tables.line import rotating, second_table, waiting
from games.tables.state import Person
from games.tables.store import change_table
from lobby.tables import invites, members
from lobby.tables.seasons import Seasons
from tests.moderation.staff import client_of, guest_client

NAMES = ("Ana", "Rui", "Eva", "Tó", "Lia", "Ivo", "Bia", "Gil", "Mia", "Rita", "Nuno", "Olga", "Paulo")


class Family:
    """The first four sit, and the rest join the line. Ana hosts."""

    def __init__(self, world, count, **choices):
        self.world, self.players = world, {}
        self.ana = self.players["Ana"] = world.player("Ana")
        self.invite = invites.create_table_with_invite(self.ana)
        self.main = world.table(self.invite.table_id).connect(self.ana).configure(self.ana, **choices)
        for name in NAMES[1:count]:
            self.arrive(name)

    def __getitem__(self, name):
        return self.players[name]

    @property
    def second(self):
        other = self.main.state.other
        return other and self.world.table(other.id)

    @property
    def line(self):
        return [person.name for person in self.main.state.line.people]

    def seated(self, table=None):
        return [seat.person and seat.person.name for seat in (table or self.main).state.seats]

    def pairs(self, table=None):
        names = self.seated(table)
        return {frozenset(names[0::2]), frozenset(names[1::2])}

    def enter(self, name):
        player = self.players[name] = self.world.player(name)
        invites.let_in(self.main.id, player)
        self.main.connect(player)
        return player

    def arrive(self, name):
        player, free = self.enter(name), self.main.state.free_seats
        self.main.act(seating.sit, player, free[0]) if free else self.main.act(waiting.join_line, player)
        self.settle()

    def settle(self):
        """The job runs, and each open page goes where the link now leads."""
        self.world.run(second_table.KEEP_IN_STEP, self.main.id)
        for socket in Presence.objects.filter(player__in=self.players.values()):
            own = second_table.table_for(self.main.state, socket.player_id)
            if own.id != socket.table_id:
                self.world.table(socket.table_id).disconnect(socket.player)
                self.world.table(own.id).connect(socket.player)

    def host_of(self, table):
        return next(player for player in self.players.values() if player.pk == table.state.host.id)

    def start(self, table=None):
        table = table or self.main
        table.act(hosting.start, self.host_of(table))
        self.settle()

    def finish(self, table=None, winner=0, points=(61, 61, 61, 61)):
        """The winning pair takes so many card points in each deal. Those seated have played all their cards."""

        def end(state):
            match = state.match
            for taken in points:
                by_pair = (taken, 120 - taken)[:: -1 if winner else 1]
                match.results.append(score_deal(by_pair, (5, 5), match.rules))
            sitters = {
                number: seat.person.id for number, seat in enumerate(state.seats) if seat.person and not seat.away
            }
            match.cards_played = {number: {player: 10 * len(points)} for number, player in sitters.items()}
            match.deal = None
            matches.end_match(state, match, Ending.WON)

        self.world.skip(minutes=10)
        change_table((table or self.main).id, end)
        self.settle()

    def play(self, table=None, **result):
        self.start(table)
        self.finish(table, **result)

    def rotate(self, table=None):
        table = table or self.main
        rotating.rotate(table.id, Person.of(self.host_of(table)))
        self.settle()

    def figures(self, pairs=False, season=None):
        """Matches, wins, game points, sweeps and the best streak, in the order of the standings."""
        seasons = Seasons(members.Family(self.main.id), season)
        return {
            "+".join(seasons.family.names[person] for person in each.people): (
                len(each.played), len(each.won), each.games, each.sweeps, len(each.streak)
            )
            for each in (seasons.by_partnership if pairs else seasons.by_person)
        }  # fmt: skip

    def member(self, name):
        return members.Family(self.main.id).member_of(self[name].pk)

    def change(self, name, what, fields=None, **about):
        """An owner's change, as its confirmation posts it."""
        return self.client(name).post(self.url(f"change/{what}/?{urlencode(about)}"), fields)

    def board(self, name):
        return self.client(name).get(self.url("noticeboard/")).json()

    def say(self, name, do, number=0):
        """What a browser says about who it is, or answers to another."""
        answer = self.client(name).post(
            self.url("who/"), {"do": do, "id": number}, headers={"Accept": "application/json"}
        )
        self.settle()
        return answer.json()

    def confirm(self, *names, said="yes"):
        for name in names:
            [request] = self.board(name)["requests"]
            self.say(name, said, request["id"])

    def go_home(self, *names):
        for table in filter(None, (self.second, self.main)):
            table.disconnect(*map(self.players.get, names or self.players))

    def new_browser(self, name):
        """They lose their cookie, and open the invite in a browser that the table does not know."""
        self.go_home(name)
        self.players[name] = self.world.player(name)
        self.open_link(name)

    def personal_link(self, name):
        return f"/member/{self.member(name).code}"

    def open_link(self, *names):
        for name in names:
            assert self.client(name).post(invites.path_of(invites.open_invite(self.main.id))).status_code == 200
            self.main.connect(self[name])
        self.settle()

    def client(self, name):
        return client_of(self[name].user) if self[name].is_account else guest_client(self[name])

    def url(self, rest=""):
        return f"/t/{self.main.id}/{rest}"
