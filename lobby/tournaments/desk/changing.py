"""How the desk's pages make a change. Any effect that the organiser may not expect is shown first."""

from collections.abc import Callable, Mapping
from functools import wraps
from hashlib import sha256
from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext
from django.views.decorators.cache import never_cache

from games.common.pages import get_or_post
from games.common.refusals import RefusedError
from games.players import limits
from lobby.tournaments import access, online_encounters, store
from lobby.tournaments.engine import entries, results
from lobby.tournaments.engine.calling import called_encounters
from lobby.tournaments.engine.changes import Edit, edits_between
from lobby.tournaments.engine.effects import effects_of
from lobby.tournaments.engine.errors import TournamentError, gone
from lobby.tournaments.engine.late_entries import Keep
from lobby.tournaments.engine.progress import TournamentProgress
from lobby.tournaments.engine.state import Entry, Stage, State, entries_in
from lobby.tournaments.overview import Overview
from lobby.tournaments.wording import meeting_in_words

from . import log, preview

_LARGE = 1000  # edits, as in the draw of a large tournament
_NOT_SENT_AGAIN = ("csrfmiddlewaretoken", "once", "seen", "agreed", "keep", "back")

Action = Callable[[State], object]


class _UnconfirmedError(Exception):
    def __init__(self, shown: dict[str, Any]) -> None:
        self.shown = shown


