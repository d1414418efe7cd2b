"""Tries a student's backpropagation on random networks. The function runs in their own process."""

import traceback
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import pairwise, product
from typing import Any, Literal, NamedTuple, get_args

import numpy as np

from glassnet import display
from glassnet.arrays import Array, WeightLayout, Weights, describe_weights, to_array
from glassnet.models.base import describe_layers
from glassnet.network import Network

Backpropagation = Callable[[Weights, Array, Array], Any]
SampleLayout = Literal["rows", "columns"]

# The widths and the number of samples. Square matrices let a missing transpose run, and be named.
TRIAL_SHAPES: tuple[tuple[tuple[int, ...], int], ...] = (
    ((2, 3, 2), 4),
    ((3, 3, 3), 5),
    ((4, 5, 3, 2), 6),
    ((3, 4, 4, 4, 3), 1),
    ((5, 2), 3),
)


class GradingOptions(NamedTuple):
    activation: str
    output_activation: str
    loss: str
    samples: SampleLayout
    layout: WeightLayout
    gradient_scale: dict[str, Any]
    hidden_layers: int | None
    seed: int


@dataclass(frozen=True)
class Trial:
    widths: tuple[int, ...]
    sample_count: int
    correct: bool
    message: str = ""
    mistake: str | None = None

    @property
    def problem(self) -> str:
        samples = "1 sample" if self.sample_count == 1 else f"{self.sample_count} samples"
        return f"{'-'.join(map(str, self.widths))}, {samples}"

    @property
    def verdict(self) -> str:
        return "right" if self.correct else f"WRONG. {self.message}"

    def __str__(self) -> str:
        return f"{self.problem}: {self.verdict}"


@dataclass(frozen=True)
class GradeReport:
    """It is true if every trial is correct. In a test: `assert report.correct, str(report)`."""

    trials: list[Trial]
    hint: str = ""

    @property
    def correct(self) -> bool:
        return all(trial.correct for trial in self.trials)

    @property
    def mistake(self) -> str | None:
        """The name of the known mistake that explains the most trials."""
        names = [trial.mistake for trial in self.trials if trial.mistake]
        return max(names, key=names.count, default=None)

    def __bool__(self) -> bool:
        return self.correct

    def __repr__(self) -> str:
        return "\n".join([self._summarize(), *(f"  {trial}" for trial in self.trials)])

    def _repr_html_(self) -> str:
        rows = ([trial.problem, trial.verdict] for trial in self.trials)
        return display.render_table(["network", "result"], rows, self._summarize())

    def _summarize(self) -> str:
        right_count = sum(trial.correct for trial in self.trials)
        verdict = "Correct" if self.correct else "Not correct"
        summary = f"{verdict}: {right_count} of {len(self.trials)} networks are right."
        return f"{summary} {self.hint}".rstrip()


def grade_function(
    function: Backpropagation,
    options: GradingOptions,
    create_draft: Callable[[dict[str, Any]], Network],
) -> GradeReport:
    """If the function fails, also looks for a layout in which it passes."""
    report = GradeReport(list(_run_trials(function, options, create_draft)))
    if report.correct or report.mistake:
        return report
    for samples, layout in product(get_args(SampleLayout), get_args(WeightLayout)):
        trials = _run_trials(
            function, options._replace(samples=samples, layout=layout), create_draft
        )
        if all(trial.correct for trial in trials):
            hint = f'It is correct with samples="{samples}" and layout="{layout}".'
            return GradeReport(report.trials, hint)
    return report


def _run_trials(
    function: Backpropagation,
    options: GradingOptions,
    create_draft: Callable[[dict[str, Any]], Network],
) -> Iterator[Trial]:
    rng = np.random.default_rng(options.seed)
    for widths, sample_count in TRIAL_SHAPES:
        if options.hidden_layers is not None:
            hidden_widths = np.resize(widths[1:-1] or 4, options.hidden_layers).tolist()
            widths = (widths[0], *hidden_widths, widths[-1])
        weights = [
            (rng.normal(size=(units, inputs)) / inputs**0.5, rng.normal(0, 0.5, units))
            for inputs, units in pairwise(widths)
        ]
        x, y = (
            rng.normal(size=(sample_count, widths[0])),
            np.eye(widths[-1])[rng.integers(widths[-1], size=sample_count)],
        )
        activations = [*[options.activation] * (len(weights) - 1), options.output_activation]
        fields = {"layers": describe_layers(list(widths[1:]), activations), "loss": options.loss}
        network = create_draft(
            fields | {"weights": describe_weights(weights), "data": {"x": x, "y": y}}
        )
        yield Trial(widths, sample_count, *_run_trial(function, network, weights, x, y, options))


def _run_trial(
    function: Backpropagation,
    network: Network,
    weights: Weights,
    x: Array,
    y: Array,
    options: GradingOptions,
) -> tuple[bool, str, str | None]:
    has_columns, is_transposed = options.samples == "columns", options.layout == "inputs_by_units"
    given_weights = [
        ((W.T if is_transposed else W).copy(), (b[:, None] if has_columns else b).copy())
        for W, b in weights
    ]
    try:
        result = function(
            given_weights, *((array.T if has_columns else array).copy() for array in (x, y))
        )
    except Exception as error:
        frame = traceback.extract_tb(error.__traceback__)[1:2]
        location = (
            f" at line {frame[0].lineno} ({frame[0].line})" if frame and frame[0].line else ""
        )
        return False, f"It raised {type(error).__name__}{location}: {error}", None
    try:
        layers = [
            {"dW": to_array(dW).astype(float), "db": to_array(db).astype(float)}
            for dW, db in result
        ]
    except TypeError, ValueError:
        layers = []
    if len(layers) != len(weights):
        return (
            False,
            f"It must return a list of {len(weights)} pairs (dW, db), first layer first.",
            None,
        )
    for number, (layer, (W, b)) in enumerate(zip(layers, weights, strict=True), 1):
        shape = W.T.shape if is_transposed else W.shape
        for name, is_valid in (
            ("dW", layer["dW"].shape in (shape, shape[::-1])),
            ("db", layer["db"].size == b.size),
        ):
            if not is_valid:
                expected = shape if name == "dW" else b.shape
                return (
                    False,
                    f"In layer {number}, {name} is {layer[name].shape}; expected {expected}.",
                    None,
                )
            if not np.isfinite(layer[name]).all():
                return False, f"In layer {number}, {name} has a NaN or an infinity.", None
        layer["db"] = layer["db"].ravel()
    check = network.check(
        layers, x, y, convention={"weights": options.layout, **options.gradient_scale}
    )
    message = check.message.replace('weights="', 'layout="')
    return check.correct, message, check.mistake
