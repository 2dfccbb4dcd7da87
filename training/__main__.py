"""Train the network by self-play for a fixed time, and write the weights that the bots load."""

import argparse
import time
from pathlib import Path
from typing import Any

import numpy as np
import torch
from threadpoolctl import threadpool_limits

from .model import Critic, Policy
from .ppo import learn
from .selfplay import against_rules, play
from .soap import Soap

DEALS_A_ROUND = 1024
SECONDS_A_CHECKPOINT = 120
WARM_UP_ROUNDS = 5
# Each runs in a straight line from its first value to its second.
LEARNING_RATE = (4e-3, 2e-5)
ENTROPY_WEIGHT = (0.06, 0.008)
POINTS_WEIGHT = (1.0, 0.4)


def between(ends: tuple[float, float], progress: float) -> float:
    return ends[0] + (ends[1] - ends[0]) * progress


def export(policy: Policy, path: Path) -> None:
    """Matrices are stored as (inputs, outputs)."""
    layers = {name: weights.numpy().T.copy() for name, weights in policy.state_dict().items()}
    np.savez(path, **layers)


def train(minutes: float, run: Path, seed: int) -> Policy:
    torch.manual_seed(seed)
    policy, critic = Policy(), Critic()
    optimiser = Soap([*policy.parameters(), *critic.parameters()], weight_decay=0.02)
    parts: dict[str, Any] = {"policy": policy, "critic": critic, "optimiser": optimiser}
    checkpoint, rounds, seconds = run / "checkpoint.pt", 0, 0.0
    if checkpoint.exists():
        saved = torch.load(checkpoint)
        for name, part in parts.items():
            part.load_state_dict(saved[name])
        rounds, seconds = saved["rounds"], saved["seconds"]

    started, saved_at = time.monotonic() - seconds, seconds
    while seconds < 60 * minutes:
        progress, random = seconds / (60 * minutes), np.random.default_rng([seed, rounds])
        rounds += 1
        optimiser.param_groups[0]["lr"] = between(LEARNING_RATE, progress) * min(1, rounds / WARM_UP_ROUNDS)
        choices = play(policy, critic, DEALS_A_ROUND, between(POINTS_WEIGHT, progress), random)
        figures = learn(policy, critic, optimiser, choices, between(ENTROPY_WEIGHT, progress), random)
        seconds = time.monotonic() - started
        if seconds - saved_at >= SECONDS_A_CHECKPOINT or seconds >= 60 * minutes:
            saved_at = seconds
            states = {name: part.state_dict() for name, part in parts.items()}
            torch.save({**states, "rounds": rounds, "seconds": seconds}, run / "checkpoint.new")
            (run / "checkpoint.new").replace(checkpoint)
            export(policy, run / "weights.npz")
            figures["against rules"] = against_rules(policy, 4000)
            report = ", ".join(f"{name} {figure:.3f}" for name, figure in figures.items())
            print(f"{seconds / 60:.1f} min, {rounds * DEALS_A_ROUND:,} deals: {report}", flush=True)
    return policy


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m training", description=__doc__)
    parser.add_argument("--minutes", type=float, default=70, help="the length of the whole run")
    parser.add_argument("--run", type=Path, default=Path("training/runs/default"), help="resumes if it exists")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--out", type=Path, default=Path("training/runs/weights.npz"))
    arguments = parser.parse_args()
    arguments.run.mkdir(parents=True, exist_ok=True)
    threadpool_limits(1)
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    export(train(arguments.minutes, arguments.run, arguments.seed), arguments.out)


if __name__ == "__main__":
    main()
