"""Stands in for the search for puzzles. It is a module of its own so that another process can import it."""

import random

from msgspec.structs import replace

from games.coach.puzzles.puzzle import Theme, shipped

PLENTY = [12, 8, 4, 2, 2, 1, 1]  # of each theme


def lopsided(seed, room, number):
    """Some themes are far commoner than others, and most puzzles are of one difficulty."""
    lot, model = random.Random(number), next(iter(shipped().values()))
    [theme], [difficulty] = lot.choices(list(Theme), PLENTY), lot.choices([900, 1200, 1500], [1, 6, 1])
    solution = replace(model.solution, theme=theme, difficulty=difficulty)
    found = replace(model, id=str(number), solution=solution, source=(seed, number))
    return found if lot.random() < 0.2 and room.fits(solution) else None
