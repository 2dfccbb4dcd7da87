"""Django's admin pages for users, changed to allow spaces and apostrophes in a name."""

from typing import Any

from django import forms
from django.contrib.auth import admin as auth_admin
from django.contrib.auth import forms as auth_forms
from django.contrib.auth.models import User
from django.http import HttpRequest

from games.common.refusals import RefusedError
from games.models import Player
from games.tables.renaming import store_name

from .naming import available_name


class _NamedAsOnTheSite(forms.ModelForm):  # type: ignore[type-arg]
    username = forms.CharField(max_length=150)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.initial["username"] = self.instance.username

    def clean_username(self) -> str:
        name: str = self.cleaned_data["username"]
        if name != self.instance.username:
            try:
                name = available_name(name, Player(user_id=self.instance.pk, name=name))
            except RefusedError as refusal:
                raise forms.ValidationError(refusal.message) from None
            self.instance.username = User.normalize_username(name)
        return name


class ChangeForm(_NamedAsOnTheSite, auth_forms.UserChangeForm):  # type: ignore[type-arg]
    pass


class AddForm(_NamedAsOnTheSite, auth_forms.AdminUserCreationForm):  # type: ignore[type-arg]
    pass


class UserAdmin(auth_admin.UserAdmin):  # type: ignore[type-arg]
    form, add_form = ChangeForm, AddForm
    exclude = ["username"]  # leaves out the model's validator, since the forms have their own

    def save_model(self, request: HttpRequest, obj: User, form: Any, change: bool) -> None:
        super().save_model(request, obj, form, change)
        if "username" in form.changed_data and (player := Player.objects.filter(user=obj).first()):
            store_name(player, form.cleaned_data["username"])
