"""The address by which phones on the same network reach this computer.

Printed codes and guests' cookies belong to one address. So it is remembered, and used while the computer has it.
"""

import re
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from ipaddress import IPv4Address

import ifaddr
from django.conf import settings

from sueca_site import files

_FILE = "lan_address"  # in the data folder and in no backup, since it belongs to this computer
# What Windows, macOS and NetworkManager call themselves when they are the hotspot.
_HOTSPOTS = {"192.168.137.1", "192.168.2.1", "10.42.0.1"}
_NOT_FOR_PHONES = re.compile(
    r"^(br-|bridge|u?tun|tap|wg|zt|veth|virbr|vmnet)|docker|virtual|vmware|vbox|vpn|tailscale", re.I
)
_WIRELESS = re.compile(r"^(wl|en0$)|wi-?fi|wireless|802\.11", re.I)


@dataclass(frozen=True)
class Addresses:
    now: list[str]  # the likeliest first
    known: str | None  # the one that phones were given

    @property
    def in_use(self) -> str | None:
        return self.known if self.known in self.now else next(iter(self.now), None)

    @property
    def lost(self) -> str | None:
        return None if self.known in self.now else self.known

    @property
    def others(self) -> list[str]:
        return [each for each in self.now if each != self.in_use]


_listening: tuple[str | None, int] | None = None  # the one address, or None for all of them; and the port


def start(host: str | None, port: int) -> None:
    global _listening
    _listening = host, port


def likeliest_first(adapters: Iterable[tuple[str, str]]) -> list[str]:
    """Of these names and IPv4 addresses, all the addresses that another device might reach."""

    def rank(adapter: tuple[str, str]) -> tuple[bool, ...]:
        name, text = adapter
        address, wireless = IPv4Address(text), bool(_WIRELESS.search(name))
        return (
            text not in _HOTSPOTS,
            address.is_link_local,
            not _is_likely(name, text),
            not address.is_private,
            not wireless,
        )

    return list(dict.fromkeys(text for _name, text in sorted(adapters, key=rank) if not IPv4Address(text).is_loopback))


def follow() -> Addresses | None:
    """Look at the network, and point the site's links at the right address. None unless the site is on a LAN."""
    if _listening is None:
        return None
    host, port = _listening
    adapters = [(each.nice_name, str(ip.ip)) for each in ifaddr.get_adapters() for ip in each.ips if ip.is_IPv4]
    now, known = [url_of(each, port) for each in ([host] if host else likeliest_first(adapters))], None
    with suppress(FileNotFoundError):
        known = (settings.DATA_DIR / _FILE).read_text("utf-8")
    if not known and (host or any(_is_likely(*each) for each in adapters)):
        choose(known := now[0])
    addresses = Addresses(now, known)
    settings.LAN_URL = addresses.in_use
    return addresses


def _is_likely(name: str, text: str) -> bool:
    """Whether it is on a real network, and so worth keeping to."""
    address = IPv4Address(text)
    return text in _HOTSPOTS or not (address.is_loopback or address.is_link_local or _NOT_FOR_PHONES.search(name))


def keep_following() -> None:
    follow()


def choose(url: str) -> None:
    files.write(settings.DATA_DIR / _FILE, url)


def url_of(host: str, port: int) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"
