"""The known mistakes in a training step. `solution.py` computes the result of each."""

from collections.abc import Iterator
from typing import Literal, NamedTuple, get_args

# When several mistakes give the same values, the earlier one is reported first.
MistakeName = Literal[
    "missing_derivative",
    "derivative_at_a",
    "not_transposed",
    "sign_flipped",
    "missing_bias",
    "updated_weights",
    "summed_not_averaged",
    "half_dropped",
    "missing_penalty",
    "penalty_on_biases",
    "softmax_elementwise",
    "gradient_transposed",
    "forward_transposed",
    "missing_activation",
    "extra_derivative",
    "wrong_derivative",
    "missing_learning_rate",
    "shape_swapped",
]

_OUTPUT_ONLY = ("half_dropped", "softmax_elementwise", "extra_derivative")
_VARIANTS: dict[MistakeName, tuple[str, ...]] = {
    "sign_flipped": ("delta", "gradient", "update"),
    "missing_activation": ("forward", "both_passes"),
    # An activation's derivative at z, or its formula in a, such as a(1 − a), with this layer's a.
    "wrong_derivative": ("sigmoid:z", "sigmoid:a", "tanh:z", "tanh:a", "relu:z"),
}


class Mistake(NamedTuple):
    """`layers` are the 1-based layers in which the mistake is made."""

    name: MistakeName
    layers: tuple[int, ...]
    variant: str = ""


def list_mistakes(layer_count: int) -> Iterator[Mistake]:
    """Each mistake in all layers, in all hidden layers, and in each single layer."""
    all_layers = tuple(range(1, layer_count + 1))
    scopes = dict.fromkeys(
        [all_layers, all_layers[:-1] or all_layers, *((layer,) for layer in all_layers)]
    )
    for name in get_args(MistakeName):
        for layers in [all_layers[-1:]] if name in _OUTPUT_ONLY else scopes:
            yield from (Mistake(name, layers, variant) for variant in _VARIANTS.get(name, [""]))
