"""What players may do about someone who is not there: a stand-in, a pause, or a claim to the seat."""

from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games.common.refusals import RefusedError
from games.tables.duties import GRACE, claim_deadline
from games.tables.policy import Right
from games.tables.state import Claim, Person, TableState

from . import seating
from .guards import require_allowed, require_involved, require_match, require_one_place, require_seat


def come_back(table: TableState, person: Person) -> None:
    number = require_seat(table, person)
    seat, match = table.seats[number], table.running
    if not seat.away:
        return
    seat.away, seat.timeouts = False, 0
    if match and match.deal and match.deal.position.turn == number:
        match.since = timezone.now()


def let_bot_stand_in(table: TableState, person: Person, seat: int) -> None:
    require_involved(table, person)
    require_match(table)
    if table.clock:
        raise RefusedError("has_clock", _("The turn clock takes care of that."))
    if timezone.now() - table.absent[_absent_sitter(table, seat).id] < GRACE:
        raise RefusedError("too_soon", _("Give them half a minute to come back."))
    table.seats[seat].away = True


def pause(table: TableState, person: Person, *, paused: bool) -> None:
    require_involved(table, person)
    require_allowed(table, Right.PAUSE)
    match = require_match(table)
    if table.paused != paused:
        table.paused, match.since, match.left_over = paused, timezone.now(), False


def claim_seat(table: TableState, person: Person, seat: int) -> None:
    require_allowed(table, Right.CLAIM)
    sitter = _absent_sitter(table, seat)
    seating.require_may_take_over(table, person, seat)
    if not table.is_in_line(person.id):
        require_one_place(table, person)
    if table.claim and (table.claim.seat, table.claim.person.id) == (seat, person.id):
        return
    if table.claim:
        raise RefusedError("claim_pending", _("Someone else is asking for a seat. Try again in a moment."))
    table.claim = Claim(seat, person, timezone.now())
    if not table.voters:
        text = _("Nobody is here to agree that you play the hand of %(name)s. Ask again when someone is.")
        raise RefusedError("nobody_present", text, name=sitter.name)


def vote(table: TableState, person: Person, *, agree: bool) -> None:
    claim = table.claim
    if claim is None:
        raise RefusedError("no_claim", _("Nobody is asking for a seat."))
    if agree or person.id != claim.person.id:
        require_involved(table, person)
    if not agree:
        table.claim = None
    elif person.id in table.voters:
        claim.agreed.append(person.id)
        grant_claim_if_agreed(table)


def grant_claim_if_agreed(table: TableState) -> None:
    """It takes at least one yes. The claimant gets the seat only: never the other's name, results or hosting."""
    claim, deadline = table.claim, claim_deadline(table)
    if claim is None or deadline is None or deadline > timezone.now():
        return
    table.claim = None
    if claim.agreed:
        seating.take_over(table, claim.person, claim.seat)


def _absent_sitter(table: TableState, seat: int) -> Person:
    sitter = table.seats[seat].person
    if sitter is None or sitter.id not in table.absent:
        raise RefusedError("not_absent", _("That seat's player is not disconnected."))
    return sitter
