"""SOAP (Vyas et al., 2024): Adam in the eigenbasis of each matrix's gradient covariance.

The inputs are strongly correlated flags, on which plain Adam learns more slowly.
"""

from collections.abc import Iterable

import torch
from torch import Tensor

MOMENTUM, VARIANCE, COVARIANCE = 0.9, 0.99, 0.99
STEPS_A_BASIS = 40


class Soap(torch.optim.Optimizer):
    def __init__(self, parameters: Iterable[Tensor], weight_decay: float) -> None:
        super().__init__(parameters, {"lr": 0.0, "weight_decay": weight_decay})

    @torch.no_grad()
    def step(self) -> None:
        for group in self.param_groups:
            for weights in group["params"]:
                weights.mul_(1 - group["lr"] * group["weight_decay"])
                weights.sub_(self._direction(weights).view_as(weights), alpha=group["lr"])

    def _direction(self, weights: Tensor) -> Tensor:
        gradient = weights.grad.view(len(weights), -1)
        state = self.state[weights]
        if not state:
            rows, columns = gradient.shape
            state.update(steps=0, mean=torch.zeros_like(gradient), square=torch.zeros_like(gradient))
            state.update(rows=torch.zeros(rows, rows), columns=torch.zeros(columns, columns))
        steps = state["steps"] = state["steps"] + 1
        if steps % 2:
            state["rows"].addmm_(gradient, gradient.T, beta=COVARIANCE**2)
            state["columns"].addmm_(gradient.T, gradient, beta=COVARIANCE**2)
        if steps % STEPS_A_BASIS == 1 or steps < 10:
            state["left"], state["right"] = _basis(state["rows"]), _basis(state["columns"])
        left, right = state["left"], state["right"]
        state["mean"].lerp_(gradient, 1 - MOMENTUM)
        state["square"].lerp_((left.T @ gradient @ right).square_(), 1 - VARIANCE)
        mean = left.T @ state["mean"] @ right / (1 - MOMENTUM**steps)
        spread = (state["square"] / (1 - VARIANCE**steps)).sqrt_().add_(1e-8)
        return left @ (mean / spread).clamp_(-2, 2) @ right.T


def _basis(covariance: Tensor) -> Tensor:
    scaled = covariance.double() / (covariance.trace() + 1e-30)
    return torch.linalg.eigh(scaled + 1e-9 * torch.eye(len(scaled)))[1].float()
