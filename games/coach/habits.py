"""The bad habit that has cost a player most, found in their reviewed matches and their answers to puzzles."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import islice
from typing import Any, NamedTuple

from django.db.models import Q
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games.models import Match, Player, Review
from games.replays.reading import Replay
from games.replays.sitters import seat_of
from games.rules import Card

from .puzzles.puzzle import shipped
from .puzzles.themes import Habit, habit_of, trap_of
from .sentences import card_name

# Only recent play counts, so that a habit that was dropped is forgotten.
MATCHES, MISTAKES, ANSWERS = 20, 60, 60
# A habit is named once it shows in so many deals or puzzles, and has this share of what all the habits cost.
FEWEST_DEALS, LEAST_SHARE = 5, 0.25
EXAMPLES = 3

# What each habit is, and what to do instead.
_WORDS = {
    Habit.FEEDS_THE_SEVEN: (
        _("You feed your seven to tricks that may be lost."),
        _("Keep it until the ace is gone, or the trick is safe."),
    ),
    Habit.RISKS_POINTS: (
        _("You put points on tricks that may be lost."),
        _("When in doubt, play your cheapest card."),
    ),
    Habit.STARVES_PARTNER: (
        _("You hold points back from your partner's tricks."),
        _("When your partner is likely to take the trick, add points to it."),
    ),
    Habit.FORGETS_VOIDS: (
        _("You play into an opponent's trump."),
        _("Remember who has failed to follow each suit."),
    ),
    Habit.WASTES_TRUMPS: (
        _("You spend trumps too soon."),
        _("Save them for tricks with points in them."),
    ),
    Habit.LETS_TRICKS_GO: (
        _("You let good tricks go."),
        _("Before you play low, count the points on the table."),
    ),
}


class Case(NamedTuple):
    """One wrong card that shows a habit."""

    habit: Habit
    played: Card
    better: Card
    loss: float  # in game points
    url: str  # of the card in its replay, or of the puzzle
    deal: int | None  # the stored deal's id; None for a puzzle


class Advice(NamedTuple):
    habit: Habit
    times: int
    examples: list[Case]

    def in_words(self) -> dict[str, Any]:
        """For templates/par/habit.html."""
        name, tip = _WORDS[self.habit]
        sentence = _("You played %(played)s. The coach would play %(better)s.")
        examples = [
            {**case._asdict(), "text": sentence % {"played": card_name(case.played), "better": card_name(case.better)}}
            for case in self.examples
        ]
        return {"id": self.habit, "name": name, "tip": tip, "times": self.times, "examples": examples}


def advice_for(player: Player) -> Advice | None:
    """None until the evidence is enough."""
    by_habit = defaultdict(list)
    for case in (*islice(_in_matches(player), MISTAKES), *_in_puzzles(player)):
        by_habit[case.habit].append(case)
    if not by_habit:
        return None
    costs = {habit: sum(case.loss for case in cases) for habit, cases in by_habit.items()}
    worst = max(costs, key=costs.__getitem__)
    cases = sorted(by_habit[worst], key=lambda case: (case.deal is None, -case.loss))
    deals = {case.deal or case.url for case in cases}
    if len(deals) < FEWEST_DEALS or costs[worst] < LEAST_SHARE * sum(costs.values()):
        return None
    return Advice(worst, len(cases), cases[:EXAMPLES])


def _in_matches(player: Player) -> Iterator[Case]:
    """The newest match first. Not practice, a replay that is closed or hidden, or a card that a bot played."""
    is_open = Q(match__visible_from=None) | Q(match__visible_from__lte=timezone.now())
    theirs = Q(match__in=player.participations.values("match"), match__origin=Match.Origin.PLAYED, match__hidden=False)
    for review in Review.objects.filter(is_open, theirs).select_related("match").order_by("-pk")[:MATCHES]:
        replay, url = Replay(review.match), reverse("replay", args=[review.match.replay_id])
        for index, (found, stored) in enumerate(zip(review.deals, replay.deals, strict=False)):
            seat = seat_of(replay.participants, player.pk, stored.number)
            for mistake in found["mistakes"]:
                played, better = mistake["played"], mistake["better"]
                if mistake["seat"] != seat or played in stored.by_bot.split():
                    continue
                view = stored.replay().rewind(mistake["index"]).view(mistake["seat"])
                if habit := habit_of(view, played, better):
                    place = f"{url}?deal={index + 1}&card={mistake['index'] + 1}"
                    yield Case(habit, played, better, mistake["loss"], place, stored.pk)


def _in_puzzles(player: Player) -> Iterator[Case]:
    """Each solved puzzle cancels an earlier miss of the same kind, or practising a habit would only add to it."""
    solved: Counter[Habit | None] = Counter()
    for answer in player.puzzle_answers.order_by("-answered_at", "-id")[:ANSWERS]:
        if (puzzle := shipped().get(answer.puzzle)) is None:
            continue
        if answer.solved:
            solved[trap_of(puzzle.id)] += 1
            continue
        best, loss = puzzle.solution.best, puzzle.solution.losses[answer.card]
        habit = habit_of(puzzle.position.view(0), answer.card, best)
        if solved[habit]:
            solved[habit] -= 1
        elif habit:
            yield Case(habit, answer.card, best, loss, reverse("puzzle", args=[puzzle.id]), None)
