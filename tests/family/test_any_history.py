"""Whatever becomes of people's browsers, each has one row of the standings, with what they really played."""

from collections import Counter, defaultdict
from contextlib import suppress
from random import Random

import pytest
from django.contrib.auth.models import User

from games.common.refusals import RefusedError
from games.rules import HouseRules
from games.tables.actions import absence, seating
from games.tables.line import waiting
from games.tables.state import Phase
from lobby.accounts.merging import absorb_guest
from lobby.tables import members, seat_passes
from lobby.tables.seasons import Seasons
from tests.family.evening import NAMES


class History:
    """Things happen to a family at random. It notes which human plays each card, without asking the site."""

    def __init__(self, people, seed):
        self.people, self.table, self.world, self.random = people, people.main, people.world, Random(seed)
        self.matches, self.wins = Counter(), Counter()
        self.accounts = {}
        self.old_rows = defaultdict(list)  # of those who came back as new

    def play_match(self):
        people, table = self.people, self.table
        self.world.wait(minutes=1)
        people.rotate()
        table.start(people.host_of(table))
        starters, cards = self._seated(), defaultdict(Counter)
        while (state := table.state).running:
            if state.match.phase is Phase.PLAYING:
                seat = state.match.deal.position.turn
                if self.random.random() < 0.08:
                    self.something_happens()
                    continue
                if name := self._seated().get(seat):
                    cards[seat][name] += 1
                elif state.seats[seat].person and not state.seats[seat].away:
                    self.world.skip(minutes=1)
                    table.act(absence.let_bot_stand_in, people.host_of(table), seat)
            stayed = self._seated()
            table.step()
        self._note(state.match, cards, latecomers=set(stayed.values()) - set(starters.values()))

    def _seated(self):
        """Those who are playing their own cards now, by seat."""
        state = self.table.state
        seats = {state.seat_of(player.pk): name for name, player in self.people.players.items()}
        return {seat: name for seat, name in seats.items() if seat is not None and not state.seats[seat].away}

    def _note(self, match, cards, latecomers):
        """By the rules in docs/reference/families.md."""
        if len({name for names in cards.values() for name in names}) < 2:
            return
        losers, others = set(), set()
        for seat, names in cards.items():
            [(first, most)] = names.most_common(1)
            holder = {first} if most >= 10 * len(match.results) - names.total() else set()
            if match.winner in (None, seat % 2):
                others |= holder
            else:
                losers |= holder | (names.keys() - latecomers)
        self.matches.update(losers | others)
        self.wins.update(others - losers if match.winner is not None else ())

    def something_happens(self):
        events = [self.arrive, self.is_confirmed, self.uses_link, self.carries, self.signs_in, self.claims, self.leaves]
        if not self.table.state.running:
            events += [self.comes_as_new, self.days_pass]
        name = self.random.choice(list(self.people.players))
        self.random.choice(events)(name)
        self._wants_to_play(name)

    def _wants_to_play(self, name):
        if not self.table.state.has_turn(self.people[name].pk):
            self.table.act(waiting.join_line, self.people[name])

    def arrive(self, _name):
        if len(self.people.players) < 7:
            self.people.arrive(NAMES[len(self.people.players)])

    def is_confirmed(self, name):
        member = self.people.member(name)
        self.people.new_browser(name)
        self.people.say(name, "ask", member.pk)
        for other in self.people.players:
            if self.people.board(other)["requests"]:
                self.people.confirm(other)
        assert self.people.member(name) == member

    def uses_link(self, name):
        link = self.people.personal_link(name)
        self.people.new_browser(name)
        assert self.people.client(name).post(link).status_code == 302

    def carries(self, name):
        if self.table.state.seat_of(self.people[name].pk) is not None:
            seat_pass = seat_passes.issue_pass(self.table.state, self.people[name])
            self.people.new_browser(name)
            seat_passes.use_pass(seat_pass, self.people[name], "")

    def signs_in(self, name):
        guest = self.people[name]
        if not guest.is_account:
            if name not in self.accounts:
                self.accounts[name] = self.world.player(f"{name} Silva", User.objects.create_user(name))
            self.people.go_home(name)
            absorb_guest(guest.pk, self.accounts[name].user)
            self.people.players[name] = self.accounts[name]
            self.people.open_link(name)

    def claims(self, name):
        """Their phone dies for a while, and the first in the line offers to play their hand."""
        state, people = self.table.state, self.people
        seat, by_id = state.seat_of(people[name].pk), {player.pk: player for player in people.players.values()}
        volunteer = next((by_id[person.id] for person in state.line.people if person.id in by_id), None)
        if seat is not None and volunteer:
            people.go_home(name)
            self.world.skip(minutes=1)
            with suppress(RefusedError):  # such as when they have seen another hand
                self.table.act(absence.claim_seat, volunteer, seat)
                while self.table.state.voters:
                    self.table.act(absence.vote, by_id[self.table.state.voters[0]], agree=True)
            people.open_link(name)

    def leaves(self, name):
        self.table.act(seating.leave, self.people[name])

    def comes_as_new(self, name):
        if name != "Ana":
            self.old_rows[name].append(self.people.member(name).pk)
            self.people.new_browser(name)

    def days_pass(self, _name):
        self.people.go_home()
        self.world.wait(days=7)
        self.people.open_link(*self.people.players)
        for name in self.people.players:
            self._wants_to_play(name)


@pytest.mark.parametrize("seed", [0, *(pytest.param(seed, marks=pytest.mark.long) for seed in range(1, 8))])
def test_each_members_row_is_what_they_really_played(family, seed, monkeypatch):
    chance = Random(seed)  # for the deals and the draws of partners
    monkeypatch.setattr("secrets.randbelow", chance.randrange)
    monkeypatch.setattr("secrets.token_hex", lambda size: chance.randbytes(size).hex())
    people = family(5, rules=HouseRules(deals=2), second_table=False)
    history = History(people, seed)
    for _ in range(5):
        history.play_match()
        for _ in range(3):
            history.something_happens()
    for name, rows in history.old_rows.items():
        for row in rows:
            people.change("Ana", "join", one=row, other=people.member(name).pk)

    rows = {
        each.people[0]: (len(each.played), len(each.won)) for each in Seasons(members.Family(people.main.id)).by_person
    }
    assert rows == {people.member(name).pk: (count, history.wins[name]) for name, count in history.matches.items()}
    assert (sum(history.matches.values()) > 10, people.member("Ana").owner) == (True, True)
