"""A player's level, and the puzzle that suits it."""

import random
from collections.abc import Iterable
from datetime import date
from itertools import islice

from games.models import Player, PuzzleAnswer
from games.rules import Card

from .puzzle import Puzzle, Theme, shipped
from .themes import Habit, trap_of

FIRST_LEVEL = 1000
# How far one answer can move the level: far at first, so that it soon finds its place.
FIRST_STEP, LEAST_STEP, ANSWERS_TO_HALVE = 160, 32, 5
REMEMBERED = 300  # answers; older ones no longer weigh
SOLVED_MORE_OFTEN = 100  # puzzles this far under one's level are solved about two times in three
NEAREST = 12
OF_THE_DAY = range(1200, 1700)


def level_after(answers: Iterable[tuple[int, bool]]) -> int:
    """Elo's formula, from the difficulty of each puzzle in order and whether it was solved."""
    level = float(FIRST_LEVEL)
    for count, (difficulty, solved) in enumerate(answers):
        step = max(FIRST_STEP / (1 + count / ANSWERS_TO_HALVE), LEAST_STEP)
        level += step * (solved - 1 / (1 + 10 ** ((difficulty - level) / 400)))
    return round(level)


def level_of(player: Player) -> int:
    """The level is worked out and not stored, so merging a guest into an account needs no extra step."""
    latest = player.puzzle_answers.order_by("-answered_at", "-id").values_list("difficulty", "solved")[:REMEMBERED]
    return level_after(reversed(latest))


def results_of(player: Player | None) -> dict[str, bool]:
    """Whether each puzzle that was answered was solved."""
    return dict(player.puzzle_answers.values_list("puzzle", "solved")) if player else {}


def note_answer(player: Player, puzzle: Puzzle, card: Card) -> PuzzleAnswer | None:
    """Store a player's first answer to a puzzle. Returns None if they had answered it before."""
    solution = puzzle.solution
    given = {"card": card, "solved": card in solution.accepted, "difficulty": solution.difficulty}
    answer, is_first = PuzzleAnswer.objects.get_or_create(player=player, puzzle=puzzle.id, defaults=given)
    return answer if is_first else None


def next_for(player: Player | None, topic: Theme | Habit | None) -> Puzzle | None:
    """A new puzzle near the player's level; failing that, one that they missed; failing that, any."""
    results, aim = results_of(player), (level_of(player) if player else FIRST_LEVEL) - SOLVED_MORE_OFTEN

    def fits(puzzle: Puzzle) -> bool:
        return trap_of(puzzle.id) is topic if isinstance(topic, Habit) else topic in (None, puzzle.solution.theme)

    nearest = sorted(shipped().values(), key=lambda each: (abs(each.solution.difficulty - aim), random.random()))
    new = list(islice((each for each in nearest if each.id not in results and fits(each)), NEAREST))
    old = [] if new else list(filter(fits, nearest))
    choices = new or [each for each in old if not results[each.id]] or old
    return random.choice(choices) if choices else None


def of_the_day(day: date) -> Puzzle:
    """The day's puzzle, the same for everyone. It goes through all those of middling difficulty in turn."""
    ids = sorted(name for name, puzzle in shipped().items() if puzzle.solution.difficulty in OF_THE_DAY)
    return shipped()[ids[day.toordinal() % len(ids)]]
