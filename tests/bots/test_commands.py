"""`bot` and `arena`, with real processes."""

import io
import shlex
import subprocess
import sys

import pytest
from django.core.management import CommandError

from games.bots.arena import mean_and_margin
from games.bots.position import read_positions, write_position
from games.management.commands.arena import Command
from tests.bots.positions import random_positions

BOT = [sys.executable, "manage.py", "bot"]
# Plays the first card of the suit led, or else its first card, and exits.
CONTEST_BOT = (
    "sh -c 'read s; read n hand; read d; read t; read k; read led; read h; read p;"
    " for c in $hand; do case $c in ?$led) echo $c; exit;; esac; done; set -- $hand; echo $1'"
)


def arena(*arguments):
    command = Command(stdout=(output := io.StringIO()))
    options = vars(command.create_parser("sueca", "arena").parse_args(arguments))
    command.execute(**options)
    return output.getvalue()


def figures(report):
    return report.splitlines()[1:5]


def test_the_bot_answers_each_position_before_the_next_and_stops_at_a_bad_one():
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen([*BOT, "--level", "master"], text=True, **pipes) as bot:
        for deal in random_positions(3):
            print(write_position(deal.view(deal.turn)), file=bot.stdin, flush=True)
            assert bot.stdout.readline().strip() in deal.legal
        output, errors = bot.communicate("7\n" * 8)
    assert (bot.returncode, output) == (1, "")
    assert "line 28: a seat is 0 to 3" in errors
    assert "Traceback" not in errors


def test_a_bot_draws_with_itself():
    report = arena("club", "club", "--deals", "5")
    assert "50.0% +/- 0.0%" in report
    assert "60.00 +/- 0.00" in report
    assert "+0.000 +/- 0.000" in report
    assert report.count("time a choice") == 2


def test_a_level_plays_the_same_through_the_bot_command():
    inside = arena("club", "beginner", "--deals", "4", "--seed", "3")
    outside = arena(shlex.join(BOT), "beginner", "--deals", "4", "--seed", "3", "--timeout", "60")
    assert figures(inside) == figures(outside)
    assert figures(inside) != figures(arena("club", "beginner", "--deals", "4", "--seed", "4"))


def test_a_contest_bot_is_started_again_for_each_card_and_loses():
    assert "game points a deal  +" in arena("beginner", CONTEST_BOT, "--deals", "8", "--one-shot")


@pytest.mark.parametrize(
    ("command", "timeout", "complaint"),
    [
        ("sh -c 'exit 3'", "30", "exited with status 3"),
        ("sh -c 'sleep 60; true'", "0.2", "gave no answer in 0.2 s"),
        ("sh -c 'echo 9Z; sleep 60'", "30", "answered '9Z', which is not one of"),
        (CONTEST_BOT, "30", "needs --one-shot"),
        ("grandmaster", "30", "is not a level, and could not be started"),
        ("sh -c 'unclosed", "30", "could not be started"),
    ],
)
def test_a_faulty_bot_is_named_with_the_position(command, timeout, complaint):
    with pytest.raises(CommandError) as raised:
        arena("beginner", command, "--timeout", timeout)
    first, *position = str(raised.value).splitlines()
    assert first.startswith(command)
    assert complaint in first
    assert len(list(read_positions(position))) == ("could not be started" not in complaint)


@pytest.mark.parametrize("option", ["--deals=0", "--timeout=0", "--timeout=nan", "--timeout=inf"])
def test_a_senseless_option_is_refused(option):
    with pytest.raises(CommandError, match=option.split("=")[0]):
        arena("club", "club", option)


def test_the_margin_is_about_two_standard_errors():
    assert mean_and_margin([1, 3] * 200) == pytest.approx((2, 0.098), abs=0.001)
