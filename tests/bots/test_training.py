"""The parts of training that need no PyTorch."""

import numpy as np
import pytest

from games.bots.conventions import conventional
from games.bots.network.batch import History
from games.bots.network.bits import CARDS
from games.bots.network.options import Options
from games.bots.tracker import CardTracker
from tests.bots.positions import random_positions
from training.checkpoint import Checkpoint
from training.conventions import conventional_options
from training.schedule import FIRST, LAST, Plan


def test_training_keeps_the_conventions_that_the_bots_keep():
    narrowed = 0
    for deal in random_positions(1500, last=30):
        view = deal.view(deal.turn)
        history = History.of(view)
        options = Options(history.hand[None], history.now())
        offered = np.flatnonzero(options.open[0])
        cards = [CARDS[deal.trump][card] for card in options.cards(offered, np.zeros_like(offered))]
        is_kept = conventional_options(history.hand[None], history.now(), options)[0, offered]
        assert np.array(cards)[is_kept].tolist() == list(conventional(CardTracker(view), cards))
        narrowed += not is_kept.all()
    assert narrowed > 100


def test_a_run_imitates_for_one_epoch_and_holds_the_first_settings_before_it_goes_to_the_last():
    plan = Plan(epochs=5, steady_epochs=3, rounds_an_epoch=1000)
    assert (plan.settings(0, 999).imitates, plan.settings(1, 0), plan.settings(2, 999)) == (True, FIRST, FIRST)
    assert plan.settings(4, 0).trace_decay == pytest.approx((FIRST.trace_decay + LAST.trace_decay) / 2)
    assert plan.settings(4, 1000) == pytest.approx(LAST)


def test_a_checkpoint_comes_back_whole(tmp_path):
    networks = [{"deep.0.weight": np.full((1, 1), number, np.float16)} for number in (0.1, 0.2, 0.3)]
    checkpoint = Checkpoint(Plan(epochs=7, seed=3), 2, 61.5, *networks)
    checkpoint.write(tmp_path / "run.npz")
    assert Checkpoint.read(tmp_path / "run.npz") == checkpoint
    assert [file.name for file in tmp_path.iterdir()] == ["run.npz"]


def test_a_run_takes_another_plan_only_if_its_past_would_have_been_the_same():
    checkpoint = Checkpoint(Plan(epochs=9, steady_epochs=5), 3, 61.5, {}, {}, {})
    assert checkpoint.replanned(Plan(epochs=6, steady_epochs=3)).plan.epochs == 6
    for plan in (
        Plan(epochs=6, steady_epochs=2),
        Plan(epochs=9, steady_epochs=5, seed=2),
        Plan(epochs=5, steady_epochs=5),
    ):
        with pytest.raises(ValueError, match="epochs"):
            checkpoint.replanned(plan)
