"""The trained networks, run on numpy. training/model.py is their twin in PyTorch."""

from functools import cache
from pathlib import Path

import numpy as np
from threadpoolctl import threadpool_limits

from .batch import Public
from .bits import QUEEN, Bools, Floats, Ints
from .features import Features, features_of
from .options import OPTIONS

# One file for each version. A released file is never changed or removed: stored pars were set with it.
WEIGHTS = Path(__file__).parents[1] / "weights"
CLUB_VERSION = 2
ROWS_AT_ONCE = 256  # more would spill out of the processor's cache
_KIND_OF_STRENGTH = np.maximum(np.arange(10) - QUEEN + 1, 0)


class Network:
    def __init__(self, layers: dict[str, Floats]) -> None:
        self._layers = {name: self._number(weights) for name, weights in layers.items()}
        self._words = len(layers["suit.weight"]) // 64  # version 1 reads only the first word of each suit's flags
        self._deep, self._refine = (
            [name.removesuffix(".bias") for name in layers if name.startswith(kind) and name.endswith(".bias")]
            for kind in ("deep", "refine")
        )

    def logits(self, hand: Ints, public: Public, is_open: Bools) -> Floats:
        """The policy's score for each option, as (deals, OPTIONS); minus infinity for a closed one."""
        features = self._features(hand, public)
        logits = np.empty((len(hand), OPTIONS), np.float32)
        for start in range(0, len(hand), ROWS_AT_ONCE):
            rows = slice(start, start + ROWS_AT_ONCE)
            heads = self._heads(features.take(rows))
            logits[rows] = self._layer("options", heads).transpose(1, 0, 2).reshape(-1, OPTIONS)
        logits[~is_open] = -np.inf
        return logits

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
    """The newest version, for searches."""
    return Network(load(CLUB_VERSION))


@cache
def exact_network(version: int) -> ExactNetwork:
    return ExactNetwork(load(version))


def load(version: int) -> dict[str, Floats]:
    # The matrices are small: more threads would only spin on cores that the tables need.
    threadpool_limits(1, user_api="blas")
    with np.load(WEIGHTS / f"{version}.npz") as stored:
        return {name: stored[name] for name in stored.files}
