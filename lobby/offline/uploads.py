"""A match that a phone dealt by itself, checked by the rules and stored once."""

from datetime import datetime, timedelta
from typing import Annotated, Literal

from django.db import IntegrityError
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from msgspec import DecodeError, Meta, Struct, json

from games.codes import id_from
from games.common.refusals import RefusedError
from games.models import Match, Participant, Player
from games.players import limits
from games.records import RecordError, read_record
from games.replays.importing import MOST_DEALS
from games.tables import archive

_OLDEST = timedelta(days=365)  # an earlier end means that the phone's clock is wrong
_LONGEST_RECORD = 256 * MOST_DEALS

Bot = Literal["beginner", "club"]
Moment = Annotated[datetime, Meta(tz=True)]


class FinishedMatch(Struct):
    """As static/js/device/record.js makes it."""

    id: Annotated[str, Meta(pattern=r"\A[0-9a-f]{32}\Z")]
    started: Moment
    ended: Moment
    bots: Annotated[list[tuple[None, Bot, Bot, Bot]], Meta(max_length=MOST_DEALS)]  # for each deal, by seat
    record: Annotated[str, Meta(max_length=_LONGEST_RECORD)]


def read_upload(text: str) -> FinishedMatch:
    try:
        return json.decode(text, type=FinishedMatch)
    except DecodeError:
        raise _not_a_match() from None


def store_upload(player: Player, sent: FinishedMatch) -> str:
    """Returns the replay's id, which is the same however often the match is sent."""
    replay_id = id_from(sent.id)
    if not Match.objects.filter(replay_id=replay_id).exists():
        limits.spend(limits.Limit.UPLOADS, player.pk)
        try:
            _store(player, sent, replay_id)
        except IntegrityError:  # another tab has just sent it
            if not Match.objects.filter(replay_id=replay_id).exists():
                raise
    # The first try may have made a guest whose cookie was lost with the answer. Only the phone knows the match's id.
    earlier = Participant.objects.filter(match__replay_id=replay_id, player__isnull=False, player__user=None)
    earlier.exclude(player=player).update(player=player, name=player.name)
    return replay_id


def _store(player: Player, sent: FinishedMatch, replay_id: str) -> None:
    try:
        played = read_record(sent.record).match
    except RecordError as error:
        raise RefusedError("bad_match", "%(fault)s", fault=gettext(error.template) % error.params) from None
    if not played.is_over or len(played.deals) != len(sent.bots):
        raise _not_a_match()
    now = timezone.now()
    ended = sent.ended if now - _OLDEST <= sent.ended <= now else now
    started = sent.started if ended - _OLDEST <= sent.started <= ended else ended
    archive.store_device_match(replay_id, played, player, sent.bots, started, ended)


def _not_a_match() -> RefusedError:
    return RefusedError("bad_match", _("That is not a finished match."))
