"""Gives each friends' table members and stored results, from which its standings come out as they did in 1.1.

Each player becomes a row. Players whom 1.1 took for one person become joined rows, which an owner can part.
"""

import json
from bisect import bisect_left
from collections import Counter, defaultdict

from django.db import migrations
from django.db.models import Count, Q

from games.common.text import told_apart

BOT, UNKNOWN = -1, 0  # in place of a player's id


def make_members(apps, schema_editor):
    tables = apps.get_model("games", "Table").objects.filter(kind__in=("private", "public"))
    for table_id in list(tables.values_list("id", flat=True)):
        OldTable(apps, tables.get(id=table_id)).store()


class OldTable:
    def __init__(self, apps, table):
        self.apps, self.table = apps, table
        here = Q(table=table, kind="private") | Q(opener="second", purpose=table.id)
        won = self.rows("games.Match").filter(here, ending="won")
        self.matches = list(won.annotate(deal_count=Count("deals")).order_by("ended_at", "id"))
        self.player_of = {}  # by participant
        self.stints = defaultdict(list)  # by match and seat: who had it, and from which deal
        sat = self.rows("games.Participant").filter(match__in=won).order_by("id")
        columns = ("id", "match", "seat", "from_deal", "player", "former_player", "bot")
        for participant, match, seat, from_deal, player, former_player, bot in sat.values_list(*columns):
            who = self.player_of[participant] = BOT if bot else player or former_player or UNKNOWN
            self.stints[match, seat].append((who, from_deal))
        self.same = {}  # by player: all the players who are that person
        for handover in self.rows("lobby.Handover").filter(table=table).order_by("id"):
            ones, others = self.players(handover.giver), self.players(handover.taker)
            if not self.have_met(ones, others):
                self.same |= dict.fromkeys(ones | others, ones | others)

    def rows(self, model):
        return self.apps.get_model(model).objects

    def players(self, player):
        return self.same.get(player, frozenset({player}))

    def have_met(self, ones, others):
        """Whether they have had different seats in one match."""
        for match in self.matches:
            mine, theirs = (
                {seat for seat in range(4) for who, _from in self.stints[match.pk, seat] if who in players}
                for players in (ones, others)
            )
            if mine and theirs and len(mine | theirs) > 1:
                return True
        return False

    def sitter(self, match, seat):
        """A player of the person who had the seat for most deals, or of two the first."""
        stints = self.stints[match.pk, seat]
        ends = [*(from_deal for _who, from_deal in stints[1:]), (match.deal_count or 1) + 1]
        deals = Counter()
        for (who, from_deal), end in zip(stints, ends, strict=False):
            deals[self.players(who)] += end - from_deal
        person = max(deals, key=deals.get, default=())
        return next((who for who, _from in stints if who in person), UNKNOWN)

    def store(self):
        try:
            state = json.loads(self.table.state)
            owner, lent_by = (state.get("owner") or state.get("usual_host") or {}).get("id"), state.get("lent_by")
        except (ValueError, AttributeError):  # a table that is set aside keeps its results all the same
            owner = lent_by = None
        if self.table.kind == "public" and not (lent_by or self.matches):
            return
        let_in = dict(self.rows("games.Membership").filter(table=self.table).values_list("player", "involved"))
        if self.table.kind == "public":
            let_in = {player: involved for player, involved in let_in.items() if player in (lent_by or ())}
        row_of = self.store_members(owner if owner in let_in else None, let_in)
        self.store_seasons(row_of)

    def store_members(self, owner, let_in):
        coming = self.rows("lobby.Coming").filter(table=self.table).order_by("evening")
        evenings = dict(coming.values_list("player", "evening"))
        known = {*self.player_of.values(), *filter(let_in.get, let_in), owner} - {BOT, UNKNOWN, None}
        people = sorted({self.players(player) for player in (*known, *evenings)}, key=min)
        living = self.rows("games.Player").in_bulk([player for person in people for player in person])

        def rank(player):
            """A person is called by their account's name, or else by their latest."""
            return player in living, player in living and living[player].user_id is not None, player

        heads = [max(person, key=rank) for person in people]
        called = told_apart((head, living[head].name) for head in heads if head in living)
        names = {player: row.name for player, row in living.items()} | {head: name for (head, _), name in called.items()}
        row_of = {}
        for head, person in zip(heads, people, strict=True):
            shared = {"table": self.table, "removed": person.isdisjoint(let_in)}
            shared["known"] = not (shared["removed"] or person.isdisjoint(known))
            shared["seen_at"] = max((living[each].seen_at for each in person & living.keys()), default=self.table.used_at)
            coming_to = max((evenings[each] for each in person & evenings.keys()), default=None)
            member = self.rows("lobby.Member").create(
                name=names.get(head, ""), owner=owner in person, coming_to=coming_to, **shared
            )
            row_of[head] = member.pk
            for other in sorted(person - {head}):
                row_of[other] = self.rows("lobby.Member").create(name=names.get(other, ""), joined_to=member, **shared).pk
        for player in living:
            self.rows("lobby.MemberPlayer").create(table=self.table, player_id=player, member_id=row_of[player])
        return row_of

    def store_seasons(self, row_of):
        seasons = list(self.rows("lobby.Season").filter(table=self.table).order_by("number"))
        for season in seasons:  # their winners were participants
            winners = ([row_of.get(self.player_of.get(each)) for each in winner] for winner in season.winners)
            season.winners = [winner for winner in winners if None not in winner]
            season.save()
        ends, results = [season.closed_at for season in seasons], []
        for match in self.matches:
            sitters = [self.sitter(match, seat) for seat in range(4)]
            if sum(who != BOT for who in sitters) < 2:
                continue
            people = [self.players(who) for who in sitters]  # a guest and their account may both have sat in it
            seats = [row_of.get(who) if people.index(people[at]) == at else None for at, who in enumerate(sitters)]
            copied = {name: getattr(match, name) for name in ("winner", "score_0", "score_1", "sweeps_0", "sweeps_1")}
            results.append(
                self.apps.get_model("lobby.SeasonResult")(
                    table=self.table,
                    season=bisect_left(ends, match.ended_at) + 1,
                    match=match,
                    played_at=match.ended_at,
                    seats=seats,
                    games_0=match.score_0 if match.games_0 is None else match.games_0,
                    games_1=match.score_1 if match.games_1 is None else match.games_1,
                    **copied,
                )
            )
        self.rows("lobby.SeasonResult").bulk_create(results, batch_size=500)


class Migration(migrations.Migration):
    dependencies = [("lobby", "0007_members")]
    run_before = [("games", "0008_no_former_player")]

    operations = [migrations.RunPython(make_members)]
