"""The trained networks, run on numpy. training/model.py is their twin in PyTorch.

`club`'s network plays the cards. The mimic is a sixth of its size, and predicts how each `Style` of player would play.
Searches run it hundreds of times for one card.
"""

from enum import IntEnum
from functools import cache
from pathlib import Path

import numpy as np
from threadpoolctl import threadpool_limits

from .batch import Public
from .bits import QUEEN, Bools, Floats, Ints
from .features import Features, features_of
from .options import OPTIONS, OPTIONS_A_SUIT

# One file for each version of `club`, and the mimic's. A released version never changes: stored pars were set with it.
WEIGHTS = Path(__file__).parents[1] / "weights"
CLUB_VERSION = 2
ROWS_AT_ONCE = 256  # more would spill out of the processor's cache
_KIND_OF_STRENGTH = np.maximum(np.arange(10) - QUEEN + 1, 0)

# The matrices are small: more threads would only spin on cores that the tables need.
# This is done on import, before the site has threads, since it deadlocks with one that is importing a C extension.
threadpool_limits(1, user_api="blas")


class Style(IntEnum):
    EXPERT = 0  # plays like `club`
    BY_RULE = 1  # plays like `beginner`


class Network:
    def __init__(self, layers: dict[str, Floats]) -> None:
        self._layers = {name: self._number(weights) for name, weights in layers.items()}
        self._words = len(layers["suit.weight"]) // 64  # version 1 reads only the first word of each suit's flags
        self._styles = len(layers["options.bias"]) // OPTIONS_A_SUIT
        self._deep, self._refine = (
            [name.removesuffix(".bias") for name in layers if name.startswith(kind) and name.endswith(".bias")]
            for kind in ("deep", "refine")
        )

    def logits(self, hand: Ints, public: Public, is_open: Bools) -> Floats:
        """The score of each option, as (deals, styles, OPTIONS); minus infinity for a closed one.

        `club`'s network has only one style.
        """
        features, parts = self._features(hand, public), []
        for start in range(0, len(hand), ROWS_AT_ONCE):
            by_suit = self._layer("options", self._heads(features.take(slice(start, start + ROWS_AT_ONCE))))
            parts.append(by_suit.reshape(4, -1, self._styles, OPTIONS_A_SUIT).transpose(1, 2, 0, 3))
        logits = np.concatenate(parts, dtype=np.float32).reshape(len(hand), -1, OPTIONS)
        return np.where(is_open[:, None], logits, -np.inf)

    def beliefs(self, hand: Ints, public: Public) -> Floats:
        """For one position, the logit of each unseen card being with each of the next three seats, as (40, 3)."""
        logits = self._layer("beliefs", self._heads(self._features(hand, public))).reshape(4, 3, -1)
        return logits[:, :, _KIND_OF_STRENGTH].transpose(0, 2, 1).reshape(40, 3)

    def _features(self, hand: Ints, public: Public) -> Features:
        suits, table, scores = features_of(hand, public)
        return Features(suits[:, :, : self._words], table, scores)

    def _heads(self, features: Features) -> Floats:
        suits, table = features.inputs()
        each = self._layer("suit", suits)
        each += self._layer("table", np.concatenate([table, suits[0]], axis=1))
        _rectify(each)
        whole = _rectify(self._layer("pool", np.concatenate([each[0], each[1] + each[2] + each[3]], axis=1)))
        for name in self._deep:
            whole += _rectify(self._layer(name, whole))
        heads = self._layer("local", each)
        heads += self._layer("spread", whole)
        _rectify(heads)
        for name in self._refine:
            heads += _rectify(self._layer(name, heads))
        return heads

    def _layer(self, name: str, inputs: Floats) -> Floats:
        outputs = self._number(inputs.reshape(-1, inputs.shape[-1])) @ self._layers[f"{name}.weight"]
        if (bias := self._layers.get(f"{name}.bias")) is not None:
            outputs += bias
        return outputs.reshape(*inputs.shape[:-1], -1)

    def _number(self, values: Floats) -> Floats:
        return np.asarray(values, np.float32)


class ExactNetwork(Network):
    """Gives the same logits on every machine, at about twice the cost.

    Weights and inputs are rounded to multiples of 2**-16, so each product is a multiple of 2**-32. A double holds
    every such number below 2**21, so no sum is ever rounded, in whatever order the processor adds it up.
    """

    def _number(self, values: Floats) -> Floats:
        rounded: Floats = np.add(values, _ROUNDER, dtype=np.float64)
        rounded -= _ROUNDER
        return rounded


_ROUNDER = 1.5 * 2**36  # doubles near this are 2**-16 apart


def _rectify(values: Floats) -> Floats:
    np.maximum(values, np.zeros(values.shape[-1], values.dtype), out=values)
    return values


def odds_of(logit: float) -> float:
    """Approximates `exp` for a negative logit by plain arithmetic, as `exp` itself differs between machines."""
    odds = 1 / (1 - logit / 1024)
    for _ in range(10):
        odds *= odds
    return odds


def softmax(logits: Floats) -> Floats:
    odds = np.exp(logits - logits.max(axis=-1, keepdims=True))
    chances: Floats = odds / odds.sum(axis=-1, keepdims=True)
    return chances


@cache
def network() -> Network:
    """The newest version of `club`'s network, without the cost of being exact."""
    return Network(load(CLUB_VERSION))


@cache
def mimic() -> Network:
    return Network(load("mimic"))


@cache
def exact_network(version: int) -> ExactNetwork:
    return ExactNetwork(load(version))


def load(file: int | str) -> dict[str, Floats]:
    with np.load(WEIGHTS / f"{file}.npz") as stored:
        return {name: stored[name] for name in stored.files}
