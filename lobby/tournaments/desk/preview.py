"""What the desk is shown before a change is saved: what follows from it, and whose work it would replace."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from django.utils.translation import gettext, ngettext

from lobby.models import TournamentChange
from lobby.tournaments.engine import entries, results
from lobby.tournaments.engine.changes import Edit
from lobby.tournaments.engine.effects import Effects
from lobby.tournaments.engine.late_entries import Keep
from lobby.tournaments.engine.progress import Encounter, TournamentProgress
from lobby.tournaments.engine.state import Entry, State
from lobby.tournaments.store import CHANCE
from lobby.tournaments.wording import label, meeting_in_words, result_in_words, round_title, title_of

from .log import capped, edits_of

_NEVER_CLASH = ("running", "rounds")
_EDITED_BY_FIELD = ("regulation", "entries")


class Choice(NamedTuple):
    """Another way to save the change: a button, and the field that it sends."""

    name: str
    value: str
    label: str


class TwoScores(NamedTuple):
    key: str
    theirs: str
    mine: str


def clashes_with(edits: Sequence[Edit], since: Iterable[TournamentChange]) -> list[TournamentChange]:
    """Those of the other changes that touched the same thing."""
    own = set(_touched(edits))
    return [change for change in since if not own.isdisjoint(_touched(edits_of(change)))] if own else []


def two_scores(edits: Sequence[Edit], clashes: Sequence[TournamentChange], state: State) -> list[TwoScores]:
    """The results that someone else has saved meanwhile, each beside what was typed."""
    keys = {edit.key for change in clashes for edit in edits_of(change) if edit.section == "results"}
    found = []
    for edit in (edit for edit in edits if edit.section == "results" and edit.key in keys):
        theirs, mine = (result_in_words(state, each) if each else gettext("No result") for each in edit.values())
        found.append(TwoScores(str(edit.key), theirs, mine))
    return found


def can_keep_as_played(before: TournamentProgress, after: TournamentProgress) -> bool:
    if not (lost := results.displaced(before, after)):
        return False
    kept = after.state.copy()
    results.keep_as_played(kept, before)
    return len(results.displaced(before, TournamentProgress(kept))) < len(lost)


def other_ways_in(before: State, after: State, late: list[Entry], asked: Keep, shown: int | None) -> list[Choice]:
    """For late entries: each other choice of rounds to keep, if it gives another draw and is of any use."""
    labels = {
        Keep.STARTED: gettext("Draw this round again too."),
        Keep.SHOWN: gettext("Keep only this round as drawn."),
        Keep.ALL: gettext("Keep every round as drawn."),
    }
    rounds = {asked: len(after.rounds)}
    for keep in set(Keep) - {asked}:
        entries.add(other := before.copy(), late, CHANCE, keep=keep, shown=shown)
        rounds[keep] = len(other.rounds)
    useful = [keep for keep in Keep if keep is Keep.SHOWN or rounds[keep] != rounds[Keep.SHOWN]]
    return [Choice("late", keep, f"{labels[keep]} {rounds_in_all(rounds[keep])}") for keep in useful if keep != asked]


def effects_in_words(effects: Effects, before: TournamentProgress, after: TournamentProgress) -> list[str]:
    state = after.state

    def each_of(encounters: list[Encounter], text: str, progress: TournamentProgress = after) -> list[str]:
        return capped([text % {"result": _in_words(each, progress)} for each in encounters])

    def names(entries: Iterable[int]) -> str:
        return ", ".join(label(state, entry) for entry in entries)

    lines = [
        *each_of(effects.set_aside, gettext("No longer counts, but is kept: %(result)s"), before),
        *each_of(effects.restored, gettext("Counts again: %(result)s")),
        *each_of(effects.carried, gettext("Already played, and now counts here: %(result)s")),
        *each_of(effects.repaired, gettext("Now: %(result)s")),
        *each_of(effects.added, gettext("Added: %(result)s")),
        *each_of(effects.walkovers, gettext("Won without playing: %(result)s")),
        *each_of([each for each in effects.voided if each.entered], gettext("No longer counts: %(result)s"), before),
        *each_of([each for each in effects.voided if not each.entered], gettext("Cancelled: %(result)s"), before),
    ]
    if effects.redrawn:
        titles = ", ".join(round_title(after, round_id) for round_id in effects.redrawn)
        lines.append(gettext("Drawn again: %(rounds)s.") % {"rounds": titles})
    if before.rounds and (effects.redrawn or effects.added) and (count := len(after.rounds)) != len(before.rounds):
        lines.append(rounds_in_all(count))
    if effects.qualified:
        lines.append(gettext("Now through to the knockout: %(names)s.") % {"names": names(effects.qualified)})
    if effects.eliminated:
        lines.append(gettext("No longer through: %(names)s.") % {"names": names(effects.eliminated)})
    for level in effects.level:
        text = gettext("Level in place %(place)s: %(names)s.")
        lines.append(text % {"place": level[0].place, "names": names(standing.entry for standing in level)})
    if effects.podium is not None:
        winners = ", ".join(f"{place}. {label(state, entry)}" for place, entry in effects.podium)
        over = gettext("The final places become: %(places)s") % {"places": winners}
        lines.append(over if winners else gettext("The tournament is no longer finished."))
    text = gettext("%(name)s moves from place %(before)s to %(after)s.")
    return lines + capped([text % {**move._asdict(), "name": label(state, move.entry)} for move in effects.moves])


def rounds_in_all(count: int) -> str:
    return ngettext("%(count)s round in all.", "%(count)s rounds in all.", count) % {"count": count}


def _in_words(encounter: Encounter, progress: TournamentProgress) -> str:
    state, result = progress.state, encounter.result
    what = result_in_words(state, result) if result else meeting_in_words(state, encounter.entries)
    return f"{title_of(progress, encounter)}, {what}"


def _touched(edits: Iterable[Edit]) -> Iterator[tuple[Any, ...]]:
    for section, key, before, after in edits:
        if section in _EDITED_BY_FIELD and before and after:
            yield from ((section, key, field) for field in {*before, *after} if before.get(field) != after.get(field))
        elif section not in _NEVER_CLASH:
            yield section, key
