"""What each page offers to a lesson step: panels, controls, view parameters and facts."""

from typing import Literal, get_args

from engine.hyperparameters import ScheduleKind
from engine.nn.initializers import INITIALIZERS
from engine.training.optimizers import OPTIMIZERS

Panel = Literal["data", "network", "output", "loss", "microscope"]
Page = Literal["playground", "approximation", "gradients"]
Control = Literal[
    "play",
    "steps",
    "seed",
    "layers",
    "units",
    "activation",
    "features",
    "learning_rate",
    "batch_size",
    "optimizer",
    "l2",
    "l1",
    "schedule",
    "dropout",
    "validation",
    "samples",
    "landscape",
    "distributions",
    "sweep",
    "microscope",
    "space",
    "paint",
    "curve",
    "notation",
    "diagnosis",
    "dataset",
    "noise",
    "split",
    "loss",
    "init",
    "coefficients",
    "target_loss",
    "more",
    "undo",
    "remedies",
    "formula",
    "terms",
    "tabs",
]

DEFAULT_PANELS: tuple[Panel, ...] = ("network", "output", "loss")
CONTROLS: dict[str, tuple[Control, ...]] = {
    "playground": tuple(
        control for control in get_args(Control) if control not in ("formula", "terms", "tabs")
    ),
    "approximation": ("formula", "terms", "tabs"),
    "gradients": ("formula", "tabs"),
    "exercise": (),
}
# The controls that are drawn inside a panel.
PANEL_BY_CONTROL: dict[Control, Panel] = {
    "layers": "network",
    "units": "network",
    "activation": "network",
    "paint": "network",
    "distributions": "network",
    "diagnosis": "network",
    "remedies": "network",
    "sweep": "network",
    "space": "output",
    "landscape": "output",
    "curve": "loss",
}
VIEW_PARAMETERS = {
    "playground": (
        *("speed", "show", "curve", "axis", "log", "testpoints", "terms", "notation", "decimals"),
        *("sample", "typed", "panel", "split", "axes", "stage", "space", "landscape"),
        *("distributions", "neuron", "sweep", "layout", "panels"),
    ),
    "approximation": ("f", "m", "way", "epsilon"),
    "gradients": ("f", "at", "tab"),
}
# The facts that a goal can test, by page. `answer` is a number that the student enters.
FACTS = {
    "playground": (
        *("train_loss", "test_loss", "train_accuracy", "test_accuracy", "status"),
        *("step", "last_step", "epoch", "parameters", "hidden_layers"),
        *("delta_ratio", "initial_delta_ratio"),
        *("learning_rate", "batch_size", "optimizer", "l2", "answer"),
        *("validation_loss", "validation_accuracy", "early_stopping"),
        *("epochs_from_best", "epochs_after_best"),
        *("l1", "zero_weights", "dropout", "schedule", "init", "init_scale", "width", "samples"),
    ),
    "approximation": ("largest_error", "terms", "way", "answer"),
    "gradients": ("symbolic_size", "point", "answer"),
    "exercise": ("marks",),
}
# The values of each fact that is not a number.
FACT_WORDS: dict[str, tuple[str, ...]] = {
    "status": ("diverged", "finite"),
    "optimizer": tuple(OPTIMIZERS),
    "schedule": get_args(ScheduleKind),
    "init": tuple(INITIALIZERS),
    "way": ("construct", "hand", "train"),
}
