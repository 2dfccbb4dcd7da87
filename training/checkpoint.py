"""All that a run needs to go on. The optimiser starts afresh with each leg, so the weights are enough."""

from pathlib import Path
from typing import NamedTuple, Self

import numpy as np

from games.bots.bits import Floats

from .schedule import Plan

_NETWORKS = ("policy", "critic", "average")


class Checkpoint(NamedTuple):
    plan: Plan
    legs: int  # those done
    seconds: float  # of CPU, for the record alone
    policy: dict[str, Floats]
    critic: dict[str, Floats]
    average: dict[str, Floats]  # of the policy over the last legs: it plays better, and is what ships

    @classmethod
    def read(cls, path: Path) -> Self:
        with np.load(path) as stored:
            networks = (
                {name.removeprefix(f"{network}/"): stored[name] for name in stored.files if name.startswith(network)}
                for network in _NETWORKS
            )
            return cls(Plan(*stored["plan"].tolist()), int(stored["legs"]), float(stored["seconds"]), *networks)

    def write(self, path: Path) -> None:
        """Whole or not at all, since the machine may stop at any moment."""
        arrays = {f"{network}/{name}": a for network in _NETWORKS for name, a in getattr(self, network).items()}
        unfinished = path.with_suffix(".new.npz")
        np.savez(unfinished, plan=self.plan, legs=self.legs, seconds=self.seconds, **arrays)
        unfinished.replace(path)

    def replanned(self, plan: Plan) -> Self:
        """As if the run had followed `plan` from the start."""
        if not 0 < plan.steady_legs < plan.legs:
            raise ValueError("some legs must be steady, and not all")
        steady = min(plan.steady_legs, self.plan.steady_legs)
        if self.legs and plan != self.plan and (self.legs > steady or plan.seed != self.plan.seed):
            raise ValueError("the legs that are done would have gone otherwise under that plan")
        return self._replace(plan=plan)

    def __str__(self) -> str:
        deals = self.legs * self.plan.deals_a_leg
        return f"leg {self.legs} of {self.plan.legs}, {deals:,} deals, {self.seconds / 3600:.2f} CPU-hours"
