"""Players, presence and the clock, driven by hand: no sockets, threads or sleeping."""

from dataclasses import asdict
from datetime import timedelta

import pytest
from django.utils import timezone

from games.clock import uptime
from games.clock.jobs import JOBS
from games.clock.sweep import sweep
from games.codes import new_id
from games.common.refusals import RefusedError
from games.models import Node, Player, Presence, Table, Uptime
from games.players.identity import GUEST_KEY
from games.rules import CLASSIC
from games.sockets import presence
from games.tables.actions import hosting, playing, seating
from games.tables.duties import next_duty
from games.tables.jobs import tick
from games.tables.opening import among_bots, open_table
from games.tables.policy import PRIVATE, SOLO
from games.tables.sources import FAIR_SHUFFLE
from games.tables.state import Person, Phase, decode
from games.tables.store import change_table, load
from lobby.matchmaking.tables import open_matchmade_table

NODE = "test-node"


def refused(code):
    return pytest.raises(RefusedError, match=f"^{code}$")


def sign_in_guest(client, player):
    """Give Django's test client a guest's cookie."""
    session = client.session
    session[GUEST_KEY] = player.pk
    session.save()
    return client


class World:
    def __init__(self, traveller):
        self._traveller = traveller
        Uptime.objects.create(since=timezone.now(), until=timezone.now())
        self._stay_up()

    def player(self, name, user=None):
        player = Player(user=user, created_at=timezone.now(), seen_at=timezone.now())
        player.set_name(name)
        player.save()
        return player

    def players(self, count=4):
        return [self.player(name) for name in ("Ana", "Rui", "Eva", "Zé")[:count]]

    def solo_table(self, player, rules=CLASSIC, deals=FAIR_SHUFFLE, **seating):
        table = open_table(SOLO, among_bots(Person.of(player), **seating), rules, deals=deals)
        return TableHandle(self, table.id).connect(player)

    def private_table(self, host, *friends):
        """Everyone connected and seated in order; no match yet."""
        opened = open_table(PRIVATE, [Person.of(host), None, None, None], deals=None)
        table = TableHandle(self, opened.id).connect(host, *friends)
        for seat, friend in enumerate(friends, start=1):
            table.act(seating.sit, friend, seat)
        return table

    def matchmade_table(self, *players):
        """By seat, with None for a bot."""
        table = open_matchmade_table([player and Person.of(player) for player in players])
        return TableHandle(self, table.id).connect(*filter(None, players))

    def table(self, table_id):
        return TableHandle(self, table_id)

    def wait(self, **span):
        """Let time pass on a healthy site, with every table's duties done when they are due."""
        end = timezone.now() + timedelta(**span)
        while due := Table.objects.filter(due_at__lte=end).order_by("due_at").first():
            self.skip_to(due.due_at)
            tick(due.id)
        self.skip_to(end)

    def skip(self, **span):
        self.skip_to(timezone.now() + timedelta(**span))

    def skip_to(self, moment):
        self._traveller.move_to(max(moment, timezone.now()))
        self._stay_up()

    def outage(self, **span):
        """Let time pass with the site down, and then bring it back."""
        self._traveller.shift(timedelta(**span))
        presence.renew(NODE)
        uptime.heartbeat()

    def set_clock(self, **span):
        """The machine's clock jumps forward or back, and the site sweeps as it does every second."""
        self._traveller.shift(timedelta(**span))
        presence.renew(NODE)
        sweep()

    def run(self, name, key=""):
        """Run one of the clock's jobs or periodic jobs."""
        JOBS[name].work(key)

    def _stay_up(self):
        Node.objects.update_or_create(id=NODE, defaults={"renewed_at": timezone.now()})
        Uptime.objects.filter(pk=Uptime.objects.last().pk).update(until=timezone.now())


class TableHandle:
    def __init__(self, world, table_id):
        self.world, self.id = world, table_id

    @property
    def state(self):
        return decode(load(self.id).text)

    @property
    def deal(self):
        return self.state.match.deal

    def act(self, action, player, *args, **kwargs):
        change_table(self.id, lambda table: action(table, Person.of(player), *args, **kwargs))
        return self

    def connect(self, *players):
        for player in players:
            socket = Presence(new_id(), node_id=NODE, player=player, table_id=self.id, holder=str(player.pk))
            presence.arrive(socket)
            presence.tell_tables(arrived=[socket])
        return self

    def disconnect(self, *players):
        for socket in Presence.objects.filter(table_id=self.id, player__in=players):
            presence.tell_tables(departed=[socket])
        return self

    def configure(self, host, rules=None, **choices):
        return self.act(hosting.configure, host, hosting.Choices(rules=rules and asdict(rules), **choices))

    def start(self, host):
        """Start a match and wait for its first deal."""
        return self.act(hosting.start, host).play_until(lambda table: table.match.phase is Phase.PLAYING)

    def step(self):
        """The next thing happens: a person plays their first legal card or asks for a deal, or the clock acts."""
        table = self.state
        deal = table.match.deal
        seat = table.seats[deal.position.turn] if table.match.phase is Phase.PLAYING else None
        if seat and seat.person and not seat.away and seat.person.id not in table.absent:
            change_table(self.id, lambda now: playing.play_card(now, seat.person, deal.position.legal[0], now.version))
        elif table.match.phase is Phase.BETWEEN and next_duty(table) is None:  # bots wait for the player
            change_table(self.id, lambda now: playing.ask_for_next_deal(now, now.humans[0]))
            self.step()
        else:
            self.world.skip_to(Table.objects.get(id=self.id).due_at)
            tick(self.id)

    def play_until(self, condition):
        while not condition(self.state):
            self.step()
        return self

    def play_to_turn_of(self, seat):
        return self.play_until(
            lambda table: table.match.phase is Phase.PLAYING and table.match.deal.position.turn == seat
        )

    def play_to_end(self):
        return self.play_until(lambda table: table.match.phase is Phase.OVER)
