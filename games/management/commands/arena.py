from argparse import ArgumentParser
from contextlib import ExitStack, closing
from typing import Any

from django.core.management.base import BaseCommand, CommandError
from tqdm import trange

from games.bots import Level, warm_up
from games.bots.arena import BotError, Side, bot_of, play_duplicate, report
from games.bots.program import Program

LONGEST_TIMEOUT = 3600


def add_program_options(parser: ArgumentParser) -> None:
    parser.add_argument("--one-shot", action="store_true", help="start a command again for every card")
    parser.add_argument("--timeout", type=float, default=10, help="seconds for a command's answer (default: 10)")


def require_timeout(timeout: float) -> None:
    if not 0 < timeout <= LONGEST_TIMEOUT:
        raise CommandError(f"--timeout is more than 0 and at most {LONGEST_TIMEOUT} seconds.")


def side_of(name: str, timeout: float, one_shot: bool, stack: ExitStack) -> Side:
    """A level, or a command that runs until the stack is closed."""
    if name in list(Level):
        return Side(name, bot_of(Level(name)))
    program = stack.enter_context(closing(Program(name, timeout, one_shot)))
    try:
        program.start()
    except BotError as error:
        raise CommandError(f"{name} {error}") from None
    return Side(name, program)


class Command(BaseCommand):
    help = "Play duplicate deals between two bots, and print how the first one did."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("first", metavar="A", help="beginner, club, master, or a command in quotes")
        parser.add_argument("second", metavar="B", help="its opponent, given in the same way")
        parser.add_argument("--deals", type=int, default=200, help="each is played twice (default: %(default)s)")
        parser.add_argument("--seed", type=int, default=0, help="fixes the deals (default: %(default)s)")
        add_program_options(parser)

    def handle(self, *args: Any, deals: int, seed: int, one_shot: bool, timeout: float, **options: Any) -> None:
        if deals < 1:
            raise CommandError("--deals is 1 or more.")
        require_timeout(timeout)
        warm_up()
        with ExitStack() as stack:
            first, second = (side_of(options[each], timeout, one_shot, stack) for each in ("first", "second"))
            try:
                with trange(deals, unit="deal", leave=False, disable=None) as numbers:
                    outcomes = [play_duplicate(first, second, seed, number) for number in numbers]
            except BotError as error:
                raise CommandError(error) from error
        self.stdout.write(report(first, second, outcomes))
