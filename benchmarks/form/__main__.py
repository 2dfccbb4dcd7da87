"""Each level plays one seat of the same deals, among three bots, and is scored against par as a person would be."""

import argparse
import math
import random
import time

import numpy as np
from numpy.typing import NDArray
from threadpoolctl import threadpool_limits

from games.bots import CLUB_VERSION, Level, choose
from games.coach.par.playouts import PAR_LEVEL, play_on, seated
from games.rules import PACK, Count, Deal, HouseRules

SPANS = (8, 20, 50, 100, 200, 400)
DRAWS = 20_000
SURE = 0.95
LONGEST = 2000


def points_of(level: Level, deal: Deal, others: Level, rules: HouseRules, seed: int) -> int:
    """The card points that seat 0's pair takes."""
    if level is not Level.MASTER:
        return play_on(deal, seated([others] * 3, 0, level), rules, CLUB_VERSION).points[0]
    while (seat := deal.turn) is not None:
        deal = deal.play(seat, choose(others if seat else level, deal.view(seat), rules, seed=seed, patience=math.inf))
    return deal.points[0]


def shares_on_side(worths: NDArray[np.int64], side: int) -> NDArray[np.float64]:
    """After 1 to LONGEST deals drawn from these, the share of players whose form is on that side of `club`'s.

    `club` is par itself, so its form is always 0.
    """
    draw, totals, shares = np.random.default_rng(side + 1), np.zeros(DRAWS), np.empty(LONGEST)
    for deals in range(LONGEST):
        totals += draw.choice(worths, DRAWS)
        shares[deals] = (side * totals > 0).mean()
    return shares


def deals_until_sure(shares: NDArray[np.float64]) -> str:
    return str(np.argmax(shares >= SURE) + 1) if shares[-1] >= SURE else f"over {LONGEST}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--deals", type=int, default=4000)
    parser.add_argument("--others", type=Level, choices=[Level.BEGINNER, Level.CLUB], default=Level.CLUB)
    parser.add_argument("--count", type=Count, choices=Count, default=Count.POINTS, help="what master plays for")
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    rng, rules = random.Random(options.seed), HouseRules(deals=8, count=options.count)
    deals = [Deal.from_pack(rng.sample(PACK, len(PACK)), number % 4) for number in range(options.deals)]
    with threadpool_limits(1):
        points = {
            level: np.array([points_of(level, deal, options.others, rules, seed) for seed, deal in enumerate(deals)])
            for level in Level
        }
    against_par = {level: taken - points[PAR_LEVEL] for level, taken in points.items()}

    print(f"{len(deals):,} deals among {options.others} bots, for {options.count}, club version {CLUB_VERSION}")
    for level, figures in against_par.items():
        margin = 1.96 * figures.std() / math.sqrt(len(deals))
        spreads = f"a deal spreads by {points[level].std():.1f}, and by {figures.std():.1f} against par"
        print(f"{level:9} form {figures.mean():+.2f} ± {margin:.2f}; {spreads}")
    below, above = shares_on_side(against_par[Level.BEGINNER], -1), shares_on_side(against_par[Level.MASTER], 1)
    columns = (below, above, below * above)  # each level has deals of its own, as people do
    print(f"{'Deals':9}{'beginner < club':>17}{'club < master':>17}{'all in order':>17}")
    for span in SPANS:
        print(f"{span:<9}" + "".join(f"{shares[span - 1]:17.0%}" for shares in columns))
    print(f"{f'For {SURE:.0%}':9}" + "".join(f"{deals_until_sure(shares):>17}" for shares in columns))
    print(f"{time.process_time():.0f} s of CPU")


main()
