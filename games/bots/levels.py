"""How strong a bot is."""

from enum import StrEnum


class Level(StrEnum):
    BEGINNER = "beginner"
    CLUB = "club"
    MASTER = "master"

    @property
    def weaker(self) -> "Level":
        """The level below; beginner has none, and stays."""
        return Level.CLUB if self is Level.MASTER else Level.BEGINNER