class DeskRequest:
    def __init__(self, request: HttpRequest, tournament_id: str) -> None:
        self.request = request
        self.tournament = access.open_tournament(request, tournament_id)
        self.organiser = access.require_desk(request, self.tournament)
        self.overview = Overview(self.tournament)
        self.progress, self.state = self.overview.progress, self.overview.state
        self.asked = request.POST.get("do", "")
        self.writes: list[Callable[[], object]] = []  # an action adds what is stored beside the state
        self.next = request.get_full_path()
        self.saved = gettext("Saved.")
        self.always_show_first = False
        self.sent_again: dict[str, str] = {}  # extra fields for the confirming POST
        self.choices: list[preview.Choice] = []  # other ways to make the change
        self.warnings: list[str] = []  # shown first, like its effects

    def data_for(self, name: str) -> Any:
        """The posted data if this action was the one posted, to bind its form to."""
        return self.request.POST if self.asked == name else None

    def number(self, name: str) -> int:
        """A number from one of the form's hidden fields."""
        text = self.request.POST.get(name, "")
        if not (text.isascii() and text.isdecimal() and len(text) < 10):
            raise gone()
        return int(text)

    def admit(self, state: State, new: list[Entry]) -> list[int]:
        """Add entries. After the draw, the organiser can choose which rounds stay as they are."""
        asked = next((keep for keep in Keep if keep == self.request.POST.get("late")), Keep.SHOWN)
        before, shown = state.copy(), self.overview.round_ahead
        added = entries.add(state, new, store.CHANCE, keep=asked, shown=shown)
        if before.rounds_of(Stage.GROUPS) and added:
            self.always_show_first = True
            self.choices = preview.other_ways_in(before, state, new, asked, shown)
        return added

    def answer(self, page: str, context: Mapping[str, Any], **actions: Action) -> HttpResponse:
        """Do the action that was asked for, or show the page. A form is an action, if it is valid."""
        if self.request.method != "POST" or "back" in self.request.POST:
            return self.show(page, context)
        action = actions.get(self.asked)
        if isinstance(action, forms.Form) and not action.is_valid():
            return self.show(page, context, gettext("Nothing was saved. Please look at what is marked below."))
        try:
            if action is None:
                raise gone()
            limits.spend(limits.Limit.DESK_CHANGES, self.organiser.player_id)
            self._change(action)
        except _UnconfirmedError as unconfirmed:
            return self.show("confirm", unconfirmed.shown)
        except TournamentError as error:
            return self.show(page, context, error.message(gettext))
        except RefusedError as refusal:  # shown on the page, so that what was typed is kept
            return self.show(page, context, refusal.message, refusal.status)
        return self.done()

    def done(self) -> HttpResponse:
        messages.success(self.request, self.saved)
        return redirect(self.next)

    def show(self, page: str, context: Mapping[str, Any], error: str = "", status: int = 400) -> HttpResponse:
        # A form that is shown again keeps the revision at which it was first shown.
        seen = self._seen() if error else self.tournament.revision
        frame: dict[str, Any] = {
            "tournament": self.tournament,
            "overview": self.overview,
            "page": page,
            "error": error,
            "seen": seen,
        }
        frame["keep_founders_link"] = self._has_yet_to_keep_founders_link
        return render(
            self.request, f"tournaments/desk/{page}.html", {**frame, **context}, status=status if error else 200
        )

    def _has_yet_to_keep_founders_link(self) -> bool:
        """A guest's desk goes with their cookie. That matters once a tournament has lasted, or is going to."""
        series = self.tournament.series
        lasting = self.overview.dated or self.progress.finished
        return (
            lasting
            and self.organiser.founder
            and not self.request.user.is_authenticated
            and not (series and series.link_kept)
        )

    def _seen(self) -> int:
        try:
            return self.number("seen")
        except TournamentError:
            return 0

    def _change(self, action: Action) -> None:
        def act(state: State) -> None:
            self.writes.clear()
            before = TournamentProgress(state.copy())
            action(state)
            edits = edits_between(before.state, state)
            self._require_agreement(edits, before, TournamentProgress(state))
            if len(edits) > _LARGE:
                limits.spend(limits.Limit.LARGE_DESK_CHANGES, self.organiser.player_id)
            if self.request.POST.get("keep"):
                results.keep_as_played(state, before)

        def write() -> None:
            for each in self.writes:
                each()

        store.change(self.tournament.pk, act, store.By.DESK, self.organiser.player, then=write)

    def _require_agreement(self, edits: list[Edit], before: TournamentProgress, after: TournamentProgress) -> None:
        """Ask the organiser to confirm the change's effects, and again if they have changed since."""
        effects, called = effects_of(before, after), called_encounters(after, timezone.now())
        stopped = [
            key for key in online_encounters.live(self.tournament).values_list("key", flat=True) if key not in called
        ]
        since = self.tournament.changes.filter(revision__gt=self._seen()).select_related("player")
        clashes = preview.clashes_with(edits, since)
        moved = [[each.key for each in found] for found in (effects.set_aside, effects.restored, effects.carried)]
        agreed = sha256(repr((effects.replaced, moved, effects.redrawn, len(after.rounds), stopped)).encode())
        weighty = (edits and (effects.weighty or stopped or self.always_show_first)) or self.warnings
        if not clashes and (not weighty or self.request.POST.get("agreed") == agreed.hexdigest()):
            return
        text = gettext("The online table of %(meeting)s stops.")
        stops = [text % {"meeting": meeting_in_words(before.state, entries_in(key))} for key in stopped]
        posted = {**dict(self.request.POST.lists()), **{name: [value] for name, value in self.sent_again.items()}}
        two_scores = preview.two_scores(edits, clashes, after.state) if self.asked == "scores" else []
        raise _UnconfirmedError(
            {
                "clashes": [log.logged(change, before, self.organiser.player_id) for change in clashes[:5]],
                "two_scores": two_scores,
                "changes": log.edits_in_words(edits, after),
                "warnings": log.capped(self.warnings),
                "effects": [*stops, *preview.effects_in_words(effects, before, after)],
                "can_keep": preview.can_keep_as_played(before, after),
                "choices": self.choices,
                "fields": [
                    (name, value) for name, values in posted.items() for value in values if name not in _NOT_SENT_AGAIN
                ],
                "agreed": agreed.hexdigest(),
            }
        )


def desk_page(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    @wraps(view)
    def page(request: HttpRequest, tournament_id: str, **kwargs: Any) -> HttpResponse:
        try:
            return view(DeskRequest(request, tournament_id), **kwargs)
        except TournamentError as error:
            raise RefusedError("gone", error.message(gettext), status=404) from None

    return get_or_post(never_cache(page))
