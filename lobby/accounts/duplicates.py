"""Merging rows that a player may have only one of, when both the guest and the account have it.

The account's row stays, so it first takes any greater rights from the guest's.
"""

from django.db.models import Exists, OuterRef

from games.models import Habits, Player
from lobby.models import Entrant
from lobby.tournaments import store


def keep_the_stronger(guest: Player, account: Player) -> None:
    account.desks.filter(tournament__in=guest.desks.filter(founder=True).values("tournament")).update(founder=True)
    solved = guest.own_puzzles.filter(due_at=None, solution__isnull=False)
    account.own_puzzles.filter(puzzle__in=solved.values("puzzle")).update(due_at=None)
    earlier = guest.puzzle_answers.filter(puzzle=OuterRef("puzzle"), answered_at__lt=OuterRef("answered_at"))
    account.puzzle_answers.filter(Exists(earlier)).delete()  # only a first answer counts
    _keep_the_link_that_has_a_pair(guest, account)
    _fill_in_habits(guest, account)


def _keep_the_link_that_has_a_pair(guest: Player, account: Player) -> None:
    for own in account.entrants.filter(tournament__in=guest.entrants.values("tournament")):
        state = store.progress_of(own.tournament).state
        if state.entry_with(own.person) is None:  # the desk has taken that person out
            Entrant.objects.filter(pk=own.pk).update(player=None)


def _fill_in_habits(guest: Player, account: Player) -> None:
    theirs, own = (Habits.objects.filter(player=player).first() for player in (guest, account))
    if theirs and own:
        own.rules, own.level = own.rules or theirs.rules, own.level or theirs.level
        own.language, own.preferences = own.language or theirs.language, theirs.preferences | own.preferences
        own.save()
