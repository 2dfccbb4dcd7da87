"""A change in words: for the log, and for showing what it would do."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from django.utils.translation import gettext, ngettext
from django.utils.translation import gettext_lazy as _
from msgspec.structs import replace

from lobby.models import TournamentChange
from lobby.tournaments.engine.changes import Edit
from lobby.tournaments.engine.progress import TournamentProgress
from lobby.tournaments.engine.state import Entry, Pattern, When, Withdrawal, entries_in
from lobby.tournaments.wording import (
    label,
    meeting_in_words,
    regulation_in_words,
    result_in_words,
    round_title,
    when_in_words,
)

_MOST_LINES = 16
_AUTHORS = {
    TournamentChange.By.PAIRS: _("Reported by both pairs"),
    TournamentChange.By.TABLES: _("From the online tables"),
    TournamentChange.By.SITE: _("Automatic"),
}
_EVENTS = {
    TournamentChange.Event.DESK_LINK: _("The helpers' link was replaced."),
    TournamentChange.Event.PERSONAL_LINK: _("A personal link was replaced."),
    TournamentChange.Event.ENTRY_LINK: _("A pair's link was replaced."),
    TournamentChange.Event.NEW_TABLE: _("An encounter was given a new online table."),
}


@dataclass(frozen=True)
class Logged:
    change: TournamentChange
    author: str
    lines: list[str]


def edits_of(change: TournamentChange) -> list[Edit]:
    return [Edit(*edit) for edit in change.edits]


def logged(change: TournamentChange, progress: TournamentProgress, reader_id: int) -> Logged:
    at_the_desk = gettext("You") if change.player_id == reader_id else change.player.name if change.player else "…"
    author = str(_AUTHORS.get(TournamentChange.By(change.by), at_the_desk))
    if change.event:
        return Logged(change, author, [str(_EVENTS[TournamentChange.Event(change.event)])])
    return Logged(change, author, edits_in_words(edits_of(change), progress))


def edits_in_words(edits: Sequence[Edit], progress: TournamentProgress) -> list[str]:
    sections = defaultdict(list)
    for edit in edits:
        sections[edit.section].append(edit)
    lines = _draw_in_words(sections["rounds"], bool(sections["pairings"]))
    for section, describe in _DESCRIBERS.items():
        lines += (line for edit in sections[section] for line in describe(progress, edit.key, *edit.values()))
    return capped(lines)


def capped(lines: list[str]) -> list[str]:
    more = len(lines) - _MOST_LINES
    rest = ngettext("And %(count)s more.", "And %(count)s more.", more) % {"count": more}
    return [*lines[:_MOST_LINES], rest] if more > 1 else lines


def _draw_in_words(rounds: list[Edit], repaired: bool) -> list[str]:
    if added := sum(edit.before is None for edit in rounds):
        return [ngettext("%(count)s round was drawn.", "%(count)s rounds were drawn.", added) % {"count": added}]
    if any(edit.after is None for edit in rounds):
        return [gettext("The draw was taken back.")]
    return [gettext("The draw was adjusted.")] if repaired else []


def _name(_progress: TournamentProgress, _key: None, _before: str, after: str) -> Iterator[str]:
    yield gettext("New name: %(name)s") % {"name": after}


def _regulation(_progress: TournamentProgress, _key: None, before: Any, after: Any) -> Iterator[str]:
    old = regulation_in_words(before)
    yield " ".join([gettext("The rules were changed."), *(new for new in regulation_in_words(after) if new not in old)])


def _running(_progress: TournamentProgress, _key: None, _before: bool, after: bool) -> Iterator[str]:
    yield gettext("Online play is on.") if after else gettext("Online play is paused.")


def _round(progress: TournamentProgress, key: int, before: Any, after: Any) -> Iterator[str]:
    title = round_title(progress, key) if key in progress.rounds else "…"
    if after and after.called and not (before and before.called):
        yield gettext("Called to the tables: %(round)s") % {"round": title}
    elif before and after and before.called and not after.called:
        yield gettext("No longer called: %(round)s") % {"round": title}
    if before and after and before.extra != after.extra:
        yield gettext("%(round)s: %(minutes)s min of added time") % {"round": title, "minutes": after.extra}


def _entry(_progress: TournamentProgress, _key: int, before: Entry | None, after: Entry | None) -> Iterator[str]:
    if before is None or after is None:
        text = gettext("Entered: %(name)s") if after else gettext("Removed: %(name)s")
        yield text % {"name": _in_full(after or before)}
    elif before.withdrawn != after.withdrawn:
        texts = {
            None: gettext("%(name)s is back in."),
            Withdrawal.RESULTS_STAND: gettext("%(name)s withdrew. Its results stand."),
            Withdrawal.STRUCK_OUT: gettext("%(name)s withdrew. None of its results counts."),
        }
        yield texts[after.withdrawn] % {"name": after.label}
    elif replace(before, group=after.group) != after:
        yield gettext("%(before)s becomes %(after)s") % {"before": _in_full(before), "after": _in_full(after)}


def _in_full(entry: Entry | None) -> str:
    assert entry is not None
    others = [name for name in (*entry.players, entry.substitute) if name and (entry.name or name not in entry.players)]
    return f"{entry.label} ({', '.join(others)})" if others else entry.label


def _result(progress: TournamentProgress, _key: str, before: Any, after: Any) -> Iterator[str]:
    old, new = (result and result_in_words(progress.state, result) for result in (before, after))
    if old and new:
        was = "{}–{}".format(*before.seen_from(after.entries[0]).scores)
        yield gettext("%(result)s, instead of %(before)s") % {"result": new, "before": was}
    else:
        yield new or gettext("Cleared: %(result)s") % {"result": old}


def _adjustment(progress: TournamentProgress, _key: int, before: Any, after: Any) -> Iterator[str]:
    made = after or before
    text = f"{label(progress.state, made.entry)} {made.points:+}: {made.reason}"
    yield text if after else gettext("Cleared: %(result)s") % {"result": text}


def _ruling(progress: TournamentProgress, _key: int, before: Any, after: Any) -> Iterator[str]:
    names = ", ".join(label(progress.state, entry) for entry in after or before)
    text = gettext("Put in order: %(names)s") % {"names": names}
    yield text if after else gettext("Cleared: %(result)s") % {"result": text}


def _zone(_progress: TournamentProgress, _key: None, _before: str, after: str) -> Iterator[str]:
    yield f"{gettext('Time zone')}: {after}"


def _pattern(progress: TournamentProgress, _key: None, _before: Any, after: Pattern | None) -> Iterator[str]:
    if after and not progress.rounds:  # or else its rounds' dates say it all
        yield f"{gettext('First day')}: {when_in_words(When(after.start, after.time, after.place))}"


def _date(progress: TournamentProgress, key: int, _before: Any, after: When | None) -> Iterator[str]:
    if key in progress.rounds:
        yield f"{round_title(progress, key)}: {when_in_words(after) if after else gettext('No date')}"


def _moved(progress: TournamentProgress, key: str, _before: Any, after: When | None) -> Iterator[str]:
    when = when_in_words(after) if after else gettext("With its round")
    yield f"{meeting_in_words(progress.state, entries_in(key))}: {when}"


_DESCRIBERS: dict[str, Callable[..., Iterator[str]]] = {
    "name": _name,
    "regulation": _regulation,
    "running": _running,
    "rounds": _round,
    "entries": _entry,
    "results": _result,
    "adjustments": _adjustment,
    "rulings": _ruling,
    "moved": _moved,
    "dates": _date,
    "pattern": _pattern,
    "zone": _zone,
}
