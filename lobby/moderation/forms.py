"""What a reporter sends."""

from django import forms
from django.utils.translation import gettext_lazy as _

from games.common.text import tidy
from games.players import limits
from lobby.models.moderation import Report

_ID = r"\A[a-z0-9]{1,12}\Z"


class ReportLink(forms.Form):
    """The query of a link to the report page."""

    player = forms.IntegerField()
    table = forms.RegexField(_ID, required=False)
    line = forms.IntegerField(required=False)
    replay = forms.RegexField(_ID, required=False)


class ReportForm(forms.Form):
    reason = forms.ChoiceField(label=_("What is wrong?"), choices=Report.Reason, widget=forms.RadioSelect)
    comment = forms.CharField(
        label=_("Anything to add? (optional)"),
        label_suffix="",
        required=False,
        max_length=limits.REPORT_LENGTH,
        widget=forms.Textarea({"rows": 3}),
    )

    def clean_comment(self) -> str:
        return tidy(self.cleaned_data["comment"])
