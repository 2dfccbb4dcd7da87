"""The HTTPS set-up, through a real Caddy that runs the repository's Caddyfile."""

import os
import socket
import ssl
from contextlib import suppress

from tests.clients import Visitor, is_over, play_until
from tests.cluster.harness import Web
from tests.cluster.processes import Part, free_port
from tests.programs import require_program
from tests.servers import ROOT

# Caddy's own certificate authority, trusted by this test alone, and no port but the one asked for.
_ON_LOOPBACK = "admin off\n local_certs\n skip_install_trust\n auto_https disable_redirects\n default_bind 127.0.0.1"


class Caddy(Part):
    def __init__(self, folder, port, web):
        self.port, self.authority = port, folder / "caddy/pki/authorities/local/root.crt"
        text = (ROOT / "Caddyfile").read_text()
        text = text.replace("admin off", _ON_LOOPBACK).replace("web 8000", f"127.0.0.1 {web.port}")
        (folder / "Caddyfile").write_text(text.replace("lb_try_duration 5s", "lb_try_duration 0"))
        homes = dict.fromkeys(("HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME"), str(folder))
        environment = {"PATH": os.environ["PATH"], "SUECA_PUBLIC_URL": f"https://localhost:{port}", **homes}
        super().__init__("caddy", [*require_program("Caddy"), "run"], folder, cwd=folder, env=environment)

    def is_ready(self):
        with suppress(OSError), socket.create_connection(("127.0.0.1", self.port)) as plain:
            trusting = ssl.create_default_context(cafile=self.authority)
            with trusting.wrap_socket(plain, server_hostname="localhost"):
                return True


def https_settings(port):
    return {"SUECA_PUBLIC_URL": f"https://localhost:{port}", "SUECA_TRUSTED_PROXIES": "127.0.0.1"}


def test_djangos_deployment_check_finds_nothing(cluster):
    check = cluster.manage("check", "--deploy", "--fail-level=WARNING", **https_settings(443))
    assert check.returncode == 0, check.stderr


def test_a_match_is_played_through_caddy_whose_log_holds_no_invite(cluster, tmp_path, monkeypatch):
    port = free_port()
    web = Web("web-behind-caddy", tmp_path, {**cluster.environment, **https_settings(port)})
    with Caddy(tmp_path, port, web) as caddy, web:
        monkeypatch.setenv("SSL_CERT_FILE", str(caddy.authority))
        url = f"https://localhost:{port}"
        visitor = Visitor(url, Referer=url)
        host = visitor.play_friends()
        friend = Visitor(url, Referer=url + host.path).open_table(host.path).sit(2)
        host.send("start")
        play_until([host, friend], is_over)

        invite = visitor.get(f"/t/{host.view['table']['id']}/invite/")
        assert invite.json()["url"] == url + host.path
        assert "max-age=31536000" in invite.headers["Strict-Transport-Security"]
        assert all(cookie.secure for cookie in visitor.jar)
        assert Visitor(web.url).get("/healthz?part=web").status == 200  # as its container asks, with no redirect

        web.kill()
        assert Visitor(url, Referer=url + host.path).get(host.path).status == 502
        assert "502" in caddy.log
        assert host.path.rpartition("/")[2] not in caddy.log
