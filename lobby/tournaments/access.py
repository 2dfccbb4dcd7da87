"""Who may see a tournament, who has its desk, and the links that say so."""

import hmac

from django.db import transaction
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from games.codes import ALPHABET, new_secret
from games.common.refusals import RefusedError
from games.models import Player
from games.players.identity import ensure_player, player_of
from games.players.sanctions import require_not_banned
from lobby.models import Organiser, Tournament, TournamentChange

from . import store


def wrong_link() -> RefusedError:
    text = _("This link is wrong or has been replaced. Ask the organiser for a new one.")
    return RefusedError("unknown", text, status=404)


def open_tournament(request: HttpRequest, tournament_id: str) -> Tournament:
    tournament = store.find(tournament_id)
    if tournament.hidden and not request.user.has_perm("lobby.view_tournament"):
        raise RefusedError("hidden", _("A moderator has hidden this tournament."), status=403)
    return tournament


def organiser_of(tournament: Tournament, player: Player | None) -> Organiser | None:
    return tournament.organisers.filter(player=player).defer("upload").first() if player else None


def require_desk(request: HttpRequest, tournament: Tournament) -> Organiser:
    player = player_of(request)
    organiser = organiser_of(tournament, player)
    if player is None or organiser is None:
        text = _(
            "This is the organiser's desk. Open its link, or the founder's. If both are lost, ask who runs this site."
        )
        raise RefusedError("no_desk", text, status=403)
    require_not_banned(player)
    if request.method == "POST":
        ensure_player(request)  # which renews the cookie, so that a desk in use is never lost
    return organiser


@transaction.atomic
def replace_desk_link(tournament: Tournament, organiser: Organiser) -> None:
    """Every other organiser loses the desk, except the founder: a leaked link must not cost them the tournament."""
    store.announce(tournament.pk, code=new_secret())
    tournament.organisers.filter(founder=False).exclude(pk=organiser.pk).delete()
    log_event(tournament, organiser, TournamentChange.Event.DESK_LINK)


def log_event(tournament: Tournament, organiser: Organiser, event: TournamentChange.Event) -> None:
    tournament.changes.create(revision=tournament.revision, by=store.By.DESK, player=organiser.player, event=event)


def derived(tournament: Tournament, purpose: str) -> bytes:
    return hmac.digest(tournament.secret.encode(), purpose.encode(), "sha256")


def table_code(tournament: Tournament, table: int) -> str:
    """The secret in a real table's QR code, so that only people in the hall can report its result."""
    return "".join(ALPHABET[byte % len(ALPHABET)] for byte in derived(tournament, f"table {table}")[:16])
