"""Converts the `network` of an exercise step to a template, within what the grader can mark."""

from collections.abc import Iterator

import numpy as np

from app import limits
from app.jobs.lessons.exercises import convert_template, generate_problem, is_gradable
from app.jobs.lessons.issues import Issue, create_warning
from app.schemas.data import InlineData
from app.schemas.exercises import ExerciseProblem, ExerciseTemplate
from app.schemas.lesson_files import LessonFile, StepFile, StepNetwork
from engine.errors import FieldPath, InputError
from engine.grading.exercises import ACTIVATION_NAMES, NETWORKS_BY_KIND, get_learning_rate

MAX_MAGNITUDE = 100
_SUPPORTED_KEYS = {"inputs", "layers", "loss", "training", "weights", "data"}


def build_template(step: StepFile) -> ExerciseTemplate | None:
    """None selects the standard network, which a step with an unsupported `network` also gets."""
    if not step.network.model_fields_set or any(find_template_issues(step)):
        return None
    return _convert_network(step)


def find_template_issues(step: StepFile) -> Iterator[Issue]:
    spec = step.network
    if not spec.model_fields_set:
        return
    issues = [*_check_keys(step), *_check_layers(spec), *_check_sample(spec)]
    if not issues and (value_issue := _find_value_issue(_convert_network(step))):
        issues.append(value_issue)
    for issue in issues:
        yield issue._replace(path=("network", *issue.path))


def _convert_network(step: StepFile) -> ExerciseTemplate:
    assert step.exercise
    spec, standard = step.network, NETWORKS_BY_KIND[step.exercise]
    layers = spec.layers or standard.layers
    x, y = _get_sample(spec)
    inputs = len(x) if x else len(spec.weights[0].W[0]) if spec.weights else standard.inputs
    has_rate = "learning_rate" in spec.training.model_fields_set
    return ExerciseTemplate(
        widths=[spec.inputs or inputs, *(layer.units for layer in layers)],
        activations=[layer.activation for layer in layers],
        loss=spec.loss or ("cross_entropy" if layers[-1].activation == "sigmoid" else "squared"),
        learning_rate=spec.training.learning_rate if has_rate else get_learning_rate(step.exercise),
        weights=spec.weights,
        x=x,
        y=y,
    )


def _get_sample(spec: StepNetwork) -> tuple[list[float], list[float]] | tuple[None, None]:
    if not isinstance(spec.data, InlineData):
        return None, None
    return list(map(float, spec.data.x[0])), list(map(float, spec.data.y[0]))


def _check_keys(step: StepFile) -> Iterator[Issue]:
    spec = step.network
    training_keys = set() if step.exercise == "forward" else {"learning_rate"}
    paths: list[FieldPath] = [(key,) for key in spec.model_fields_set - _SUPPORTED_KEYS]
    paths += [("training", key) for key in spec.training.model_fields_set - training_keys]
    for index, layer in enumerate(spec.layers or ()):
        paths += [("layers", index, "dropout")] if layer.dropout else []
    for path in sorted(paths, key=str):
        yield create_warning(path, "exercise-key", key=path[-1])


def _check_layers(spec: StepNetwork) -> Iterator[Issue]:
    layers = spec.layers or []
    if len(layers) > limits.EXERCISE_LAYERS:
        limit = limits.EXERCISE_LAYERS
        yield create_warning(("layers",), "exercise-layers", value=len(layers), limit=limit)
    for index, layer in enumerate(layers):
        path, limit = ("layers", index, "units"), limits.EXERCISE_UNITS
        if index == len(layers) - 1 and layer.units > 1:
            yield create_warning(path, "exercise-outputs", value=layer.units)
        elif layer.units > limit:
            yield create_warning(path, "exercise-units", value=layer.units, limit=limit)
        if layer.activation not in ACTIVATION_NAMES:
            path, expected = ("layers", index, "activation"), ", ".join(ACTIVATION_NAMES)
            yield create_warning(path, "exercise-choice", value=layer.activation, expected=expected)


def _check_sample(spec: StepNetwork) -> Iterator[Issue]:
    data = spec.data
    is_one_sample = (
        isinstance(data, InlineData)
        and data.model_fields_set == {"x", "y"}
        and len(data.x) == len(data.y) == len(data.y[0]) == 1
    )
    if "data" in spec.model_fields_set and not is_one_sample:
        yield create_warning(("data",), "exercise-sample")


def _find_value_issue(template: ExerciseTemplate) -> Issue | None:
    inputs, output = template.widths[0], template.activations[-1]
    if inputs > limits.EXERCISE_UNITS:
        limit = limits.EXERCISE_UNITS
        return create_warning(("inputs",), "exercise-units", value=inputs, limit=limit)
    if template.x and len(template.x) != inputs:
        return create_warning(("inputs",), "exercise-inputs", value=inputs, count=len(template.x))
    if template.loss == "cross_entropy" and output != "sigmoid":
        return create_warning(("loss",), "exercise-loss", value=output)
    if template.loss == "cross_entropy" and template.y and template.y[0] not in (0, 1):
        return create_warning(("data", "y"), "exercise-target", value=f"{template.y[0]:g}")
    return _find_number_issue(template)


def _find_number_issue(template: ExerciseTemplate) -> Issue | None:
    try:
        parameters = convert_template(template).parameters
    except InputError as error:
        return create_warning(error.field, f"error-{error.reason}", **error.values)
    numbers = {
        "weights": [] if parameters is None else parameters,
        "data": [*(template.x or ()), *(template.y or ())],
        "training": [template.learning_rate],
    }
    for key, values in numbers.items():
        # The sheet prints four decimal places, and must show the numbers that are graded.
        for value in np.asarray(values, float).tolist():
            if abs(value) > MAX_MAGNITUDE or round(value, 4) != value:
                return create_warning(
                    (key,), "exercise-number", value=str(value), limit=MAX_MAGNITUDE
                )
    if not is_gradable(generate_problem("backward", 0, template)):
        return create_warning(("weights",), "exercise-saturated")
    return None


def generate_examples(lesson: LessonFile) -> list[ExerciseProblem | None]:
    """One problem for each exercise step, and None for any other step."""
    return [
        generate_problem(step.exercise, 0, build_template(step)) if step.exercise else None
        for step in lesson.steps
    ]
