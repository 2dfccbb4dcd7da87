"""Stands in for the search for puzzles. It is a module of its own so that another process can import it."""

from msgspec.structs import replace

from games.coach.puzzles.puzzle import shipped


def one_in_three_deals(seed, number):
    return None if number % 3 else replace(list(shipped().values())[number], source=(seed, number))
