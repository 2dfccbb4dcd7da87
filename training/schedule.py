"""A run's learning rates and reward. They follow the deals seen, so neither the clock nor a pause changes them."""

from typing import NamedTuple


class Settings(NamedTuple):
    imitates: bool  # version 1 plays, and the policy learns its cards
    learning_rate: float
    entropy_weight: float
    points_weight: float  # of card points in the reward, beside game points
    trace_decay: float  # how far a card is judged by what followed, rather than by the critic


FIRST = Settings(False, learning_rate=1.6e-3, entropy_weight=0.01, points_weight=0.6, trace_decay=0.6)
LAST = Settings(False, learning_rate=1e-5, entropy_weight=0.0015, points_weight=0.25, trace_decay=0.8)


class Plan(NamedTuple):
    """A run is made of epochs. Each starts from a checkpoint and ends with the next."""

    epochs: int = 80
    steady_epochs: int = 32  # until these are done, a run may still be made longer or shorter
    rounds_an_epoch: int = 160
    deals_a_round: int = 2048
    seed: int = 1

    @property
    def deals_an_epoch(self) -> int:
        return self.rounds_an_epoch * self.deals_a_round

    def settings(self, epoch: int, round_: int) -> Settings:
        """An epoch of imitation; FIRST until the steady epochs are done; then a straight line to LAST."""
        if epoch == 0:
            return FIRST._replace(imitates=True)
        progress = max(0, epoch - self.steady_epochs + round_ / self.rounds_an_epoch) / (
            self.epochs - self.steady_epochs
        )
        return Settings(False, *(a + (b - a) * progress for a, b in zip(FIRST[1:], LAST[1:], strict=True)))
