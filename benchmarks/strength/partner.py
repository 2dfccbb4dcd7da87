"""Whether each level does what a partner expects, in clear-cut positions. Run it before new weights ship."""

import sys

from games.bots import Level
from games.bots.arena import bot_of
from tests.bots.expectations import EXPECTED
from tests.bots.positions import view_after

SEEDS = range(5)


def main() -> None:
    faults = [
        f"{level} played {card}: {expectation}"
        for expectation, (played, hand, good) in EXPECTED.items()
        for level in Level
        for card in sorted({bot_of(level)(view_after(played, hand), seed) for seed in SEEDS} - set(good.split()))
    ]
    print(*faults, f"{len(faults)} faults in {len(EXPECTED)} positions", sep="\n")
    sys.exit(bool(faults))


if __name__ == "__main__":
    main()
