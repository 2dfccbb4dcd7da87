"""The trained network, run on numpy. training/model.py is its twin in PyTorch."""

from functools import cache
from pathlib import Path

import numpy as np
from threadpoolctl import threadpool_limits

from .batch import Public
from .bits import QUEEN, Bools, Floats, Ints
from .features import Features, features_of
from .options import OPTIONS

WEIGHTS = Path(__file__).with_name("weights.npz")
ROWS_AT_ONCE = 256  # more would spill out of the processor's cache
_KIND_OF_STRENGTH = np.maximum(np.arange(10) - QUEEN + 1, 0)


class Network:
    def __init__(self, path: Path) -> None:
        with np.load(path) as stored:
            self._layers: dict[str, Floats] = {name: stored[name] for name in stored.files}

    def logits(self, hand: Ints, public: Public, is_open: Bools) -> Floats:
        """How much the policy likes each option, as (deals, OPTIONS); minus infinity for a closed one."""
        features = features_of(hand, public)
        logits = np.empty((len(hand), OPTIONS), np.float32)
        for start in range(0, len(hand), ROWS_AT_ONCE):
            rows = slice(start, start + ROWS_AT_ONCE)
            heads = self._heads(Features(features.suits[rows], features.table[rows], features.scores[rows]))
            logits[rows] = self._layer("options", heads).transpose(1, 0, 2).reshape(-1, OPTIONS)
        logits[~is_open] = -np.inf
        return logits

    def leanings(self, hand: Ints, public: Public) -> Floats:
        """For one position, the chance that each unseen card is with each of the next three seats, as (40, 3)."""
        logits = self._layer("beliefs", self._heads(features_of(hand, public))).reshape(4, 3, -1)
        return softmax(logits[:, :, _KIND_OF_STRENGTH].transpose(0, 2, 1).reshape(40, 3))

    def _heads(self, features: Features) -> Floats:
        suits, table = features.inputs()
        each = self._layer("suit", suits)
        each += self._layer("table", np.concatenate([table, suits[0]], axis=1))
        _rectify(each)
        whole = _rectify(self._layer("pool", np.concatenate([each[0], each[1] + each[2] + each[3]], axis=1)))
        whole += _rectify(self._layer("deep", whole))
        heads = self._layer("local", each)
        heads += self._layer("spread", whole)
        return _rectify(heads)

    def _layer(self, name: str, inputs: Floats) -> Floats:
        outputs = inputs.reshape(-1, inputs.shape[-1]) @ self._layers[f"{name}.weight"]
        if (bias := self._layers.get(f"{name}.bias")) is not None:
            outputs += bias
        return outputs.reshape(*inputs.shape[:-1], -1)


def _rectify(values: Floats) -> Floats:
    np.maximum(values, np.zeros(values.shape[-1], np.float32), out=values)
    return values


def softmax(logits: Floats) -> Floats:
    odds = np.exp(logits - logits.max(axis=-1, keepdims=True))
    chances: Floats = odds / odds.sum(axis=-1, keepdims=True)
    return chances


@cache
def network() -> Network:
    # The matrices are small: more threads would only spin on cores that the tables need.
    threadpool_limits(1, user_api="blas")
    return Network(WEIGHTS)
