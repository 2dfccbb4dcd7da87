"""SOAP (Vyas et al., 2024): Adam in the eigenbasis of each matrix's gradient covariance.

The inputs are strongly correlated flags, on which plain Adam learns more slowly.
"""

from collections.abc import Iterable

import torch
from torch import Tensor

MOMENTUM, VARIANCE, COVARIANCE = 0.9, 0.99, 0.99
WEIGHT_DECAY = 0.04
WARM_UP_STEPS = 20
EARLY_BASES, STEPS_A_BASIS = (1, 3, 8, 20, 50), 125


class Soap:
    """Keeps its own copy of each parameter in full precision, as a step is too fine for bfloat16."""

    def __init__(self, parameters: Iterable[Tensor], precise: Iterable[Tensor]) -> None:
        self._parameters = [_Parameter(*pair) for pair in zip(parameters, precise, strict=True)]
        self._steps = 0

    @torch.no_grad()
    def step(self, learning_rate: float) -> None:
        """Uses up the gradients."""
        self._steps += 1
        learning_rate *= min(1, self._steps / WARM_UP_STEPS)
        for parameter in self._parameters:
            direction = parameter.direction(self._steps)
            parameter.precise.mul_(1 - learning_rate * WEIGHT_DECAY).sub_(direction, alpha=learning_rate)
            parameter.working.copy_(parameter.precise)
            parameter.working.grad = None


class _Parameter:
    def __init__(self, working: Tensor, precise: Tensor) -> None:
        self.working, self.precise = working, precise
        self.mean, self.square = torch.zeros(precise.shape), torch.zeros(precise.shape)  # in the eigenbasis
        self.covariances = [torch.zeros(size, size) for size in precise.shape]
        self.bases = [torch.eye(size, dtype=working.dtype) for size in precise.shape]

    def direction(self, steps: int) -> Tensor:
        gradient = self.working.grad
        if gradient.dim() == 1:
            return self._adam(gradient, steps)
        if steps % 2 or steps < WARM_UP_STEPS:
            self.covariances[0].mul_(COVARIANCE).add_(gradient @ gradient.T)
            self.covariances[1].mul_(COVARIANCE).add_(gradient.T @ gradient)
        if steps % STEPS_A_BASIS == 1 or steps in EARLY_BASES:
            self._turn()
        left, right = self.bases
        return left @ self._adam(left.T @ gradient @ right, steps).to(left.dtype) @ right.T

    def _adam(self, gradient: Tensor, steps: int) -> Tensor:
        gradient = gradient.float()
        self.mean.lerp_(gradient, 1 - MOMENTUM)
        self.square.mul_(VARIANCE).addcmul_(gradient, gradient, value=1 - VARIANCE)
        return (self.mean / self.square.sqrt().add_(1e-12)).mul_((1 - VARIANCE**steps) ** 0.5 / (1 - MOMENTUM**steps))

    def _turn(self) -> None:
        """Find the eigenbases afresh, and carry the moments over to them."""
        bases = [_basis(covariance) for covariance in self.covariances]
        left, right = (new.T @ old.float() for new, old in zip(bases, self.bases, strict=True))
        self.mean, self.square = left @ self.mean @ right.T, left.square() @ self.square @ right.square().T
        self.bases = [basis.to(self.working.dtype) for basis in bases]


def _basis(covariance: Tensor) -> Tensor:
    scaled = covariance.double() / (covariance.trace() + 1e-30)
    return torch.linalg.eigh(scaled + 1e-9 * torch.eye(len(scaled)))[1].float()
