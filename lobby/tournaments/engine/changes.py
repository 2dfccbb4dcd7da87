"""The difference between two states: what the log keeps, and what undoing reverses."""

from collections import Counter
from collections.abc import Sequence
from typing import Any, NamedTuple, get_args, get_type_hints

from msgspec import convert, to_builtins

from games.rules.marks import gettext_noop as _

from .entries import require_fits_draw
from .errors import TournamentError
from .progress import TournamentProgress
from .state import SECTIONS, Origin, Source, Stage, State, Withdrawal, label_key, stage_of

_SETTINGS = ("name", "regulation", "running", "zone", "pattern")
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
    regulation, played = state.regulation, [each for each in TournamentProgress(state).in_order if each.entered]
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
    if not _holds_together(state):
        raise _built_upon()
    require_fits_draw(state, regulation, state.regulation)
    counting = TournamentProgress(state).by_key
    for each in played:  # only in a knockout may a result be set aside, and only while its round is still drawn
        set_aside = each.key in state.results and each.key not in counting
        if set_aside and (each.stage is not Stage.KNOCKOUT or each.id not in state.pairings):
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
        and state.dates.keys() <= state.rounds.keys()
        and (not state.rounds or (drawn == state.entries.keys() and len(labels) == len(drawn)))
        and len(set(labels)) == len(labels)
        and max(slots.values(), default=1) <= 1
        and set(map(stage_of, state.results)) <= {round_.stage for round_ in state.rounds.values()}
    )
