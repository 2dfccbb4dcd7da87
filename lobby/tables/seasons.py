"""A table's seasons: the one being played, and those that an owner has closed."""

from functools import cached_property

from django.db.models import QuerySet
from django.utils.translation import gettext_lazy as _

from games.common.refusals import RefusedError
from lobby.models import Season, SeasonResult

from . import standings
from .members import Family


class Seasons:
    """All of a family's seasons, and the figures of one: by default the one being played."""

    def __init__(self, family: Family, number: int | None = None) -> None:
        self.family = family
        self.closed = list(Season.objects.filter(table_id=family.table_id))
        self.latest = len(self.closed) + 1
        self.number = self.latest if number is None else number
        if not 1 <= self.number <= self.latest:
            raise RefusedError("unknown", _("This table has no such season."), status=404)
        self.row = self.closed[self.number - 1] if self.number < self.latest else None

    @property
    def results(self) -> QuerySet[SeasonResult]:
        """Those struck out too. A match that ended just as a season was reopened may have too high a number."""
        results = SeasonResult.objects.filter(table_id=self.family.table_id)
        return results.filter(season=self.number) if self.row else results.filter(season__gte=self.number)

    @cached_property
    def by_person(self) -> list[standings.Standing]:
        return standings.by_person(self._sides)

    @cached_property
    def by_partnership(self) -> list[standings.Standing]:
        return standings.by_partnership(self._sides)

    @property
    def leaders(self) -> list[standings.Standing]:
        return [each for each in self.by_person if each.rank == 1 and each.won]

    def winners_of(self, season: Season) -> list[list[str]]:
        """The names of a closed season's winners: people, and then partnerships."""
        names = self.family.names
        winners = dict.fromkeys(tuple(names[row] for row in winner if row in names) for winner in season.winners)
        return [list(winner) for winner in winners if winner]

    def close(self) -> None:
        """Close the season being played, or after a correction work out a closed one's winners again."""
        first = [each.people for each in (*self.by_person, *self.by_partnership) if each.rank == 1 and each.won]
        self.results.exclude(season=self.number).update(season=self.number)
        Season.objects.update_or_create(table_id=self.family.table_id, number=self.number, defaults={"winners": first})

    def reopen(self) -> None:
        """Reopen the last closed season. The matches played since then become part of it."""
        assert self.row is not None
        SeasonResult.objects.filter(table_id=self.family.table_id, season__gt=self.number).update(season=self.number)
        self.row.delete()

    @cached_property
    def _sides(self) -> list[standings.Side]:
        members = {row: self.family.whole(row).pk for row in self.family.rows}
        return standings.sides_in(self.results.filter(counted=True).values_list(*standings.COLUMNS), members)
