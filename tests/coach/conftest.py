from tests.bots.conftest import any_weights, give_weights

__all__ = ["any_weights", "give_weights"]
