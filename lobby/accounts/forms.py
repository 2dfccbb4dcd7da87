"""The forms of an account, on Django's own where it has one."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django import forms
from django.conf import settings
from django.contrib.auth import forms as auth_forms
from django.contrib.auth import password_validation
from django.contrib.auth.models import User
from django.core.exceptions import ValidationError
from django.utils.translation import gettext_lazy as _

from games.common.refusals import RefusedError

from .naming import username_for

_PASSWORD_HELP = _("At least 8 characters, and not a very common one.")
_EMAIL_HELP = _("Used only to send you a link if you forget your password.")


def _name_field(autocomplete: str = "username", **options: Any) -> forms.CharField:
    attributes = {"autocomplete": autocomplete, "autocorrect": "off", "spellcheck": "false", "dir": "auto"}
    return forms.CharField(label=_("Name"), max_length=150, widget=forms.TextInput(attributes), **options)


def _password_field(label: Any, autocomplete: str, **options: Any) -> forms.CharField:
    return forms.CharField(
        label=label, strip=False, widget=forms.PasswordInput({"autocomplete": autocomplete}), **options
    )


@contextmanager
def refusals_shown_in(form: forms.BaseForm, field: str | None = None) -> Iterator[None]:
    """A refusal becomes an error of the form, so that what was typed is not lost."""
    try:
        yield
    except RefusedError as refusal:
        form.add_error(field, refusal.message)


class PlainLabels(forms.Form):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **{**kwargs, "label_suffix": ""})


class SignUpForm(PlainLabels):
    username = _name_field(help_text=_("Other players see it, and you sign in with it."))
    password = _password_field(_("Password"), "new-password", help_text=_PASSWORD_HELP)
    email = forms.EmailField(label=_("E-mail (optional)"), required=False, max_length=254, help_text=_EMAIL_HELP)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if not settings.MAIL_ENABLED:
            del self.fields["email"]

    def clean_password(self) -> str:
        password: str = self.cleaned_data["password"]
        password_validation.validate_password(password)
        return password


class SignInForm(PlainLabels, auth_forms.AuthenticationForm):
    username = _name_field()
    password = _password_field(_("Password"), "current-password")
    error_messages = {
        **auth_forms.AuthenticationForm.error_messages,
        "invalid_login": _("That name and password do not go together. Check them and try again."),
    }

    def clean_username(self) -> str:
        """Normalise the name before the throttle sees it, so that all its spellings share one count."""
        return username_for(self.cleaned_data["username"])


class NameForm(PlainLabels):
    name = _name_field("nickname")


class PasswordCheckForm(PlainLabels):
    """Asks an account for its password again, and a guest for nothing."""

    password = _password_field(_("Your password"), "current-password")

    def __init__(self, user: User | None, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.user = user
        if user is None:
            del self.fields["password"]

    def clean_password(self) -> None:
        if not (self.user and self.user.check_password(self.cleaned_data["password"])):
            raise ValidationError(_("That is not your password."))


class EmailForm(PasswordCheckForm):
    email = forms.EmailField(label=_("E-mail (optional)"), required=False, max_length=254, help_text=_EMAIL_HELP)
    field_order = ["email"]


class DeleteForm(PasswordCheckForm):
    sure = forms.BooleanField(label=_("I understand that this cannot be undone."))


class NewPasswordForm(PlainLabels, auth_forms.SetPasswordForm):  # type: ignore[type-arg]
    new_password1 = _password_field(_("New password"), "new-password", help_text=_PASSWORD_HELP)
    new_password2 = _password_field(_("New password, once more"), "new-password")


class ChangePasswordForm(NewPasswordForm, auth_forms.PasswordChangeForm):
    old_password = _password_field(_("Your password"), "current-password")


class ResetForm(PlainLabels, auth_forms.PasswordResetForm):
    email = forms.EmailField(label=_("E-mail"), max_length=254, widget=forms.EmailInput({"autocomplete": "email"}))
