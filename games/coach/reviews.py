"""A review is asked for once, and worked out in short slices, beginning with what its reader is looking at.

Whoever takes up a slice moves the review's deadline on. A second delivery finds nothing due, and a worker that is
killed lets the deadline pass, whereupon the slice is taken up again. `turns` says whose slice is next.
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
from games.bots.review import judge, winning_chances
from games.models import Player, Review
from games.players import limits
from games.refusals import RefusedError
from games.replays.reading import CARDS, Replay, require_deals
from games.replays.sitters import seat_of

from . import turns
from .puzzles import own
from .turns import REVIEW

SLICE_SECONDS = 0.25  # after which it ends with the card in hand
LEASE = timedelta(seconds=30)
ATTEMPTS = 3
_STEPS_A_DEAL = 2 * CARDS + 1
_EARLY = 16  # cards: these take most of the time
_STOPPED: dict[str, Any] = {"due_at": None, "asker": None}

Found = dict[str, Any]  # of one deal


class _Step(NamedTuple):
    """To judge a card, or with no seat to work out the chances before it."""

    deal: int
    card: int
    seat: int | None


def ask_for_review(replay: Replay, player: Player, deal: int = 0, seat: int | None = None) -> None:
    """Asking again repeats no work: it says what the reader wants first, or takes up a review that was given up."""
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
    # One that waits behind its asker's others passes to whoever wants it now; one that is under way keeps its turns.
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
            _think(review, still_ours)
        except Exception:
            # Or the others at its address would wait out the lease.
            still_ours.update(**_STOPPED if review.attempts + 1 >= ATTEMPTS else {"due_at": timezone.now()})
            raise


def _think(review: Review, still_ours: QuerySet[Review]) -> None:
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
    """The reader's cards in the deal that they look at, the rest of it, their cards in the others, and then all else.

    Cards go from the last, which are the quickest, and the chances come in order before the early ones.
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
