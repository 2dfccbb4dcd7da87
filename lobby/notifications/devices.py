"""The browsers that have asked for alerts. A browser's session names its device, so that signing out can end it."""

from base64 import urlsafe_b64decode

from cryptography.hazmat.primitives.asymmetric import ec
from django.db import transaction
from django.http import HttpRequest
from django.utils import timezone, translation
from django.utils.translation import gettext_lazy as _

from games.common.refusals import RefusedError
from games.models import Player
from games.players import limits
from lobby.models import Device

from . import webpush

SESSION_KEY = "device"

_SECRET_BYTES = 16
_LONGEST_ENDPOINT = Device._meta.get_field("endpoint").max_length or 0


@transaction.atomic
def subscribe(request: HttpRequest, player: Player, endpoint: str, public_key: str, secret: str) -> None:
    """Sent again, it brings the device's language and time zone up to date."""
    service = webpush.service_of(endpoint) if len(endpoint) <= _LONGEST_ENDPOINT else None
    if service is None:
        raise RefusedError("push_service", _("This browser cannot get alerts from us. Try another one."), status=400)
    fields = {
        "service": service,
        **_keys(public_key, secret),
        "language": translation.get_language(),
        "zone": str(timezone.get_current_timezone()),
        "seen_at": timezone.now(),
    }
    # On a shared phone, what waits for its last user must not reach the next.
    Device.objects.filter(endpoint=endpoint).exclude(player=player).delete()
    Device.objects.filter(pk=request.session.get(SESSION_KEY, 0)).exclude(endpoint=endpoint).delete()
    device, _made = Device.objects.update_or_create(player=player, endpoint=endpoint, defaults=fields)
    surplus = player.devices.order_by("-seen_at", "-id").values_list("pk", flat=True)[limits.DEVICES :]
    Device.objects.filter(pk__in=list(surplus)).delete()
    request.session[SESSION_KEY] = device.pk


def unsubscribe(request: HttpRequest) -> None:
    if SESSION_KEY in request.session:
        Device.objects.filter(pk=request.session.pop(SESSION_KEY)).delete()


def unsubscribe_others(request: HttpRequest, player: Player) -> None:
    player.devices.exclude(pk=request.session.get(SESSION_KEY, 0)).delete()


def _keys(public_key: str, secret: str) -> dict[str, bytes]:
    try:
        point, shared = (urlsafe_b64decode(f"{text}===") for text in (public_key, secret))
        ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), point)
        if len(shared) != _SECRET_BYTES:
            raise ValueError(secret)
    except ValueError:
        text = _("This browser cannot get alerts from us. Try another one.")
        raise RefusedError("malformed", text, status=400) from None
    return {"public_key": point, "secret": shared}
