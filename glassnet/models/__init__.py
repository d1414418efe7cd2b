"""Reads the layers of other libraries' models. No library is imported until its model is passed."""

import sys
from typing import Any

from glassnet.errors import ModelError
from glassnet.models.base import Model


def read_model(model: Any, data: dict[str, Any], loss: str | None) -> Model:
    """`data` has the user's x and y, as they were given."""
    libraries = {base.__module__.partition(".")[0] for base in type(model).__mro__}
    if "torch" in libraries and isinstance(model, sys.modules["torch"].nn.Module):
        from glassnet.models.pytorch import PyTorchModel

        return PyTorchModel(model, data, loss)
    if "sklearn" in libraries:
        from glassnet.models.scikit_learn import ScikitLearnModel

        return ScikitLearnModel(model, data, loss)
    raise ModelError(
        f"A {type(model).__name__} cannot be imported. Expected a scikit-learn MLP, "
        "a torch.nn.Module, an ONNX file, or a list of (W, b) with activations."
    )
