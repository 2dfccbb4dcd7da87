"""A tournament run through its pages, as its organiser's browser would."""

import re

from django.test import Client
from django.utils import timezone

from lobby.models import OnlineEncounter, Tournament
from lobby.tournaments import alerts, store
from lobby.tournaments.online import collecting, supervising
from lobby.tournaments.online_encounters import SUPERVISE
from tests.pages import Form, words


class Desk:
    def __init__(self, tournament_id, client):
        self.id, self.client, self.home = tournament_id, client, f"/tournaments/{tournament_id}/"

    @classmethod
    def create(cls, format="all_play_all", venue="hall", pairs=0, **rules):
        """Pairs are "P1", "P2" and so on, with those numbers as their ids, and seeded in that order."""
        client = Client()
        made = client.post("/tournaments/", {"name": "Festa", "format": format, "venue": venue})
        desk = cls(made.url.split("/")[2], client)
        desk.set_rules(**{"seeded": "on", **rules})
        if pairs:
            desk.paste("\n".join(f"P{n}: Ana {n} e Rui {n}" for n in range(1, pairs + 1)))
        return desk

    @property
    def row(self):
        return Tournament.objects.get(pk=self.id)

    @property
    def progress(self):
        return store.progress_of(self.row)

    @property
    def state(self):
        return self.progress.state

    def helper(self):
        client = Client()
        assert client.post(f"/desk/{self.row.code}").status_code == 302
        return Desk(self.id, client)

    def link_of(self, entry):
        """The pair's own link, as the desk is shown it."""
        return re.search(r"/entry/\w+", self.get(f"pairs/{entry}/").text)[0]

    def players_of(self, entry):
        return alerts.players_by_entry(self.row, self.state).get(entry, set())

    def set_dates(self, **fields):
        return self.do("dates/", **self.form("dates/", "pattern") | {"zone": "Europe/Lisbon", "time": "21:00"} | fields)

    def get(self, page=""):
        return self.client.get(f"{self.home}desk/{page}")

    def form(self, page, do):
        return Form(self.get(page).text, do).fields

    def post(self, page, do, **fields):
        return self.client.post(f"{self.home}desk/{page}", {"do": do, "seen": self.row.revision, **fields})

    def agree(self, shown, **fields):
        assert "Check before saving" in words(shown)
        do = re.search(r'name="do" value="(\w+)"', shown.text)[1]
        return self.client.post(shown.wsgi_request.get_full_path(), {**Form(shown.text, do).fields, **fields})

    def do(self, page, do, **fields):
        """It must be saved, if need be after saying yes."""
        answer = self.post(page, do, **fields)
        answer = self.agree(answer) if answer.status_code == 200 else answer
        assert answer.status_code == 302, words(answer)
        return self

    def set_rules(self, **changes):
        fields = {name: value for name, value in (self.form("rules/", "rules") | changes).items() if value is not False}
        return self.do("rules/", **fields)

    def paste(self, text):
        shown = self.post("pairs/list/", "read", text=text)
        return self.do("pairs/list/", **Form(shown.text, "save").fields, do="save")

    def draw(self):
        return self.do("draw/", "draw")

    def between(self, one, other):
        return [each for each in self.progress.encounters.values() if set(each.entries) == {one, other}][-1]

    def boxes(self, one, other, *figures):
        """The fields for one's score, the other's, and perhaps the game points of each."""
        encounter = self.between(one, other)
        names = ("a", "b", "ga", "gb") if encounter.entries[0] == one else ("b", "a", "gb", "ga")
        return {f"{name}-{encounter.key}": figure for name, figure in zip(names, figures, strict=False)}

    def score(self, one, other, *figures):
        page = f"?round={self.between(one, other).pairing.round}"
        return self.post(page, **self.form(page, "scores") | self.boxes(one, other, *figures))

    def play_stage(self, figures):
        """`figures` is given the two pairs, the lower number first."""
        while round_id := self.progress.current_round:
            fields = self.form("", "scores")
            for each in (each for each in self.progress.rounds[round_id] if each.playable):
                fields |= self.boxes(*sorted(each.meeting), *figures(*sorted(each.meeting)))
            self.do("", **fields)
        return self

    def places(self, group=0):
        return [(line.place, line.entry) for line in self.progress.standings[group]]

    def public(self, query=""):
        return words(Client().get(self.home + query))

    def undo_last(self):
        return self.do("log/", "undo", change=self.row.changes.filter(by__in=("desk", "pairs")).first().pk)


class Online:
    """The same at online tables, on the `world` fixture's clock."""

    def __init__(self, world, desk):
        self.world, self.desk, self.clients = world, desk, {}

    def link(self, entry, position):
        person = self.desk.state.entries[entry].people[position]
        return self.desk.row.entrants.get(person=person)

    def take_up(self, entry, position):
        client = self.clients[entry, position] = Client()
        assert client.post(f"/entrant/{self.link(entry, position).code}").status_code == 302
        return self.link(entry, position).player

    def online_encounter(self, entry):
        theirs = (each for each in self.desk.row.online_encounters.all() if str(entry) in each.key.split("-")[1:])
        return list(theirs)[-1]

    def table(self, entry):
        return self.world.table(self.online_encounter(entry).table_id)

    def arrive(self, *entries, positions=(0, 1)):
        for entry in entries:
            for position in positions:
                player = self.link(entry, position).player or self.take_up(entry, position)
                self.table(entry).connect(player)
        return self.settle()

    def settle(self):
        """Run the jobs until they find nothing more to do."""
        before = None
        while before != (
            before := list(OnlineEncounter.objects.values_list("status", "since", "came", "table__revision"))
        ):
            self.world.run(SUPERVISE, self.desk.id)
            for online in OnlineEncounter.objects.filter(status="playing", due_at__gt=timezone.now()):
                self.world.run(supervising.PLAY_OUT, str(online.pk))
            self.world.run(collecting.COLLECT, self.desk.id)
        return self

    def wait(self, **span):
        self.world.wait(**span)
        return self.settle()

    def play(self, entry):
        self.table(entry).play_to_end()
        return self.settle()
