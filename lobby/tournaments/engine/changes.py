"""The difference between two states: what the log keeps, what undoing reverses, and what the desk is shown first."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, get_args, get_type_hints

from msgspec import convert, to_builtins

from games.rules.marks import gettext_noop as _

from .entries import require_fits_draw
from .errors import TournamentError
from .progress import Encounter, TournamentProgress
from .standings import Result
from .state import SECTIONS, Origin, Source, Stage, State, Withdrawal, label_key, pairing_of

_SETTINGS = ("name", "regulation", "running")
_TYPES = get_type_hints(State)


class Edit(NamedTuple):
    """One item before and after, as JSON has it. None where there was or is none."""

    section: str
    key: int | str | None  # None for a setting
    before: Any
    after: Any

    def values(self) -> tuple[Any, Any]:
        """The item before and after, decoded."""
        kind = _TYPES[self.section] if self.key is None else get_args(_TYPES[self.section])[1]
        before, after = (None if value is None else convert(value, kind) for value in (self.before, self.after))
        return before, after


def edits_between(before: State, after: State) -> list[Edit]:
    found = [(name, None, getattr(before, name), getattr(after, name)) for name in _SETTINGS]
    for name in SECTIONS:
        old, new = getattr(before, name), getattr(after, name)
        if old != new:
            found += [(name, key, old.get(key), new.get(key)) for key in {**old, **new}]
    return [Edit(name, key, to_builtins(old), to_builtins(new)) for name, key, old, new in found if old != new]


def undo(state: State, edits: Sequence[Edit]) -> None:
    """Reverse the edits. Refuses if a later change has touched the same items, or depends on them."""
    regulation = state.regulation
    for edit in edits:
        before, after = edit.values()
        section = getattr(state, edit.section)
        if (section if edit.key is None else section.get(edit.key)) != after:
            raise _built_upon()
        if edit.key is None:
            setattr(state, edit.section, before)
        elif before is None:
            del section[edit.key]
        else:
            section[edit.key] = before
    require_fits_draw(state, regulation, state.regulation)
    if not _holds_together(state):
        raise _built_upon()


def _built_upon() -> TournamentError:
    return TournamentError(_("A later change depends on this one. Undo the later one first."))


def _holds_together(state: State) -> bool:
    named = {each.entry for each in state.adjustments.values()}
    named |= {entry for result in state.results.values() for entry in result.entries}
    drawn, slots = set(), Counter[tuple[int, object]]()
    struck_out = {id_ for id_, entry in state.entries.items() if entry.withdrawn is Withdrawal.STRUCK_OUT}
    for pairing in state.pairings.values():
        if pairing.round not in state.rounds:
            return False
        for side in filter(None, pairing.sides):
            slots[pairing.round, side] += struck_out.isdisjoint(pairing.sides)  # a late entry may take such a place
            if not isinstance(side, Source):
                drawn.add(side)
            elif not (state.rounds_of(Stage.GROUPS) if side.origin is Origin.PLACE else side.of in state.pairings):
                return False
        a, b = (state.entries.get(side) if isinstance(side, int) else None for side in pairing.sides)
        if a and b and a.group != b.group and state.rounds[pairing.round].stage is not Stage.KNOCKOUT:
            return False
    labels = [label_key(entry.label) for entry in state.entries.values() if not entry.alone]
    return (
        named <= state.entries.keys()
        and (not state.rounds or (drawn == state.entries.keys() and len(labels) == len(drawn)))
        and len(set(labels)) == len(labels)
        and max(slots.values(), default=1) <= 1
        and all(pairing_of(key) in state.pairings for key in state.results)
    )


class Move(NamedTuple):
    entry: int
    before: int
    after: int


@dataclass(frozen=True)
class Effects:
    """What a change would do, beyond what was asked."""

    replaced: list[tuple[Result, Result | None]]
    set_aside: list[Encounter]  # as they were
    restored: list[Encounter]
    repaired: list[tuple[Encounter, Encounter]]  # still to play, and now between other entries
    moves: list[Move]  # in the standings
    podium: list[tuple[int, int]] | None  # if it was settled and now differs

    @property
    def weighty(self) -> bool:
        return bool(self.replaced or self.set_aside or self.restored or self.repaired or self.podium is not None)


def effects_of(before: TournamentProgress, after: TournamentProgress) -> Effects:
    old, new = before.state.results, after.state.results
    places = {standing.entry: standing.place for standings in before.standings.values() for standing in standings}
    knockout = [(was, after.encounters.get(was.id)) for was in before.of_stage(Stage.KNOCKOUT)]
    return Effects(
        replaced=[(result, new.get(key)) for key, result in old.items() if _differs(result, new.get(key))],
        set_aside=[before.by_key[key] for key in after.set_aside if key in before.by_key],
        restored=[after.by_key[key] for key in before.set_aside if key in after.by_key and key in new],
        repaired=[(was, now) for was, now in knockout if now and not was.entered and _someone_changed(was, now)],
        moves=[
            Move(standing.entry, places[standing.entry], standing.place)
            for standings in after.standings.values()
            for standing in standings
            if places.get(standing.entry, standing.place) != standing.place
        ],
        podium=after.podium if before.podium and before.podium != after.podium else None,
    )


def _differs(old: Result, new: Result | None) -> bool:
    """Whether a result is replaced. Adding game points, or who goes through, does not replace it."""
    if new is None or (old.scores, old.absent) != (new.scores, new.absent):
        return True
    return old.games not in (None, new.games) or old.through not in (None, new.through)


def _someone_changed(was: Encounter, now: Encounter) -> bool:
    return any(old and old != new for old, new in zip(was.entries, now.entries, strict=True))
