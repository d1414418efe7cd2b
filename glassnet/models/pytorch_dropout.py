"""Finds the probability of each dropout call, whether `nn.Dropout` or `forward` makes it."""

from collections.abc import Callable
from typing import Any

from torch import Tensor, nn
from torch.overrides import TorchFunctionMode


class DropoutInterceptor(TorchFunctionMode):  # type: ignore[misc]
    """Within the block, active dropout keeps every unit, and passes its p to `record_probability`.

    The units are still scaled by 1 / (1 − p), so later values show where it was applied.
    """

    def __init__(self, record_probability: Callable[[float], None]) -> None:
        super().__init__()
        self._record_probability = record_probability

    def __torch_function__(
        self, function: Any, _: object, arguments: Any = (), options: Any = None
    ) -> Any:
        if function is nn.functional.dropout:
            return self._apply_dropout(*arguments, **options or {})
        return function(*arguments, **options or {})

    def _apply_dropout(self, values: Tensor, p: float, training: bool, inplace: bool) -> Tensor:
        if not (training and p):
            return values
        self._record_probability(p)
        scale = 1 / (1 - p) if p < 1 else 0
        return values.mul_(scale) if inplace else values * scale
