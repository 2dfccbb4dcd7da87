"""docker-compose.yml, as far as it can be checked with no Docker engine."""

import os
import re
import subprocess
from pathlib import Path

import pytest
import yaml

from tests.cluster.processes import SERVICES
from tests.programs import require_program
from tests.servers import ROOT

SECRETS = {"SUECA_SECRET_KEY": "0123456789abcdef" * 4, "POSTGRES_PASSWORD": "fedcba9876543210"}
SETTINGS = set(re.findall(r'_read\(\s*"(\w+)"', (ROOT / "sueca_site/environment.py").read_text()))
SETTINGS.remove("SUECA_TEST_PUSH_SERVICES")  # for tests, and no container should get it


@pytest.fixture
def compose_config(tmp_path):
    command = require_program("Compose")

    def config(env_file, **variables):
        (tmp_path / "env").write_text(env_file)
        return subprocess.run(
            [*command, "--env-file", tmp_path / "env", "config"],
            cwd=ROOT,
            env={"PATH": os.environ["PATH"], "HOME": str(Path.home()), **variables},
            capture_output=True,
            text=True,
        )

    return config


def test_only_the_web_port_is_published_unless_https_is_asked_for():
    assert {name for name, service in SERVICES.items() if "ports" in service} == {"web", "caddy"}
    assert SERVICES["caddy"]["profiles"] == ["https"]


def test_no_port_takes_ipv6_visitors_on_a_network_that_would_hide_their_addresses(compose_config):
    config = yaml.safe_load(compose_config("COMPOSE_PROFILES=https", **SECRETS).stdout)
    assert "0.0.0.0" in str(config["services"]["web"]["ports"])
    assert config["networks"]["outside"]["enable_ipv6"] in (True, "true")
    assert [name for name, service in config["services"].items() if "outside" in service.get("networks", ())] == [
        "caddy"
    ]


def test_every_service_that_keeps_running_is_checked_and_restarted():
    for name, service in SERVICES.items():
        assert name == "migrate" or (service["healthcheck"]["test"] and service["restart"] == "unless-stopped")


def test_every_setting_reaches_the_containers_and_is_documented():
    assert "SUECA_SECRET_KEY" in SETTINGS
    assert set(SERVICES["web"]["environment"]) == SETTINGS
    manual = (ROOT / "docs/reference/running.md").read_text()
    assert not [name for name in SETTINGS if f"| `{name}` |" not in manual]


@pytest.mark.parametrize("left_out", SECRETS)
def test_compose_refuses_to_start_with_a_secret_left_empty(compose_config, left_out):
    refusal = compose_config((ROOT / ".env.example").read_text(), **{**SECRETS, left_out: ""})
    assert refusal.returncode != 0
    assert left_out in refusal.stderr


def test_compose_accepts_the_file_with_every_example_setting(compose_config):
    examples = re.sub(r"(?m)^#(\w+=)", r"\1", (ROOT / ".env.example").read_text())
    accepted = compose_config(examples, **SECRETS)
    assert accepted.returncode == 0, accepted.stderr
    assert set(yaml.safe_load(accepted.stdout)["services"]) == set(SERVICES)


def test_backups_have_a_volume_and_the_programs_of_the_servers_version():
    dockerfile = (ROOT / "Dockerfile").read_text()
    assert f"postgresql-client-{SERVICES['postgres']['image'].removeprefix('postgres:')} " in dockerfile
    assert "-o sueca -g sueca -m 700 /data /data/backups" in dockerfile
    assert SERVICES["web"]["volumes"] == SERVICES["migrate"]["volumes"] == ["backups:/data/backups"]
