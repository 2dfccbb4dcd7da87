"""A pytest plugin that splits the tests into the short run (`--short`) and the rest.

A test that starts a server, a browser or a part of a cluster is left out of the short run, unless it is marked
`journey`. Any other slow test can be left out with the mark `long`.
"""

import pytest

# These outlive the test that started them, so a later test would use them without starting anything.
SHARED_FIXTURES = {"server", "browser", "running_cluster"}

_may_start_services = True


def starting_a_service():
    """Call this before starting a server, a browser or a database. It skips a test that belongs to the long run."""
    if not _may_start_services:
        pytest.skip("runs only with --all")


def pytest_addoption(parser):
    parser.addoption("--short", action="store_true", help="only the in-process tests and the journeys")


def pytest_configure(config):
    config.addinivalue_line("markers", "journey: in the short run, although it starts a server, browser or cluster")
    config.addinivalue_line("markers", "long: left out of the short run")


@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(config, items):
    if config.getoption("short"):
        config.hook.pytest_deselected(items=[item for item in items if _is_long(item)])
        # Journeys go first, because pytest remembers that a shared fixture was skipped.
        items[:] = sorted((item for item in items if not _is_long(item)), key=lambda item: not _is_journey(item))


@pytest.hookimpl(tryfirst=True)
def pytest_runtest_setup(item):
    global _may_start_services
    _may_start_services = _is_journey(item) or not item.config.getoption("short")


def pytest_terminal_summary(terminalreporter):
    reasons = {report.longrepr[2] for report in terminalreporter.stats.get("skipped", ())}
    wanted = sorted(reason.partition("needs ")[2] for reason in reasons if reason.startswith("Skipped: needs "))
    if wanted:
        terminalreporter.write_line(f"Skipped the tests that need {', '.join(wanted)}.")
    if terminalreporter.config.getoption("short"):
        terminalreporter.write_line("This was the short run. `scripts/test --all` runs every test.")


def _is_journey(item):
    return item.get_closest_marker("journey") is not None


def _is_long(item):
    uses_services = SHARED_FIXTURES.intersection(getattr(item, "fixturenames", ()))
    return not _is_journey(item) and bool(uses_services or item.get_closest_marker("long"))
