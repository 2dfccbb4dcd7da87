"""Who takes part, and under which regulation."""

from collections import Counter
from collections.abc import Iterable
from itertools import count
from random import Random

from msgspec.structs import replace

from games.rules.marks import gettext_noop as _

from . import drawing, late_entries
from .errors import TournamentError, gone
from .late_entries import Keep
from .progress import TournamentProgress
from .regulation import MAX_BOT_ENTRIES, MAX_ENTRIES, Contest, Regulation
from .state import MAX_TEXT, Adjustment, Entry, Stage, State, Withdrawal, label_key

MAX_ADJUSTMENTS = 1000


def entry_of(state: State, entry: int) -> Entry:
    if entry not in state.entries:
        raise gone()
    return state.entries[entry]


def add(
    state: State, entries: Iterable[Entry], chance: Random, *, keep: Keep = Keep.SHOWN, shown: int | None = None
) -> list[int]:
    """After the draw they are late entries, and the last two arguments are those of `late_entries.admit`."""
    added = []
    for entry in entries:
        if entry.alone and state.rounds:
            raise TournamentError(_("%(name)s has no partner yet."), name=entry.label)
        if sum(1 if each.alone else 2 for each in (*state.entries.values(), entry)) > 2 * MAX_ENTRIES:
            raise TournamentError(_("A tournament has at most %(count)s pairs."), count=MAX_ENTRIES)
        if entry.bot and sum(bool(each.bot) for each in state.entries.values()) >= MAX_BOT_ENTRIES:
            raise TournamentError(_("A tournament has at most %(count)s pairs of bots."), count=MAX_BOT_ENTRIES)
        id_ = state.new_id()
        _put(state, id_, replace(entry, people=(3 * id_, 3 * id_ + 1, 3 * id_ + 2)))
        added.append(id_)
    if state.rounds and added:
        late_entries.admit(state, added, chance, keep=keep, shown=shown)
    return added


def edit(state: State, entry: int, *, players: tuple[str, str], name: str, substitute: str, in_hall: bool) -> None:
    edited = replace(entry_of(state, entry), players=players, name=name, substitute=substitute, in_hall=in_hall)
    if not edited.label or (edited.alone and state.rounds):
        raise TournamentError(_("A pair needs two players, or a name."))
    _put(state, entry, edited)


def bring_on_substitute(state: State, entry: int, position: int) -> None:
    """The player who comes off becomes the substitute. The pair keeps the name that the standings know it by."""
    pair = entry_of(state, entry)
    if not pair.substitute:
        raise TournamentError(_("Type the substitute's name and save it first."))
    players = (pair.players[0], pair.substitute) if position else (pair.substitute, pair.players[1])
    name = pair.label if state.rounds else pair.name
    first, second, third = pair.people
    people = (first, third, second) if position else (third, second, first)
    _put(state, entry, replace(pair, players=players, substitute=pair.players[position], name=name, people=people))


def remove(state: State, entry: int) -> None:
    entry_of(state, entry)
    if state.rounds:
        raise TournamentError(_("The draw has been made, so the pair has to withdraw instead."))
    del state.entries[entry]
    state.adjustments = {id_: each for id_, each in state.adjustments.items() if each.entry != entry}


def pair_by_lot(state: State, chance: Random) -> None:
    """Pair up the lone players at random. With an odd number, one is left waiting."""
    alone = [id_ for id_, entry in state.entries.items() if entry.alone]
    if len(alone) < 2:
        raise TournamentError(_("That needs at least two people without a partner."))
    chance.shuffle(alone)
    for one, other in zip(alone[::2], alone[1::2], strict=False):
        first, second = state.entries[one], state.entries.pop(other)
        people = (first.people[0], second.people[0], first.people[2])
        _put(state, one, Entry((first.label, second.label), people=people))
        state.adjustments = {id_: each for id_, each in state.adjustments.items() if each.entry != other}


