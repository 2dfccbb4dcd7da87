"""A family at its table, without sockets."""

from games.models import Ending, Presence
from games.rules import score_deal
from games.tables.actions import hosting, matches, seating
from games.tables.line import rotating, second_table, waiting
from games.tables.state import Person
from games.tables.store import change_table
from lobby.tables import invites
from tests.moderation.staff import guest_client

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
        """The winning pair takes so many card points in each deal. No card is played."""

        def end(state):
            match = state.match
            for taken in points:
                by_pair = (taken, 120 - taken)[:: -1 if winner else 1]
                match.results.append(score_deal(by_pair, (5, 5), match.rules))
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

    def client(self, name):
        return guest_client(self[name])

    def url(self, rest=""):
        return f"/t/{self.main.id}/{rest}"
