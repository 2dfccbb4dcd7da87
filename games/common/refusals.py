"""The error that refuses a player's request, with a message for them."""

from typing import TYPE_CHECKING

from django.utils.translation import gettext_lazy as _

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise


class RefusedError(Exception):
    """Nothing was changed. The text is lazy, so that each reader gets it in their own language."""

    way_on: tuple[str, str] | None = None  # the label and address of a button for its page

    def __init__(self, code: str, text: "StrOrPromise", *, status: int = 400, **params: object) -> None:
        super().__init__(code)
        self.code, self.status = code, status
        self._text, self._params = text, params

    @property
    def message(self) -> str:
        return str(self._text) % self._params if self._params else str(self._text)


def malformed(cause: Exception) -> RefusedError:
    return RefusedError("malformed", _("That is not a valid command: %(cause)s"), cause=ascii(str(cause)))
