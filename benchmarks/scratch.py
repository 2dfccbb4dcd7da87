"""Django on a database that lasts for one benchmark. With SUECA_TEST_POSTGRES set, it is on that server."""

import logging
import os
from collections.abc import Iterator
from contextlib import contextmanager

import django
from django.db import connection


@contextmanager
def scratch_database() -> Iterator[str]:
    """Gives the name of the database's product. Models can be imported only inside."""
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    django.setup()
    logging.disable(logging.INFO)
    name = connection.settings_dict["NAME"]
    connection.creation.create_test_db(verbosity=0, autoclobber=True, serialize=False)
    try:
        yield connection.display_name
    finally:
        connection.creation.destroy_test_db(name, verbosity=0)
