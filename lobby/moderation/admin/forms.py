"""The forms by which a moderator decides. Each has a choice of measures, and a reason."""

from collections.abc import Callable
from datetime import timedelta
from functools import partial
from typing import Any

from django import forms
from django.contrib.auth.models import User
from django.utils.text import Truncator

from games.common.refusals import RefusedError
from games.common.text import tidy
from games.models import ChatLine, Match, Player, Table
from games.players import limits
from games.tables.actions import chat
from games.tables.state import TableState
from lobby.models.moderation import Case, Decision, Report
from lobby.moderation import cases, content, overview, players, site_wide, tables, undoing
from lobby.moderation.log import Grounds, Kind
from lobby.tables.invites import open_invite
from lobby.tables.members import Family
from lobby.tables.noticeboards import board_of
from lobby.tables.recognition import owners_are_away

_SPANS = {"1": "1 hour", "24": "1 day", "72": "3 days", "168": "1 week", "720": "30 days"}


class Text(forms.CharField):
    def __init__(self, **options: Any) -> None:
        super().__init__(max_length=limits.REPORT_LENGTH, widget=forms.Textarea({"rows": 2}), **options)

    def to_python(self, value: Any) -> str:
        return tidy(super().to_python(value) or "")


def _span_field(label: str, choices: dict[str, str], **options: Any) -> forms.TypedChoiceField:
    """Its value is a timedelta, or None."""

    def span(hours: str) -> timedelta | None:
        return timedelta(hours=int(hours)) or None

    return forms.TypedChoiceField(label=label, choices=choices, coerce=span, empty_value=None, **options)


class DecisionForm(forms.Form):
    heading = "Decide"
    measure = forms.ChoiceField(widget=forms.RadioSelect)
    reason = Text(help_text="The players concerned will read this.")
    field_order = ["measure", "span", "line", "replay", "address_span", "reason"]

    def __init__(self, moderator: Any, data: Any) -> None:
        super().__init__(data, label_suffix="")
        self.moderator: User = moderator
        self.measures: dict[str, Callable[[Grounds], Decision | None]] = {}
        self.labels: dict[str, str] = {}
        self.case: Case | None = None

    def offer(self, name: str, label: str, action: Callable[[Grounds], Decision | None]) -> None:
        self.measures[name], self.labels[name] = action, label
        self.set_choices("measure", self.labels)
        self.initial["measure"] = name if len(self.measures) == 1 else None

    def set_choices(self, name: str, choices: dict[str, str]) -> None:
        field = self.fields[name]
        assert isinstance(field, forms.ChoiceField)
        field.choices = list(choices.items())

    @property
    def grounds(self) -> Grounds:
        return Grounds(self.moderator, self.cleaned_data["reason"], self.case)

    def carry_out(self) -> str:
        """Returns what to tell the moderator."""
        decision = self.measures[self.cleaned_data["measure"]](self.grounds)
        return f"Done. {decision}." if decision else "Undone."


class PlayerForm(DecisionForm):
    span = _span_field("For how long", {**_SPANS, "0": "For good"}, initial="24")
    address_span = _span_field(
        "Ban the address too",
        {"": "No", **{hours: f"For {label}" for hours, label in _SPANS.items() if hours != "720"}},
        required=False,
    )
    address_warning = (
        "A café, a household or a mobile network shares one address. "
        "An address ban keeps everyone on it from playing with strangers, for a week at most."
    )

    def __init__(self, moderator: Any, data: Any, player: Player | None, case: Case | None = None) -> None:
        super().__init__(moderator, data)
        self.player, self.case = player, case
        if case and not case.closed_at:
            self.offer(Kind.DISMISS, "Dismiss the case", partial(cases.dismiss, case=case))
        if player:
            self.offer(Kind.WARN, "Warn", partial(players.warn, player=player))
            self.offer(Kind.MUTE, "Mute", lambda grounds: players.mute(grounds, player, self.cleaned_data["span"]))
            self.offer(Kind.BAN, "Ban", partial(self._ban, player=player))
            self.offer(Kind.RESET_NAME, "Reset the nickname", partial(players.reset_name, player=player))
        if player.address if player else case and case.address:
            self.offer(Kind.BAN_ADDRESS, "Ban only the address", self._ban_address)
        else:
            del self.fields["address_span"]

    def _ban(self, grounds: Grounds, player: Player) -> Decision:
        decision = players.ban(grounds, player, self.cleaned_data["span"])
        if span := self.cleaned_data.get("address_span"):
            players.ban_address(grounds, player, span)
        return decision

    def _ban_address(self, grounds: Grounds) -> Decision:
        return players.ban_address(grounds, self.player, self.cleaned_data["span"])


