"""All that a run needs to go on. The optimiser starts afresh with each epoch, so the weights are enough."""

from pathlib import Path
from typing import NamedTuple, Self

import numpy as np

from games.bots.network.bits import Floats

from .schedule import Plan

_NETWORKS = ("policy", "critic", "average")


class Checkpoint(NamedTuple):
    plan: Plan
    epochs: int  # those done
    seconds: float  # of CPU so far, only for the log
    policy: dict[str, Floats]
    critic: dict[str, Floats]
    average: dict[str, Floats]  # of the policy over the last epochs: it plays better, and is what ships

    @classmethod
    def read(cls, path: Path) -> Self:
        with np.load(path) as stored:
            networks = (
                {name.removeprefix(f"{network}/"): stored[name] for name in stored.files if name.startswith(network)}
                for network in _NETWORKS
            )
            return cls(Plan(*stored["plan"].tolist()), int(stored["epochs"]), float(stored["seconds"]), *networks)

    def write(self, path: Path) -> None:
        """Replaces the file atomically, since the machine may stop at any moment."""
        arrays = {f"{network}/{name}": a for network in _NETWORKS for name, a in getattr(self, network).items()}
        unfinished = path.with_suffix(".new.npz")
        np.savez(unfinished, plan=self.plan, epochs=self.epochs, seconds=self.seconds, **arrays)
        unfinished.replace(path)

    def replanned(self, plan: Plan) -> Self:
        """The checkpoint under a new plan. Refuses a plan under which the finished epochs would have differed."""
        if not 0 < plan.steady_epochs < plan.epochs:
            raise ValueError("some epochs must be steady, and not all")
        steady = min(plan.steady_epochs, self.plan.steady_epochs)
        if self.epochs and plan != self.plan and (self.epochs > steady or plan.seed != self.plan.seed):
            raise ValueError("the epochs that are done would have gone otherwise under that plan")
        return self._replace(plan=plan)

    def __str__(self) -> str:
        deals = self.epochs * self.plan.deals_an_epoch
        return f"epoch {self.epochs} of {self.plan.epochs}, {deals:,} deals, {self.seconds / 3600:.2f} CPU-hours"
