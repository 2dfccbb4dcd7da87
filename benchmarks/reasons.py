"""Puts every remark that the coach could make in seeded positions before a checker that shares no code with it."""

import argparse
import os
import time

import django


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--deals", type=int, default=5000, help="each has forty positions")
    parser.add_argument("--seed", type=int, default=2)
    options = parser.parse_args()
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    django.setup()
    from tests.coach.audit import audit

    count, made, false = audit(options.deals, options.seed)
    for kind, times in made.most_common():
        print(f"{times:8,} {kind.name}")
    print(f"{count:,} positions, {len(made)} kinds of remark, {len(false)} false, {time.process_time():.0f} s of CPU")
    if false:
        raise SystemExit("\n".join(map(str, false[:10])))


main()
