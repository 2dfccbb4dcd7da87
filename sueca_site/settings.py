"""Django's settings. What a host may choose is read in `environment`."""

import secrets
from datetime import timedelta
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from csp.constants import NONE, SELF

from . import data_folder, environment
from .static_files import fingerprint

# An installed package carries its templates, static files and translations inside this folder.
_PACKAGE = Path(__file__).resolve().parent
ASSETS_DIR = _PACKAGE if (_PACKAGE / "templates").is_dir() else _PACKAGE.parent
DATA_DIR = data_folder.path()
BACKUPS_DIR = DATA_DIR / data_folder.BACKUPS_FOLDER

CLUSTER = environment.DATABASE is not None
PUBLIC_URL = environment.PUBLIC_URL
LAN_URL: str | None = None  # set by `serve --lan`
METRICS_ADDRESS = environment.METRICS_ADDRESS
TRUSTED_PROXIES = environment.TRUSTED_PROXIES or []
PAUSE_SCALE = 1.0 if environment.PAUSE_SCALE is None else environment.PAUSE_SCALE
TEST_PUSH_SERVICES = environment.TEST_PUSH_SERVICES or []

DEBUG = False
# Commands that touch no data, such as `score`, run without a stored key.
SECRET_KEY = environment.SECRET_KEY or data_folder.secret_key_in(DATA_DIR) or secrets.token_urlsafe(48)
# With no public address, friends come by whatever address the host's machine has.
ALLOWED_HOSTS = [urlsplit(PUBLIC_URL).hostname, "localhost", "127.0.0.1", "[::1]"] if PUBLIC_URL else ["*"]
ROOT_URLCONF = "sueca_site.urls"
ASGI_APPLICATION = "sueca_site.asgi.application"
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

INSTALLED_APPS = [
    "sueca_site",
    "lobby",
    "games",
    "lobby.moderation.apps.ModerationAdminConfig",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.sitemaps",
    "django.contrib.staticfiles",
    "django.forms",
    "axes",
]

MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "sueca_site.static_files.without_validators",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "sueca_site.ops.logs.access_log",
    "django.middleware.gzip.GZipMiddleware",
    "csp.middleware.CSPMiddleware",
    "games.runtime.idempotency.answer_repeats",
    "games.common.zones.readers_zone",
    "games.common.pages.forgive_punctuation",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "lobby.search_engines.language_from_address",
    "lobby.search_engines.unindexed_unless_public",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "games.common.pages.RefusalMiddleware",
    "axes.middleware.AxesMiddleware",
]

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [ASSETS_DIR / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "builtins": ["games.common.zones"],
            "context_processors": [
                "django.template.context_processors.request",
                "django.template.context_processors.i18n",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "lobby.context.site",
                "lobby.search_engines.language_links",
            ],
        },
    },
]

FORM_RENDERER = "games.common.pages.FormRenderer"

# The two ways to run

# Parsing and planning a card's statement would be a third of its cost to PostgreSQL.
PREPARED_STATEMENTS = {"server_side_binding": True, "prepare_threshold": 20}
DATABASES: dict[str, dict[str, Any]]
if environment.DATABASE:
    _POOL = {"min_size": 1, "max_size": 24, "timeout": 3, "reconnect_timeout": 2}
    _TIMEOUTS = {"connect_timeout": 3, "tcp_user_timeout": 5000}  # or a vanished host hangs a thread for minutes
    # A process that hangs inside a transaction loses it, and with it the rows that it holds.
    _SESSION = {"options": "-c idle_in_transaction_session_timeout=5s"}
    _OPTIONS = {
        "pool": _POOL,
        **_TIMEOUTS,
        **_SESSION,
        **PREPARED_STATEMENTS,
        **environment.DATABASE.get("OPTIONS", {}),
    }
    DATABASES = {"default": {**environment.DATABASE, "CONN_HEALTH_CHECKS": True, "OPTIONS": _OPTIONS}}
    CHANNEL_LAYERS = {
        "default": {
            # The list-based layer drops idle sockets and bursts.
            "BACKEND": "channels_redis.pubsub.RedisPubSubChannelLayer",
            "CONFIG": {"hosts": [{"address": environment.REDIS_URL, "socket_connect_timeout": 2}]},
        }
    }
    CLOCK_TIMER = "games.clock.tasks.set_timer"
