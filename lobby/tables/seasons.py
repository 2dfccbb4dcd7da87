"""A table's seasons: the one being played, and those that its host has closed."""

from functools import cached_property

from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games.common.refusals import RefusedError
from lobby.models import Handover, Season

from . import standings
from .people import People
from .scorebook import scorebook_of


class Seasons:
    """All of a table's, and the figures of one: by default the one being played."""

    def __init__(self, table_id: str, number: int | None = None) -> None:
        self.table_id = table_id
        self.closed = list(Season.objects.filter(table_id=table_id))
        self.latest = len(self.closed) + 1
        self.number = self.latest if number is None else number
        if not 1 <= self.number <= self.latest:
            raise RefusedError("unknown", _("This table has no such season."), status=404)
        ends = [None, *(season.closed_at for season in self.closed), None]
        began_at, self.closed_at = ends[self.number - 1 : self.number + 1]
        self._read_at = timezone.now()
        book = scorebook_of(table_id)
        self.people = People(table_id, book)
        season = slice(began_at and book.count_until(began_at), book.count_until(self.closed_at or self._read_at))
        self._sides = standings.sides_in(book.matches[season], self.people.by_seat()[season])

    @cached_property
    def by_person(self) -> list[standings.Standing]:
        return standings.by_person(self._sides)

    @cached_property
    def by_partnership(self) -> list[standings.Standing]:
        return standings.by_partnership(self._sides)

    @cached_property
    def winners(self) -> dict[int, list[tuple[int, ...]]]:
        """Of each closed season: people, and then partnerships."""
        people = self.people.behind(each for season in self.closed for winner in season.winners for each in winner)
        return {
            season.number: list(dict.fromkeys(tuple(people[each] for each in winner) for winner in season.winners))
            for season in self.closed
        }

    def close(self) -> None:
        """Closing one that is closed already does nothing."""
        if self.closed_at:
            return
        if not self.by_person:
            raise RefusedError("empty_season", _("A season needs a match before it can be closed."))
        first = [each.people for each in (*self.by_person, *self.by_partnership) if each.rank == 1 and len(each.won)]
        winners = [[self.people.participant_of(person) for person in winner] for winner in first]
        defaults = {"closed_at": self._read_at, "winners": winners}
        Season.objects.get_or_create(table_id=self.table_id, number=self.number, defaults=defaults)

    def join(self, one: int, other: int) -> None:
        """Two rows are one person, who came back in another browser."""
        if one == other or not {(one,), (other,)} <= {standing.people for standing in self.by_person}:
            raise RefusedError("not_two", _("Choose two different rows of the standings."))
        if self.people.have_met(one, other):
            raise RefusedError("have_met", _("Those two have played in the same match, so they are two people."))
        Handover.objects.get_or_create(table_id=self.table_id, giver=one, taker=other)
