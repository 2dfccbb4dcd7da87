"""A program that is there but cannot do the job counts as missing."""

import pytest

from tests.programs import require_program, working_command


@pytest.fixture
def install_docker(tmp_path, monkeypatch):
    def install(script):
        (tmp_path / "docker").write_text(script)
        (tmp_path / "docker").chmod(0o755)

    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.delenv("CI", raising=False)
    working_command.cache_clear()
    yield install
    working_command.cache_clear()


@pytest.mark.parametrize("script", ['#!/bin/sh\n[ "$1" != compose ]', "#!/no/such/interpreter"])
def test_docker_without_compose_skips_and_says_how_to_get_it(install_docker, script):
    install_docker(script)
    with pytest.raises(pytest.skip.Exception, match=r"needs Compose \(apt install docker-compose\)"):
        require_program("Compose")


def test_in_ci_it_fails_instead(install_docker, monkeypatch):
    monkeypatch.setenv("CI", "true")
    with pytest.raises(pytest.fail.Exception, match="needs Compose"):
        require_program("Compose")


def test_docker_with_compose_is_used(install_docker, tmp_path):
    install_docker('#!/bin/sh\n[ "$1" = compose ]')
    assert require_program("Compose") == [str(tmp_path / "docker"), "compose"]