class CaseForm(PlayerForm):
    line = forms.ChoiceField(label="Which message", required=False)
    replay = forms.ChoiceField(label="Which replay", required=False)
    keep_open = forms.BooleanField(label="Keep the case open", required=False)
    last_report = forms.IntegerField(widget=forms.HiddenInput, min_value=0, max_value=2**62)

    def __init__(self, moderator: Any, data: Any, case: Case, reports: list[Report]) -> None:
        super().__init__(moderator, data, case.player, case)
        self.initial["last_report"] = max((report.pk for report in reports), default=0)
        self._lines = {str(line.pk): line for line in overview.lines_reported(reports, case.player)}
        quotes = {key: Truncator(chat.wording_of(line)).chars(50) for key, line in self._lines.items()}
        self._offer_one_of("line", quotes, Kind.HIDE_LINE, "Hide a message", self._hide_line)
        replays = {match.replay_id: match.replay_id for match in overview.replays_reported(reports) if not match.hidden}
        self._offer_one_of("replay", replays, Kind.HIDE_REPLAY, "Hide a replay", self._hide_replay)
        if case.closed_at:
            del self.fields["keep_open"]

    def carry_out(self) -> str:
        done, case = super().carry_out(), self.case
        assert case is not None
        if case.closed_at or (self.cleaned_data["keep_open"] and self.cleaned_data["measure"] != Kind.DISMISS):
            return done
        closed = cases.close(case, self.cleaned_data["last_report"])
        return f"{done} The case is closed." if closed else f"{done} A new report came in, so the case stays open."

    def _offer_one_of(
        self, field: str, choices: dict[str, str], kind: Kind, label: str, action: Callable[[Grounds], Decision]
    ) -> None:
        if choices:
            self.set_choices(field, choices)
            self.offer(kind, label, action)
        else:
            del self.fields[field]

    def _chosen(self, field: str) -> str:
        if not self.cleaned_data[field]:
            raise RefusedError("missing", "Say which one to hide.")
        return str(self.cleaned_data[field])

    def _hide_line(self, grounds: Grounds) -> Decision:
        return content.hide_line(grounds, self._lines[self._chosen("line")])

    def _hide_replay(self, grounds: Grounds) -> Decision:
        return content.hide_replay(grounds, self._chosen("replay"), self.player)


class TableForm(DecisionForm):
    def __init__(self, moderator: Any, data: Any, table: TableState) -> None:
        super().__init__(moderator, data)
        ownerless = table.policy.permanent and owners_are_away(Family(table.id))
        for player in Player.objects.filter(pk__in=table.people).order_by("pk"):
            remove = partial(tables.remove_player, table_id=table.id, player=player)
            self.offer(f"remove-{player.pk}", f"Remove {player.name}", remove)
            if ownerless and player.pk not in table.owners:
                own = partial(tables.make_owner, table_id=table.id, player=player)
                self.offer(f"owner-{player.pk}", f"Make {player.name} an owner (cannot be undone)", own)
        if open_invite(table.id):
            revoke = partial(tables.revoke_invite, table_id=table.id)
            self.offer(Kind.REVOKE_INVITE, "Revoke the invite (cannot be undone)", revoke)
        if (board := board_of(table.id)).name or board.pinned:
            clear = partial(tables.clear_words, table_id=table.id)
            self.offer(Kind.CLEAR_WORDS, "Clear the name and the pinned line", clear)
        close = partial(tables.close_table, table_id=table.id)
        self.offer(Kind.CLOSE_TABLE, "Close the table (cannot be undone)", close)


class SetAsideForm(DecisionForm):
    def __init__(self, moderator: Any, data: Any, row: Table) -> None:
        super().__init__(moderator, data)
        self.fields["reason"].help_text = "For the log."
        self.offer(Kind.RETRY_TABLE, "Try it again now", partial(tables.retry_table, table_id=row.pk))
        reset = partial(tables.reset_table, row=row)
        self.offer(Kind.RESET_TABLE, "Give up its match, and empty or close it (cannot be undone)", reset)


class LineForm(DecisionForm):
    def __init__(self, moderator: Any, data: Any, line: ChatLine) -> None:
        super().__init__(moderator, data)
        self.offer(Kind.HIDE_LINE, "Hide the message", partial(content.hide_line, line=line))


class MatchForm(DecisionForm):
    def __init__(self, moderator: Any, data: Any, match: Match) -> None:
        super().__init__(moderator, data)
        hide = partial(content.hide_replay, replay_id=match.replay_id, player=match.importer)
        self.offer(Kind.HIDE_REPLAY, "Hide the replay", hide)


class UndoForm(DecisionForm):
    heading = "Undo"
    reason = Text(help_text="For the log.")

    def __init__(self, moderator: Any, data: Any, decision: Decision) -> None:
        super().__init__(moderator, data)
        labels = {Kind.NOTICE: "Take the notice down", Kind.STOP: "Let new matches start"}
        self.offer("undo", labels.get(Kind(decision.kind), "Take this back"), partial(undoing.undo, decision=decision))


class SiteForm(DecisionForm):
    heading = "Tell everyone"
    span = _span_field("For how long", {"0": "Until it is taken down", **_SPANS})
    reason = Text(label="Text", help_text="Shown on every page, and at once at every table.")
    portuguese = Text(label="In Portuguese (optional)", required=False)

    def __init__(self, moderator: Any, data: Any) -> None:
        super().__init__(moderator, data)
        self.offer(Kind.NOTICE, "Show a notice", partial(self._announce, site_wide.post_notice))
        self.offer(Kind.STOP, "Stop new matches", partial(self._announce, site_wide.stop_new_matches))

    def _announce(self, action: Callable[..., Decision], grounds: Grounds) -> Decision:
        return action(grounds, self.cleaned_data["portuguese"], self.cleaned_data["span"])
