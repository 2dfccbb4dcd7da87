"""Whether the review's chances come true, at tables where each seat is beginner, club or the baseline by lot."""

import argparse
import random

import numpy as np
from tqdm import trange

from games.bots.coach.review import winning_chances
from games.rules import PACK, Deal

from .pairings import BOTS, SEED

EDGES = (0.05, 0.2, 0.4, 0.6, 0.8, 0.95)


def forecast(seed: int, number: int) -> tuple[float, bool]:
    """One undecided position of one deal, so that forecasts are independent: pair 0's chance, and whether it won."""
    chance = random.Random(f"calibration {seed} {number}")
    bots = [BOTS[name] for name in chance.choices(["beginner", "club", "baseline"], k=4)]
    deal = Deal.from_pack(chance.sample(PACK, len(PACK)), dealer=number % 4)
    undecided = []
    while max(deal.points) <= 60 and not deal.is_over:
        undecided.append(deal)
        seat = deal.trick.turn
        deal = deal.play(seat, bots[seat](deal.view(seat), chance.getrandbits(32)))
    return winning_chances(chance.choice(undecided), number)[0], deal.points[0] > 60


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.strength.calibration", description=__doc__)
    parser.add_argument("--deals", type=int, default=2000)
    parser.add_argument("--seed", type=int, default=SEED)
    arguments = parser.parse_args()
    numbers = trange(arguments.deals, unit="deal", leave=False, mininterval=5)
    stated, won = np.array([forecast(arguments.seed, number) for number in numbers]).T
    bands = np.digitize(stated, EDGES)
    gap = 0.0
    print("positions  stated  came true")
    for band in np.unique(bands):
        said, came = stated[bands == band], won[bands == band]
        margin = 1.96 * came.std() / np.sqrt(len(came))
        gap += abs(said.sum() - came.sum()) / len(stated)
        print(f"{len(came):9}  {said.mean():6.1%}  {came.mean():6.1%} +/- {margin:.1%}")
    print(f"mean gap {gap:.1%}, Brier score {np.square(stated - won).mean():.3f}")


if __name__ == "__main__":
    main()
