"""Reading back a match that has ended. Every route to a replay starts at `open_replay`."""

from dataclasses import dataclass
from functools import cached_property, reduce

from django.http import Http404, HttpRequest
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games import rules
from games.common.refusals import RefusedError
from games.models import Deal, Match, Participant, Player
from games.players.identity import player_of
from games.records import Proof
from games.tables import hooks

from .sitters import names_in

CARDS = len(rules.PACK)


@dataclass(frozen=True)
class Replay:
    match: Match

    @cached_property
    def participants(self) -> list[Participant]:
        return list(self.match.participants.all())

    @cached_property
    def names(self) -> dict[Participant, str]:
        return names_in(self.participants)

    @cached_property
    def deals(self) -> list[Deal]:
        """The finished deals. One that was cut short still holds cards that nobody was shown."""
        return [deal for deal in self.match.deals.all() if len(deal.played.split()) == CARDS]

    @cached_property
    def played(self) -> rules.Match:
        return reduce(rules.Match.add, (deal.replay() for deal in self.deals), rules.Match(self.match.house_rules))

    @cached_property
    def scores(self) -> list[rules.Score]:
        """The score before each deal, and after the last."""
        scores = [rules.Score()]
        for result in self.played.results:
            scores.append(scores[-1].after(result))
        return scores


def open_replay(replay_id: str, request: HttpRequest) -> Replay:
    """The replay, if this reader may see it. A match that is still running gives 404."""
    match = Match.objects.filter(replay_id=replay_id.lower()).exclude(ending="").first()
    if match is None:
        raise Http404
    if match.hidden and not (request.user.has_perm("games.view_match")):
        raise RefusedError("hidden", _("A moderator has hidden this replay."), status=403)
    if match.visible_from and match.visible_from > timezone.now():
        reader = player_of(request)
        if not (reader and _may_see_early(match, reader)):
            text = _("Others have yet to play these deals. The replay opens after that.")
            raise hooks.purpose_named(match.opener).way_to_see(match) or RefusedError("not_yet", text, status=403)
    return Replay(match)


def _may_see_early(match: Match, reader: Player) -> bool:
    if match.origin == Match.Origin.IMPORTED:
        return match.importer_id == reader.pk
    if match.origin in (Match.Origin.PRACTICE, Match.Origin.DEVICE):
        return match.participants.filter(player=reader).exists()
    return hooks.purpose_named(match.opener).may_see_early(match, reader)


def proof_of(deal: Deal) -> Proof | None:
    return Proof(tuple(deal.proof["hashes"]), tuple(deal.proof["secrets"])) if deal.proof else None


def require_deals(replay: Replay) -> None:
    if not replay.deals:
        raise RefusedError("no_deals", _("This match ended before its first deal was finished."), status=404)