else:
    DATABASES = {
        "default": {
            "ENGINE": "django.db.backends.sqlite3",
            "NAME": DATA_DIR / data_folder.DATABASE_FILE,
            "OPTIONS": {
                # A deferred transaction fails, rather than waits, when it turns into a writer.
                "transaction_mode": "IMMEDIATE",
                "timeout": 20,
                # A commit waits for the disk. On macOS only fullfsync makes the disk empty its cache.
                "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA fullfsync=ON",
            },
        }
    }
    CLOCK_TIMER = "games.clock.embedded.set_timer"
REDIS_URL = environment.REDIS_URL

# Static files

_STATIC_VERSION = fingerprint(ASSETS_DIR / "static")
# The phone's `club` reads the server's weights. They need no fingerprint, since a released version never changes.
STATICFILES_DIRS = [ASSETS_DIR / "static", ("weights", _PACKAGE.parent / "games" / "bots" / "weights")]
STATIC_URL = f"/static/{_STATIC_VERSION}/"
STATIC_ROOT = DATA_DIR / "static" / _STATIC_VERSION
STORAGES = {"staticfiles": {"BACKEND": "sueca_site.static_files.SmallFilesStorage"}}
WHITENOISE_IMMUTABLE_FILE_TEST = "."
WHITENOISE_ALLOW_ALL_ORIGINS = False

# Languages

LANGUAGE_CODE = "en"
LANGUAGES = [("en", "English"), ("pt-pt", "Português (Portugal)"), ("pt-br", "Português (Brasil)")]
LOCALE_PATHS = [ASSETS_DIR / "locale"]
LANGUAGE_COOKIE_AGE = 400 * 24 * 3600
TIME_ZONE = "UTC"

# Players and accounts

DATA_UPLOAD_MAX_NUMBER_FIELDS = 2500  # a tournament's list of entries has several for each line
SESSION_ENGINE = "games.players.sessions"
SESSION_COOKIE_AGE = 400 * 24 * 3600  # a guest is their cookie; browsers allow no longer
AUTHENTICATION_BACKENDS = ["axes.backends.AxesStandaloneBackend", "django.contrib.auth.backends.ModelBackend"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
LOGIN_URL = "login"
LOGIN_REDIRECT_URL = LOGOUT_REDIRECT_URL = "home"
AXES_FAILURE_LIMIT = 8
AXES_COOLOFF_TIME = timedelta(minutes=15)
AXES_LOCKOUT_PARAMETERS = [["username", "ip_address"]]
AXES_CLIENT_IP_CALLABLE = "lobby.accounts.throttling.client_address"
AXES_LOCKOUT_CALLABLE = "lobby.accounts.throttling.locked_out"
AXES_RESET_ON_SUCCESS = AXES_DISABLE_ACCESS_LOG = True
AXES_ENABLE_ADMIN = AXES_VERBOSE = False

MAIL_ENABLED = environment.MAIL is not None
if environment.MAIL:
    globals().update(environment.MAIL)
    EMAIL_TIMEOUT = 10
    DEFAULT_FROM_EMAIL = environment.MAIL_FROM or f"sueca@{ALLOWED_HOSTS[0]}"

# Hardening

CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": [SELF],
        "img-src": [SELF, "data:"],
        "object-src": [NONE],
        "base-uri": [NONE],
        "form-action": [SELF],
        "frame-ancestors": [NONE],
    }
}
if PUBLIC_URL and PUBLIC_URL.startswith("https:"):
    SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = LANGUAGE_COOKIE_SECURE = True
    SECURE_REDIRECT_EXEMPT = ["^healthz$"]
    SECURE_HSTS_SECONDS = 365 * 24 * 3600
    # HSTS covers our own host only. Django advises subdomains and preloading, which would bind the host's other sites.
    SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]
else:
    SECURE_CROSS_ORIGIN_OPENER_POLICY = None  # browsers ignore it on plain HTTP, with a console error

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"discreet": {"()": "sueca_site.ops.logs.DiscreetFormatter"}},
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "discreet"}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {
        **{name: {"level": environment.LOG_LEVEL or "INFO"} for name in ("games", "lobby", "sueca_site")},
        "django": {"level": "WARNING"},
        "django.request": {"level": "ERROR"},  # the access log already has the 4xx answers
        "axes": {"level": "ERROR"},  # its warnings quote what was typed
    },
}
