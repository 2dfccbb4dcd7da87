"""When and where rounds and encounters are played."""

from collections import Counter
from collections.abc import Iterator
from datetime import date, datetime, time, timedelta
from itertools import count
from zoneinfo import ZoneInfo

from .errors import gone
from .progress import Encounter, TournamentProgress
from .state import Pattern, Stage, State, When

YEARS = range(2000, 2100)  # a day outside them is a slip of the finger
POSTPONED = When(postponed=True)
_NO_DATE = When()


def is_dated(state: State) -> bool:
    return bool(state.dates or state.moved)


def when_of(state: State, encounter: Encounter) -> When:
    usual, own = state.dates.get(encounter.pairing.round, _NO_DATE), state.moved.get(encounter.key)
    if own is None:
        return usual
    return own if own.postponed else When(own.day or usual.day, own.time or usual.time, own.place or usual.place)


def start_of(state: State, when: When) -> datetime | None:
    """With no time, the start of the day."""
    return datetime.combine(when.day, when.time or time(), ZoneInfo(state.zone)) if when.day else None


def today_of(state: State, now: datetime) -> date:
    return now.astimezone(ZoneInfo(state.zone)).date()


def is_overdue(state: State, encounter: Encounter, today: date) -> bool:
    return encounter.playable and (when_of(state, encounter).day or today) < today


def is_on_another_day(state: State, encounter: Encounter) -> bool:
    own = state.moved.get(encounter.key)
    return own is not None and (own.postponed or own.day is not None)


def round_ahead(progress: TournamentProgress, today: date) -> int | None:
    """The round that people are at, or coming to. An encounter that is overdue or postponed does not hold it back."""
    ahead = (id_ for id_, day in _open_rounds(progress) if (day or today) >= today)
    return next(ahead, progress.current_round)


def round_to_enter(progress: TournamentProgress, today: date) -> int | None:
    """The latest round that has been played and lacks a result, or else the one ahead."""
    played = [(day, id_) for id_, day in _open_rounds(progress) if day and day <= today]
    return max(played, key=lambda each: each[0])[1] if played else round_ahead(progress, today)


def coming(progress: TournamentProgress, now: datetime) -> Iterator[tuple[datetime, Encounter]]:
    """The encounters still to play that start after `now`, with their starts."""
    for each in progress.encounters.values() if is_dated(progress.state) else ():
        if not each.done and (start := start_of(progress.state, when_of(progress.state, each))) and start > now:
            yield start, each


def follow_pattern(state: State, pattern: Pattern, first_round: int | None) -> None:
    """Date that round and those after it. Play-offs have no date of their own."""
    rounds = [*state.rounds_of(Stage.GROUPS), *state.rounds_of(Stage.KNOCKOUT)]
    if rounds and first_round not in rounds:
        raise gone()
    state.pattern = pattern
    days = (day for day in _days_of(pattern, pattern.start) for _ in range(pattern.rounds_a_day))
    for round_id in rounds[rounds.index(first_round) :] if first_round in rounds else ():
        state.dates[round_id] = When(next(days), pattern.time, pattern.place)


def date_new_round(state: State, round_id: int) -> None:
    """Give it the pattern's next day."""
    if (pattern := state.pattern) is None or state.rounds[round_id].stage is Stage.PLAY_OFF:
        return
    taken = Counter(when.day for when in state.dates.values() if when.day)
    days = _days_of(pattern, max([pattern.start, *taken]))
    day = next(day for day in days if taken[day] < pattern.rounds_a_day)
    state.dates[round_id] = When(day, pattern.time, pattern.place)


def date_round(state: State, round_id: int, when: When) -> None:
    if round_id not in state.rounds:
        raise gone()
    if when == _NO_DATE:
        state.dates.pop(round_id, None)
    else:
        state.dates[round_id] = when


def move(state: State, encounter: Encounter, when: When) -> None:
    """Give an encounter its own day, time or place. One that keeps its round's day goes on following that round."""
    usual = state.dates.get(encounter.pairing.round, _NO_DATE)
    if not when.postponed and when.day in (None, usual.day):
        when = When(
            None, None if when.time == usual.time else when.time, "" if when.place == usual.place else when.place
        )
    if when == _NO_DATE:
        state.moved.pop(encounter.key, None)
    else:
        state.moved[encounter.key] = when


def clear(state: State) -> None:
    state.pattern, state.dates, state.moved = None, {}, {}


def _open_rounds(progress: TournamentProgress) -> Iterator[tuple[int, date | None]]:
    for id_, encounters in progress.rounds.items():
        if any(not (each.done or is_on_another_day(progress.state, each)) for each in encounters):
            yield id_, progress.state.dates.get(id_, _NO_DATE).day


def _days_of(pattern: Pattern, first: date) -> Iterator[date]:
    monday = pattern.start - timedelta(pattern.start.weekday())
    for day in (first + timedelta(days) for days in count()):
        if (
            day.weekday() in pattern.weekdays
            and (day - monday).days // 7 % pattern.every == 0
            and day not in pattern.skip
        ):
            yield day
