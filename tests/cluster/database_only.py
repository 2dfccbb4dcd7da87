"""A pytest plugin that keeps only the tests that use Django's database, and says which database that was."""

from django.db import connection


def pytest_collection_modifyitems(items):
    items[:] = [item for item in items if _uses_database(item)]


def pytest_terminal_summary(terminalreporter):
    terminalreporter.write_line(f"The database tests ran on {connection.vendor}.")


def _uses_database(item):
    return item.get_closest_marker("django_db") or {"db", "transactional_db"} & set(getattr(item, "fixturenames", ()))
