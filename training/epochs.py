"""One epoch of training: from one checkpoint to the next."""

import copy
import time
from collections import Counter

import numpy as np
import torch

from games.bots.network.policy import load

from .checkpoint import Checkpoint
from .learning import learn
from .model import Critic, Policy
from .schedule import Plan
from .selfplay import play
from .soap import Soap

ROUNDS_AVERAGED = 500


def start(plan: Plan) -> Checkpoint:
    torch.manual_seed(plan.seed)
    policy = Policy().layers()
    return Checkpoint(plan, 0, 0.0, policy, Critic().layers(), policy)


def run_epoch(before: Checkpoint, dtype: torch.dtype) -> tuple[Checkpoint, dict[str, float]]:
    """Depends on the checkpoint alone, so a run that was stopped and resumed ends with the same weights."""
    started, plan = time.process_time(), before.plan
    policy, critic, average = Policy.of(before.policy), Critic().load(before.critic), Policy.of(before.average)
    quick_policy, quick_critic = (copy.deepcopy(network).to(dtype) for network in (policy, critic))
    teacher = Policy.of(load(1)).to(dtype)
    optimiser = Soap(
        [*quick_policy.parameters(), *quick_critic.parameters()], [*policy.parameters(), *critic.parameters()]
    )
    figures: Counter[str] = Counter()
    for round_ in range(plan.rounds_an_epoch):
        random, settings = (
            np.random.default_rng([plan.seed, before.epochs, round_]),
            plan.settings(before.epochs, round_),
        )
        choices = play(
            teacher if settings.imitates else quick_policy, quick_critic, plan.deals_a_round, settings, random
        )
        figures.update(learn(quick_policy, quick_critic, optimiser, choices, settings, random))
        rounds = before.epochs * plan.rounds_an_epoch + round_
        with torch.no_grad():
            for mean, weights in zip(average.parameters(), policy.parameters(), strict=True):
                mean.lerp_(weights, max(1 / ROUNDS_AVERAGED, 8 / (8 + rounds)))
    seconds = before.seconds + time.process_time() - started
    after = Checkpoint(plan, before.epochs + 1, seconds, policy.layers(), critic.layers(), average.layers())
    return after, {name: total / plan.rounds_an_epoch for name, total in figures.items()}
