"""The policy, its critic and the mimic. games/bots/network/policy.py runs the first and the last on numpy."""

from functools import cache
from typing import Self

import numpy as np
import torch
from torch import Tensor, nn

from games.bots.network.bits import Floats, Ints
from games.bots.network.features import SUIT_INPUTS, TABLE_INPUTS, Features
from games.bots.network.options import OPTIONS_A_SUIT
from games.bots.network.policy import Style

BELIEFS_A_SUIT = 6 * 3  # empty cards and the five with points, in each of three hands
STYLE_INPUTS = 8  # for the critic: which seats play by rule, and which loosely
# PyTorch compiles a kernel for each shape of matrix, so batches are padded to a few sizes.
ROWS_A_SIZE = 64


class Body(nn.Module):
    """One set of weights reads every suit, so what is learnt about one plain suit holds for all three."""

    def __init__(
        self, inputs: tuple[int, int], widths: tuple[int, int, int], depths: tuple[int, int], styles: int = 1
    ) -> None:
        super().__init__()
        (suit_inputs, table_inputs), (suit_width, width, head_width) = inputs, widths
        self.suit = nn.Linear(suit_inputs, suit_width, bias=False)
        self.table = nn.Linear(table_inputs + suit_inputs, suit_width)
        self.pool = nn.Linear(2 * suit_width, width)
        self.deep = nn.ModuleList(nn.Linear(width, width) for _ in range(depths[0]))
        self.local = nn.Linear(suit_width, head_width, bias=False)
        self.spread = nn.Linear(width, head_width)
        self.refine = nn.ModuleList(nn.Linear(head_width, head_width) for _ in range(depths[1]))
        self.options = nn.Linear(head_width, styles * OPTIONS_A_SUIT)
        nn.init.zeros_(self.options.weight)

    def think(self, features: Features) -> tuple[Tensor, Tensor, Tensor]:
        """A number for each option, what is known of the whole position, and of each suit as (suit, deals, width)."""
        rows, dtype = len(features.table), self.suit.weight.dtype
        if rows % ROWS_A_SIZE:
            features = features.take(np.arange(rows + -rows % ROWS_A_SIZE) % rows)
        suits = _unpack(features.suits[:, :, : self.suit.in_features // 64].swapaxes(0, 1), dtype)
        table = [_unpack(features.table[:, None], dtype), torch.from_numpy(features.scores).to(dtype), suits[0]]
        each = self.suit(suits).add_(self.table(torch.cat(table, 1))).relu_()
        trumps, *plain = each.unbind()
        whole = self.pool(torch.cat([trumps, plain[0] + plain[1] + plain[2]], 1)).relu_()
        for layer in self.deep:
            whole = whole + layer(whole).relu_()
        heads = self.local(each).add_(self.spread(whole)).relu_()
        for layer in self.refine:
            heads = heads + layer(heads).relu_()
        return self.options(heads).transpose(0, 1).flatten(1)[:rows].float(), whole, heads

    def layers(self) -> dict[str, Floats]:
        """As they are stored: half precision, and matrices as (inputs, outputs)."""
        return {name: weights.half().numpy().T.copy() for name, weights in self.state_dict().items()}

    def load(self, layers: dict[str, Floats]) -> Self:
        self.load_state_dict({name: torch.from_numpy(weights.T.copy()) for name, weights in layers.items()})
        return self


class Policy(Body):
    def __init__(
        self,
        suit_inputs: int = SUIT_INPUTS,
        widths: tuple[int, int, int] = (128, 256, 96),
        depths: tuple[int, int] = (2, 1),
    ) -> None:
        super().__init__((suit_inputs, TABLE_INPUTS), widths, depths)
        self.beliefs = nn.Linear(widths[2], BELIEFS_A_SUIT)

    @classmethod
    def of(cls, layers: dict[str, Floats]) -> Self:
        """Of any version's shape."""
        layers = {name.replace("deep.w", "deep.0.w").replace("deep.b", "deep.0.b"): a for name, a in layers.items()}
        suit_width, width, head_width = (len(layers[f"{name}.bias"]) for name in ("table", "pool", "spread"))
        deep, refine = (sum(name.startswith(kind) for name in layers) // 2 for kind in ("deep", "refine"))
        return cls(len(layers["suit.weight"]), (suit_width, width, head_width), (deep, refine)).load(layers)

    def forward(self, features: Features) -> tuple[Tensor, Tensor]:
        """The logits, and what the beliefs are read from, which may have spare rows."""
        logits, _, heads = self.think(features)
        return logits, heads


class Critic(Body):
    """Sees all four hands. It only steadies training, and is not shipped."""

    def __init__(self, widths: tuple[int, int, int] = (96, 192, 64)) -> None:
        super().__init__((SUIT_INPUTS, TABLE_INPUTS + STYLE_INPUTS), widths, (2, 0))
        self.value = nn.Linear(widths[1], 1)

    def forward(self, features: Features) -> tuple[Tensor, Tensor]:
        """The position's value, and each option's advantage, of which only the differences mean anything."""
        advantages, whole, _ = self.think(features)
        return self.value(whole)[: len(advantages), 0].float(), advantages


class Mimic(Body):
    """Predicts the cards of each style of player, for searches."""

    def __init__(self) -> None:
        super().__init__((SUIT_INPUTS, TABLE_INPUTS), (48, 96, 48), (1, 1), len(Style))

    def forward(self, features: Features) -> Tensor:
        """The logits, as (deals, style, option)."""
        return self.think(features)[0].unflatten(1, (4, len(Style), -1)).transpose(1, 2).flatten(2)


def _unpack(words: Ints, dtype: torch.dtype) -> Tensor:
    octets = np.ascontiguousarray(words, "<i8").view(np.uint8)
    return torch.from_numpy(_flags(dtype).take(octets, mode="wrap").view(np.uint8)).view(dtype)


@cache
def _flags(dtype: torch.dtype) -> Ints:
    """For each octet its eight flags, as one item that numpy can copy whole."""
    flags = torch.from_numpy(np.arange(256)[:, None] >> np.arange(8) & 1).to(dtype).view(torch.uint8).numpy()
    return flags.view(f"V{flags.shape[1]}").ravel()
