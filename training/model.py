"""The policy and its critic. games/bots/network.py runs the same layers on numpy."""

import numpy as np
import torch
from torch import Tensor, nn

from games.bots.batch import Batch
from games.bots.bits import ABOVE, LENGTH, QUEEN, Ints
from games.bots.features import SUIT_INPUTS, TABLE_INPUTS, Features, at_least
from games.bots.options import OPTIONS_A_SUIT

BELIEFS_A_SUIT = 6 * 3  # empty cards and the five with points, in each of three hands


class Trunk(nn.Module):
    """One set of weights reads every suit, so what is learnt about one plain suit holds for all three."""

    def __init__(self, suit_width: int, width: int) -> None:
        super().__init__()
        self.suit = nn.Linear(SUIT_INPUTS, suit_width, bias=False)
        self.table = nn.Linear(TABLE_INPUTS + SUIT_INPUTS, suit_width)
        self.pool = nn.Linear(2 * suit_width, width)
        self.deep = nn.Linear(width, width)

    def forward(self, suits: Tensor, table: Tensor) -> tuple[Tensor, Tensor]:
        """Takes suits as (suit, deals, inputs)."""
        each = (self.suit(suits) + self.table(torch.cat([table, suits[0]], 1))).relu_()
        trumps, *plain = each.unbind()
        whole = self.pool(torch.cat([trumps, plain[0] + plain[1] + plain[2]], 1)).relu_()
        return each, whole + self.deep(whole).relu_()


class Policy(Trunk):
    def __init__(self, suit_width: int = 96, width: int = 160, head_width: int = 64) -> None:
        super().__init__(suit_width, width)
        self.local = nn.Linear(suit_width, head_width, bias=False)
        self.spread = nn.Linear(width, head_width)
        self.options = nn.Linear(head_width, OPTIONS_A_SUIT)
        self.beliefs = nn.Linear(head_width, BELIEFS_A_SUIT)
        nn.init.zeros_(self.options.weight)

    def heads(self, suits: Tensor, table: Tensor) -> Tensor:
        each, whole = self(suits, table)
        return (self.local(each) + self.spread(whole)).relu_()

    def logits(self, heads: Tensor, is_open: Tensor) -> Tensor:
        return self.options(heads).transpose(0, 1).flatten(1).masked_fill(~is_open, -1e4)


class Critic(Trunk):
    """Sees all four hands. It only steadies training, and is not shipped."""

    def __init__(self, suit_width: int = 64, width: int = 96) -> None:
        super().__init__(suit_width, width)
        self.out = nn.Linear(width, 1)

    def value(self, suits: Tensor, table: Tensor) -> Tensor:
        return self.out(self(suits, table)[1]).squeeze(1)


_HOLDING = np.arange(1024) >> QUEEN | at_least(LENGTH, 6) << 5


def critic_suits(hands: Ints, live: Ints, seen: Features) -> Ints:
    """The critic's flags for each suit, from hands listed from the seat to play on."""
    tops = at_least(LENGTH[hands & ABOVE[live[:, None] ^ hands]], 2)
    partnership = at_least(LENGTH[(hands[:, 0] | hands[:, 2]) & ABOVE[hands[:, 1] | hands[:, 3]]], 2)
    opposition = at_least(LENGTH[(hands[:, 1] | hands[:, 3]) & ABOVE[hands[:, 0] | hands[:, 2]]], 2)
    seats = ((_HOLDING[hands] | tops << 11) << 13 * np.arange(4)[:, None]).sum(axis=1)
    flags = (
        seats
        | (seen.suits[..., 0] >> 26 & 3) << 52
        | partnership << 54
        | opposition << 56
        | seen.suits[..., 0] >> 58 << 58
    )
    return np.stack([flags, seen.suits[..., 1]], axis=2)


def hands_from_turn(batch: Batch, rows: Ints) -> Ints:
    return batch.hands[rows[:, None], (batch.public.turn[rows, None] + np.arange(4)) & 3]


def tensors(features: Features) -> tuple[Tensor, Tensor]:
    suits, table = features.inputs()
    return torch.from_numpy(suits), torch.from_numpy(table)
