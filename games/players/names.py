"""Checking the nicknames that players choose, and making up default ones."""

import re
import secrets
import unicodedata

from django.utils.translation import gettext_lazy as _

from games.common.refusals import RefusedError
from games.common.text import MAX_NAME_LENGTH, name_key, plain, tidy

_BADGES = re.compile("[🤖✓✔☑✅🗸]")
_BOT = re.compile(r"(?<![^\W\d_])(b[o0]t|r[o0]b[o0]t?)(?![^\W\d_])")
_OF_THE_DELETED = {name_key(name) for name in ("Anonymous", "Anónimo", "Anónima")}
_GIVEN_NAMES = ("Andorinha", "Azulejo", "Caju", "Castanha", "Cravo", "Gaivota", "Jacarandá", "Palanca", "Sardinha")


def clean_name(typed: str) -> str:
    name = tidy(unicodedata.normalize("NFKC", typed))
    if not name_key(name):
        raise RefusedError("bad_name", _("A nickname needs at least one letter or digit."))
    if len(name) > MAX_NAME_LENGTH:
        raise RefusedError("bad_name", _("A nickname has at most %(count)d characters."), count=MAX_NAME_LENGTH)
    if _BADGES.search(name) or _BOT.search(plain(name)):
        raise RefusedError("bad_name", _("That nickname looks like a bot's or a badge. Please pick another."))
    if name_key(name) in _OF_THE_DELETED:
        raise RefusedError("bad_name", _("That is what we call someone who has left. Please pick another."))
    return name


def given_name() -> str:
    """A nickname for someone who has not chosen one."""
    return f"{secrets.choice(_GIVEN_NAMES)} {secrets.randbelow(900) + 100}"
