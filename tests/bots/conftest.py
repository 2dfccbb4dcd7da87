import numpy as np
import pytest

from games.bots.network import policy as network


@pytest.fixture
def give_weights(monkeypatch):
    """Put other weights in place of the shipped ones."""

    def forget():
        network.network.cache_clear()
        network.exact_network.cache_clear()
        network.mimic.cache_clear()

    def give(layers):
        for_each_style = {name: np.tile(layers[name], len(network.Style)) for name in layers if "options" in name}
        monkeypatch.setattr(network, "load", lambda file: layers | for_each_style if file == "mimic" else layers)
        forget()

    yield give
    forget()


@pytest.fixture(params=[1, 2, 3])
def any_weights(request, give_weights):
    """What holds with these holds because of the code, whatever a training run brings."""
    give_weights(untrained(request.param))


@pytest.fixture
def no_opinions(give_weights):
    """Every option and every deal is as good as the next."""
    give_weights({name: 0 * weights for name, weights in untrained(0).items()})


def untrained(seed):
    random = np.random.default_rng(seed)
    shapes = {"suit": (128, 16), "table": (208, 16), "pool": (32, 24), "deep.0": (24, 24), "local": (16, 8)}
    shapes |= {"spread": (24, 8), "refine.0": (8, 8), "options": (8, 7), "beliefs": (8, 18)}
    layers = {f"{name}.weight": random.normal(0, shape[0] ** -0.5, shape) for name, shape in shapes.items()}
    return layers | {f"{name}.bias": random.normal(0, 0.1, shape[1]) for name, shape in shapes.items()}
