"""The one-time link that makes an admin. It exists only in the memory of `serve`, which prints it or opens it."""

from secrets import compare_digest

from django.contrib.auth.models import User
from django.urls import reverse

from games.codes import new_secret

_code = ""


def is_needed() -> bool:
    return not User.objects.filter(is_superuser=True, is_active=True).exists()


def new_link() -> str:
    global _code
    _code = new_secret()
    return reverse("host-setup", args=[_code])


def is_valid(code: str) -> bool:
    return bool(_code) and compare_digest(code.encode(), _code.encode())


def use_up() -> None:
    global _code
    _code = ""
