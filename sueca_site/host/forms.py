from django import forms
from django.utils.translation import gettext_lazy as _

from lobby.accounts.forms import PlainLabels, SignUpForm
from lobby.models import Operator


class OperatorForm(PlainLabels):
    operator = forms.CharField(
        label=_("Who runs this site"), max_length=100, help_text=_("A person or a club. The privacy page shows it.")
    )
    contact = forms.CharField(label=_("How to reach them (optional)"), max_length=100, required=False)

    def save(self) -> None:
        typed = self.cleaned_data
        Operator.objects.update_or_create(pk=1, defaults={"name": typed["operator"], "contact": typed["contact"]})


class FirstAdminForm(OperatorForm, SignUpForm):
    pass
