"""Talk at a table."""

from datetime import timedelta
from enum import StrEnum

from django.db.models import Max
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games.common.refusals import RefusedError
from games.common.text import tidy, told_apart
from games.models import ChatLine
from games.players import limits
from games.tables.state import Person, TableState

SHOWN_LINES = 30


class Phrase(StrEnum):
    HELLO = "hello"
    GOOD_LUCK = "good_luck"
    WELL_PLAYED = "well_played"
    THANKS = "thanks"
    SORRY = "sorry"
    ONE_MOMENT = "one_moment"
    GOOD_GAME = "good_game"
    AGAIN = "again"
    BYE = "bye"
    SMILE = "smile"
    LAUGH = "laugh"
    WOW = "wow"
    SAD = "sad"
    CLAP = "clap"


PHRASES = {
    Phrase.HELLO: _("Hello!"),
    Phrase.GOOD_LUCK: _("Good luck!"),
    Phrase.WELL_PLAYED: _("Well played!"),
    Phrase.THANKS: _("Thanks!"),
    Phrase.SORRY: _("Sorry!"),
    Phrase.ONE_MOMENT: _("One moment, please."),
    Phrase.GOOD_GAME: _("Good game!"),
    Phrase.AGAIN: _("One more?"),
    Phrase.BYE: _("Goodbye!"),
    Phrase.SMILE: "🙂",
    Phrase.LAUGH: "😂",
    Phrase.WOW: "😮",
    Phrase.SAD: "😢",
    Phrase.CLAP: "👏",
}


def say(table: TableState, person: Person, phrase: Phrase | None, typed: str) -> None:
    if person.id not in table.people:
        raise RefusedError("spectator", _("Spectators cannot write to the players."))
    text = "" if phrase else tidy(typed)
    if not phrase and not 0 < len(text) <= limits.CHAT_LENGTH:
        raise RefusedError("bad_text", _("A message has 1 to %(count)d characters."), count=limits.CHAT_LENGTH)
    if text and table.hushed:
        raise RefusedError("phrases_only", _("During a deal with strangers, only the set phrases can be sent."))
    line = ChatLine(
        table_id=table.id,
        player_id=person.id,
        name=person.name,
        seat=table.seat_of(person.id),
        phrase=phrase or "",
        text=text,
        created_at=max(timezone.now(), table.chat_from or timezone.now()),  # the clock may have been set back
    )
    table.writes.append(line.save)
    announce_change(table)


def announce_change(table: TableState) -> None:
    """Everyone at the table is sent the latest lines again."""
    table.chat += 1


def start_afresh(table: TableState) -> None:
    """What friends said is not for the strangers who come next, nor the other way round."""
    if table.chat:
        latest = ChatLine.objects.filter(table_id=table.id).aggregate(at=Max("created_at"))["at"]
        table.chat_from = max(timezone.now(), latest + timedelta.resolution) if latest else timezone.now()
        announce_change(table)


def latest_lines(table: TableState) -> list[ChatLine]:
    """To be shown, never saved: a speaker who has left gives way to a namesake at the table."""
    lines = ChatLine.objects.filter(table_id=table.id, hidden=False)
    if table.chat_from:
        lines = lines.filter(created_at__gte=table.chat_from)
    latest = list(lines.order_by("-id")[:SHOWN_LINES])[::-1]
    here = [(person.id, person.name) for person in table.people.values()]
    names = told_apart([*here, *((line.player_id, line.name) for line in latest)])
    for line in latest:
        line.name = names[line.player_id, line.name]
    return latest


def wording_of(line: ChatLine) -> str:
    """In the active language."""
    return str(PHRASES[Phrase(line.phrase)]) if line.phrase else line.text
