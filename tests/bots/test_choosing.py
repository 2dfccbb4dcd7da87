import logging
import math
import os
import random
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from textwrap import dedent

import numpy as np
import pytest

from games.bots import Level, beginner, choose, club, master
from games.bots.network.bits import NUMBERS
from games.bots.network.policy import WEIGHTS
from games.rules import PRESETS, Score
from tests.bots.positions import random_positions, view_after
from tests.playing import reshuffle_hidden

OPENING = view_after("", "AC 7C 3C KS 5S 4S QD 4D 5H 4H")


@pytest.mark.parametrize("level", Level)
def test_hidden_cards_never_change_a_seeded_choice(level, caplog):
    rng, changed = random.Random(1), 0
    for deal in random_positions(25):
        other = reshuffle_hidden(deal, deal.turn, rng)
        changed += other.hands != deal.hands
        one, two = (choose(level, d.view(d.turn), seed=5, patience=math.inf) for d in (deal, other))
        assert one == two
    assert changed > 15
    assert not caplog.records


@pytest.mark.parametrize("level", Level)
def test_every_level_plays_legally_at_any_table_without_falling_back(level, caplog):
    rng = random.Random(2)
    for deal in random_positions(40 if level is Level.MASTER else 300, seed=2):
        score = Score((rng.randrange(4), rng.randrange(4)), ties=rng.randrange(4))
        rules, seed = rng.choice(list(PRESETS.values())), rng.randrange(-9, 9)
        assert choose(level, deal.view(deal.turn), rules, score, seed, patience=math.inf) in deal.legal
    assert not caplog.records


def test_threads_get_the_same_cards_as_one_thread():
    def card(deal):
        return choose(Level.MASTER, deal.view(deal.turn), seed=1, patience=math.inf)

    deals = random_positions(12, seed=3)
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(card, deals)) == list(map(card, deals))


def test_a_failing_level_gives_way_and_logs_no_cards(monkeypatch, caplog):
    def fail(view, *args):
        raise KeyError(view.hand)

    monkeypatch.setattr(master, "choose", fail)
    assert choose(Level.MASTER, OPENING) == club.choose(OPENING)
    monkeypatch.setattr(club, "choose", lambda *args: "AH")
    assert choose(Level.MASTER, OPENING) == beginner.choose(OPENING)
    monkeypatch.setattr(beginner, "choose", fail)
    assert choose(Level.MASTER, OPENING) in OPENING.legal
    assert "KeyError" in caplog.text
    assert not re.search(r"\b[A7KJQ2-6][CDHS]\b", caplog.text)


def test_master_out_of_time_plays_as_club(caplog, any_weights):
    view = next(deal for deal in random_positions(20, first=24, last=24) if len(set(deal.legal)) == 4)
    view = view.view(view.turn)
    assert choose(Level.MASTER, view, patience=-1) == club.choose(view)
    assert [record.levelno for record in caplog.records] == [logging.WARNING]


def test_master_out_of_time_in_a_later_round_plays_what_the_first_found(monkeypatch, caplog, no_opinions):
    view, rounds = view_after("3C", "KC QC 5C 7S 5S 4S QD 4D 3D 4H"), []

    def try_cards(network, history, deals, cards, styles, deadline):
        rounds.append(len(deals))
        if len(rounds) > 1:
            raise TimeoutError
        points = np.full((len(cards), len(deals)), 50)
        points[-1] = 70
        return points, np.full_like(points, 5)

    monkeypatch.setattr(master, "try_cards", try_cards)
    monkeypatch.setitem(master.LEAST_CHANCE, 10, 0)
    monkeypatch.setattr(master, "LEAST_HOPE", -math.inf)
    assert choose(Level.MASTER, view, seed=1, patience=math.inf) != club.choose(view)
    assert (len(rounds), caplog.records) == (2, [])


def test_master_tries_again_only_the_cards_that_may_still_be_best(monkeypatch, no_opinions):
    view, rounds = view_after("3C", "KC QC 5C 7S 5S 4S QD 4D 3D 4H"), []

    def try_cards(network, history, deals, cards, styles, deadline):
        """In the first round the last two cards win alternate deals, and after it the very last wins them all."""
        rounds.append(list(cards))
        points = np.full((len(cards), len(deals)), 20)
        if len(rounds) == 1:
            points[-2:] = 50
            points[-2, ::2] = points[-1, 1::2] = 70
        else:
            points[-2], points[-1] = 50, 70
        return points, np.full_like(points, 5)

    monkeypatch.setattr(master, "try_cards", try_cards)
    monkeypatch.setattr(
        master, "likely_deals", lambda _, drawn, kept, *__: (range(kept), None, np.full(kept, 1 / kept))
    )
    monkeypatch.setitem(master.LEAST_CHANCE, 10, 0)
    card = choose(Level.MASTER, view, seed=1, patience=math.inf)
    first, second = rounds
    assert (len(first), second) == (3, first[-2:])
    assert NUMBERS[view.trump][card] == first[-1]


def test_a_seat_out_of_turn_is_refused():
    deal = random_positions(1)[0]
    with pytest.raises(ValueError, match="turn"):
        choose(Level.CLUB, deal.view((deal.turn + 1) % 4))


def test_each_level_knows_the_one_below():
    assert [level.weaker for level in Level] == [Level.BEGINNER, Level.BEGINNER, Level.CLUB]


def test_the_weights_are_small():
    assert sum(file.stat().st_size for file in WEIGHTS.iterdir()) < 5_000_000


def test_blas_is_given_one_thread_as_the_site_is_set_up_and_never_later(tmp_path):
    """Doing it on a thread can deadlock the whole process."""
    code = dedent("""
        import django, threadpoolctl
        django.setup()
        assert all(pool["num_threads"] == 1 for pool in threadpoolctl.threadpool_info() if pool["user_api"] == "blas")
        threadpoolctl.ThreadpoolController = None
        from games.bots import warm_up
        warm_up()
    """)
    settings = {"DJANGO_SETTINGS_MODULE": "sueca_site.settings", "SUECA_DATA_DIR": str(tmp_path)}
    subprocess.run([sys.executable, "-c", code], env=os.environ | settings | {"OPENBLAS_NUM_THREADS": "2"}, check=True)


def test_importing_the_bots_loads_no_weights_and_nothing_heavy():
    script = (
        "import sys, games.bots.network.policy as n;"
        "loaded = n.network.cache_info().currsize + n.exact_network.cache_info().currsize;"
        "loaded += n.mimic.cache_info().currsize;"
        "print(loaded, {'django', 'torch', 'numba'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "0 set()\n"
