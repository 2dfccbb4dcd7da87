"""Works out a match's review in short slices, beginning with what its reader is looking at.

A worker takes a lease on the review by moving its `due_at` on. A job that is delivered twice then finds nothing due.
If the worker is killed, the lease runs out and another takes the slice. `turns` decides which review goes next.
"""

import math
import time
from collections.abc import Iterator
from dataclasses import asdict
from datetime import timedelta
from typing import Any, NamedTuple

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games import clock
from games.bots.coach.review import judge, winning_chances
from games.common.refusals import RefusedError
from games.models import Player, Review
from games.players import limits
from games.replays.reading import CARDS, Replay, require_deals
from games.replays.sitters import seat_of

from . import turns
from .puzzles import own
from .turns import REVIEW

SLICE_SECONDS = 0.25  # a slice ends at the first step that finishes after this
LEASE = timedelta(seconds=30)
ATTEMPTS = 3
_STEPS_A_DEAL = 2 * CARDS + 1
_EARLY = 16  # a deal's first cards, which take most of the time to judge
_STOPPED: dict[str, Any] = {"due_at": None, "asker": None}

Found = dict[str, Any]  # one deal's entry in `Review.deals`


class _Step(NamedTuple):
    """One piece of work: judge a seat's card or, with no seat, work out each pair's chances before that card."""

    deal: int
    card: int
    seat: int | None


def ask_for_review(replay: Replay, player: Player, deal: int = 0, seat: int | None = None) -> None:
    """Asking again repeats no work: it changes which deal and seat come first, or restarts a review that failed."""
    require_deals(replay)
    review, now = Review.objects.filter(match=replay.match).first(), timezone.now()
    state = review.state if review else "none"
    if state == "done":
        return
    if state == "running":
        limits.spend(limits.Limit.REVIEW_MOVES, player.pk)
    else:
        _require_room(player)
        limits.spend(limits.Limit.REVIEWS, player.pk)
    deal = min(deal, len(replay.deals) - 1)
    if seat is None:
        seat = seat_of(replay.participants, player.pk, replay.deals[deal].number)
    # A review that is queued behind its asker's other reviews moves to the new asker. One being worked on does not.
    keeps_turns = review and state == "running" and review.asker_id != player.pk and turns.is_askers_latest(review)
    asked = {} if keeps_turns else {"asker": player, "asked_at": now}
    row = Review.objects.filter(match=replay.match)
    with transaction.atomic():
        Review.objects.get_or_create(match=replay.match, defaults={"cards": CARDS * len(replay.deals), "due_at": now})
        row.filter(due_at=None, attempts__gt=0).update(due_at=now, attempts=0)
        row.exclude(due_at=None).update(first_deal=deal, first_seat=seat, **asked)
        _wake(turns.next_at(player.address))


def _require_room(player: Player) -> None:
    if Review.objects.filter(asker=player).exclude(due_at=None).count() >= limits.REVIEWS_AT_ONCE:
        message = _("The coach is still working on your other reviews. Ask again when one of them is finished.")
        raise RefusedError("too_fast", message, status=429)


def review_a_slice(key: str) -> None:
    review = Review.objects.filter(pk=int(key), due_at__lte=timezone.now()).select_related("match", "asker").first()
    if review is None:
        return
    address = review.asker.address if review.asker else None
    try:
        if review.pk in turns.next_at(address):
            _take_up(review)
    finally:
        _wake(turns.next_at(address))


def _take_up(review: Review) -> None:
    as_read = Review.objects.filter(pk=review.pk, due_at=review.due_at, attempts=review.attempts)
    lease = timezone.now() + LEASE
    if review.attempts >= ATTEMPTS:
        as_read.update(**_STOPPED)
    elif as_read.update(due_at=lease, attempts=review.attempts + 1):
        # A worker that was only slow may find its slice taken up again, or finished: it then writes nothing.
        still_ours = Review.objects.filter(pk=review.pk, due_at=lease)
        try:
            _work_on(review, still_ours)
        except Exception:
            # Release the lease, or the other reviews from this address would wait until it ran out.
            still_ours.update(**_STOPPED if review.attempts + 1 >= ATTEMPTS else {"due_at": timezone.now()})
            raise


def _work_on(review: Review, still_ours: QuerySet[Review]) -> None:
    replay = Replay(review.match)
    unbegun = replay.deals[len(review.deals) :]
    deals = [*review.deals, *({"chances": [], "mistakes": [], "unjudged": list(range(CARDS))} for _deal in unbegun)]
    steps = sorted(_steps_left(replay, deals), key=lambda step: _urgency(review, step))
    until = time.monotonic() + SLICE_SECONDS
    while steps:
        step = steps.pop(0)
        _take_step(replay, step, deals[step.deal])
        if time.monotonic() >= until:
            break
    cards_done = review.cards - math.ceil(len(steps) * CARDS / _STEPS_A_DEAL)
    then = {"due_at": timezone.now()} if steps else _STOPPED
    still_ours.update(deals=deals, cards_done=cards_done, attempts=0, **then)


def _steps_left(replay: Replay, deals: list[Found]) -> Iterator[_Step]:
    for index, (found, deal) in enumerate(zip(deals, replay.played.deals, strict=True)):
        seats = [seat for trick in deal.tricks for seat, _card in trick.plays]
        yield from (_Step(index, card, seats[card]) for card in found.get("unjudged", ()))
        yield from (_Step(index, card, None) for card in range(len(found["chances"]), CARDS + 1))


def _urgency(review: Review, step: _Step) -> tuple[bool, bool, int, float]:
    """Sort key: the reader's cards in the open deal, the rest of that deal, their cards in other deals, all else.

    Within each group: late cards first, as they are the quickest to judge, then the chances, then the early cards.
    """
    onward = (step.deal - review.first_deal) % (review.cards // CARDS)
    is_readers = step.seat is not None and step.seat == review.first_seat
    return onward > 0, not is_readers, onward, 0.5 - _EARLY if step.seat is None else -step.card


def _take_step(replay: Replay, step: _Step, found: Found) -> None:
    deal, seed = replay.played.deals[step.deal], replay.match.pk
    position = deal.rewind(step.card)
    if step.seat is None:
        found["chances"].append(winning_chances(position, seed))
        return
    view, score = position.view(step.seat), replay.scores[step.deal]
    if mistake := judge(view, deal.played[step.card], replay.played.rules, score, seed):
        found["mistakes"] = sorted([*found["mistakes"], asdict(mistake)], key=lambda each: each["index"])
        own.keep_mistake(replay, step.deal, mistake)
    found["unjudged"].remove(step.card)


def wake_overdue_reviews() -> None:
    _wake(turns.next_everywhere())


def _wake(match_ids: list[int]) -> None:
    for match_id in match_ids:
        clock.wake(REVIEW, str(match_id))
