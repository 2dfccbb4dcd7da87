"""The site's settings on a scratch data folder, whatever the shell has set."""

import atexit
import os
import shutil
import tempfile

_postgres_url = os.environ.get("SUECA_TEST_POSTGRES")
for _name in list(os.environ):
    if _name in ("DATABASE_URL", "REDIS_URL") or (_name.startswith("SUECA_") and not _name.startswith("SUECA_TEST_")):
        del os.environ[_name]
os.environ["SUECA_DATA_DIR"] = tempfile.mkdtemp(prefix="sueca-tests-")
atexit.register(shutil.rmtree, os.environ["SUECA_DATA_DIR"], ignore_errors=True)

from environ import Env  # noqa: E402

from sueca_site.settings import *  # noqa: E402, F403
from sueca_site.settings import DATA_DIR, DATABASES, PREPARED_STATEMENTS, STATIC_ROOT  # noqa: E402

if _postgres_url:
    DATABASES["default"] = {**Env.db_url_config(_postgres_url), "OPTIONS": PREPARED_STATEMENTS}
else:
    DATABASES["default"]["TEST"] = {"NAME": DATA_DIR / "test.sqlite3"}  # a file, so that threads really race
STATIC_ROOT.mkdir(parents=True)
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