def withdraw(state: State, entry: int, how: Withdrawal | None) -> None:
    """Withdraw an entry, or with None bring it back."""
    pair = entry_of(state, entry)
    if not state.rounds:
        raise gone()
    if Withdrawal.STRUCK_OUT in (how, pair.withdrawn) and state.rounds_of(Stage.KNOCKOUT):
        raise TournamentError(_("The knockout has been drawn, so the results so far have to stand."))
    state.entries[entry] = replace(pair, withdrawn=how)
    if pair.withdrawn is Withdrawal.STRUCK_OUT and not _has_its_place(TournamentProgress(state), entry):
        raise TournamentError(_("A late entry has taken this pair's place. Enter it again as a late entry."))


def _has_its_place(progress: TournamentProgress, entry: int) -> bool:
    """Whether a returning entry can still meet all of its group. A late entry may have taken its rounds."""
    counted = [each for each in progress.of_stage(Stage.GROUPS) if not each.void]
    busy = Counter((each.pairing.round, who) for each in counted for who in each.entries)
    met = {who for each in counted if entry in each.entries for who in each.entries}
    group = progress.groups.get(progress.state.entries[entry].group, [])
    return max(busy.values(), default=1) == 1 and (entry not in group or met | {entry} >= set(group))


def adjust(state: State, entry: int, points: int, reason: str) -> None:
    entry_of(state, entry)
    if not points or not reason:
        raise TournamentError(_("Give the number of points and the reason."))
    if len(state.adjustments) >= MAX_ADJUSTMENTS:
        raise TournamentError(_("A tournament has at most %(count)s adjustments."), count=MAX_ADJUSTMENTS)
    state.adjustments[state.new_id()] = Adjustment(entry, points, reason)


def regulate(state: State, name: str, new: Regulation, chance: Random) -> None:
    if new.legs != state.regulation.legs and state.rounds_of(Stage.GROUPS):
        if new.legs == 1:
            drawing.take_back_second_leg(state)
        elif TournamentProgress(state).legs == 1:
            drawing.add_second_leg(state, chance)
    require_fits_draw(state, state.regulation, new)
    if new.duplicate and new.contest is not Contest.CARD_POINTS:
        raise TournamentError(_("Duplicate needs a fixed number of deals, counted in card points."))
    state.name, state.regulation, state.running = name, new, state.running and new.online


def require_fits_draw(state: State, old: Regulation, new: Regulation) -> None:
    fixed = ["format", "group_size", "seeded"] if state.rounds else []
    if state.rounds_of(Stage.KNOCKOUT):
        fixed += ["qualifiers", "redraw", "third_place"]
    if (
        old.legs != new.legs
        and state.rounds_of(Stage.GROUPS)
        and (TournamentProgress(state).legs > 1) != (new.legs > 1)
    ):
        fixed.append("legs")
    if any(getattr(old, name) != getattr(new, name) for name in fixed):
        raise TournamentError(_("The draw depends on the format. To change it, take back the draw first."))
    called = any(round_.called for round_ in state.rounds.values())
    if called and (old.duplicate or new.duplicate) and (old.venue, old.deals) != (new.venue, new.deals):
        raise TournamentError(_("Duplicate and its number of deals cannot be changed once play has started."))


def _put(state: State, id_: int, entry: Entry) -> None:
    """Two pairs of one name are told apart by a number, since a sheet knows them only by name."""
    if any(len(text) > MAX_TEXT for text in (*entry.players, entry.substitute)) or len(entry.label) > 3 * MAX_TEXT:
        raise TournamentError(_("A name has at most %(count)s characters."), count=MAX_TEXT)
    taken = {label_key(other.label) for other_id, other in state.entries.items() if other_id != id_ and not other.alone}
    if not entry.alone and label_key(entry.label) in taken:
        names = (f"{entry.label} ({number})" for number in count(2))
        entry = replace(entry, name=next(name for name in names if label_key(name) not in taken))
    state.entries[id_] = entry
