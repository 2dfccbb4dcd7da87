"""Which themes and grades of difficulty a file of puzzles still needs, so that none crowds out the rest."""

from bisect import bisect
from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from .puzzle import Puzzle, Solution, Theme

GRADES = ("easy", "middling", "hard")
_HARDER_FROM = (1050, 1350)
# Each may have so many times what the scarcest has, and a few more so that an empty file can start.
THEME_LEAD, GRADE_LEAD, HEAD_START = 1.4, 2.0, 5


class Quota(NamedTuple):
    themes: tuple[Theme, ...] = tuple(Theme)  # the scarcest first
    grades: tuple[str, ...] = GRADES

    def fits(self, solution: Solution) -> bool:
        """The scarcest theme is taken at any difficulty, or a run could wait for a puzzle that hardly exists."""
        return solution.theme is self.themes[0] or (solution.theme in self.themes and grade_of(solution) in self.grades)


def quota_for(puzzles: Iterable[Puzzle]) -> Quota:
    solutions = [puzzle.solution for puzzle in puzzles]
    themes, grades = Counter(each.theme for each in solutions), Counter(map(grade_of, solutions))
    most_of_a_theme = THEME_LEAD * min(themes[theme] for theme in Theme) + HEAD_START
    most_of_a_grade = GRADE_LEAD * min(grades[grade] for grade in GRADES) + HEAD_START
    return Quota(
        tuple(theme for theme in sorted(Theme, key=themes.__getitem__) if themes[theme] < most_of_a_theme),
        tuple(grade for grade in GRADES if grades[grade] < most_of_a_grade),
    )


def grade_of(solution: Solution) -> str:
    return GRADES[bisect(_HARDER_FROM, solution.difficulty)]
