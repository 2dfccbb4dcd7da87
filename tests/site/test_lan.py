"""The address for phones, as the laptop moves between networks."""

import ifaddr
import pytest
from django.contrib.auth.models import User

from sueca_site.host import lan

WIFI, CABLE, DOCKER = ("wlp2s0", "192.168.1.20"), ("eth0", "10.0.0.5"), ("docker0", "172.17.0.1")


@pytest.mark.parametrize(
    "adapters",
    [
        [WIFI, CABLE, DOCKER],
        [
            ("Microsoft Wi-Fi Direct Virtual Adapter #2", "192.168.137.1"),
            ("Intel(R) Wi-Fi 6 AX201", "172.20.10.2"),
            ("VirtualBox Host-Only Ethernet Adapter", "192.168.56.1"),
            ("Realtek PCIe GbE Family Controller", "169.254.3.4"),
        ],
        [("en0", "192.168.43.7"), ("en5", "192.168.0.9"), ("utun3", "10.8.0.2")],
    ],
)
def test_every_address_is_offered_and_the_likeliest_first(adapters):
    assert lan.likeliest_first([("lo", "127.0.0.1"), *reversed(adapters)]) == [address for _name, address in adapters]


def test_the_hosts_page_follows_the_network(db, client, settings, tmp_path, monkeypatch):
    def page_with(*adapters):
        found = [ifaddr.Adapter(name, name, [ifaddr.IP(address, 24, name)]) for name, address in adapters]
        monkeypatch.setattr(ifaddr, "get_adapters", lambda: found)
        return client.get("/host/").text

    settings.DATA_DIR, settings.LAN_URL = tmp_path, None
    monkeypatch.setattr(lan, "_listening", (None, 8000))
    client.force_login(User.objects.create_superuser("host"), "django.contrib.auth.backends.ModelBackend")
    assert "on no network" in page_with()
    assert "has changed" not in page_with(DOCKER) + page_with(CABLE, DOCKER) + page_with(WIFI, CABLE)
    assert settings.LAN_URL == "http://10.0.0.5:8000"
    assert "still use <b>http://10.0.0.5:8000</b>" in page_with(WIFI)
    assert settings.LAN_URL == "http://192.168.1.20:8000"
    assert "has changed" not in page_with(WIFI, CABLE)
    assert settings.LAN_URL == "http://10.0.0.5:8000"
    page_with(WIFI)
    for address in ("http://192.168.1.20:8000", "http://elsewhere.example"):
        client.post("/host/address/", {"address": address})
    assert "has changed" not in page_with(WIFI, CABLE)
    assert settings.LAN_URL == "http://192.168.1.20:8000"
