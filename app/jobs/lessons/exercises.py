"""Generates and grades exercises, converting between the API's types and the engine's."""

import numpy as np

from app.jobs import validation
from app.jobs.inspection import split_by_layer
from app.schemas.exercises import (
    Answers,
    ExerciseProblem,
    ExerciseTemplate,
    Mark,
    Question,
    Worksheet,
)
from app.schemas.networks import NetworkSpec
from engine.arrays import Array, ignore_float_errors
from engine.grading import exercises
from engine.grading.grader import Precision, grade_sheet
from engine.grading.solution import Problem, Sheet, solve
from engine.hyperparameters import TrainingConfig
from engine.nn.network import Layer, Network
from engine.training.run import Run


def generate_problem(
    kind: str, seed: int, template: ExerciseTemplate | None = None
) -> ExerciseProblem:
    run, x, y, *_ = (
        exercises.generate_from_template(convert_template(template), seed)
        if template
        else exercises.generate_problem(kind, seed)
    )
    widths = run.network.widths

    def build_question(quantity: str, layer: int) -> Question:
        row_count = 1 if quantity in ("shape", "loss") else widths[layer]
        column_count = (
            2 if quantity == "shape" else widths[layer - 1] if quantity.endswith("W") else 1
        )
        return Question.model_validate(
            {"asked": quantity, "layer": layer, "rows": row_count, "columns": column_count}
        )

    return ExerciseProblem(
        activations=[layer.activation for layer in run.network.layers],
        loss=run.network.loss,
        learning_rate=run.training.learning_rate,
        weights=split_by_layer(run, run.parameters),
        x=x[0].tolist(),
        y=y[0].tolist(),
        questions=[build_question(*key) for key in exercises.list_questions(kind, len(widths) - 1)],
        template=template,
    )


def convert_template(template: ExerciseTemplate) -> exercises.Template:
    layers = tuple(map(Layer, template.widths[1:], template.activations, strict=True))
    network = Network(template.widths[0], layers, template.loss)
    weights = template.weights
    parameters = None if weights is None else validation.parse_parameters(weights, network)
    x, y = (None if row is None else np.array([row]) for row in (template.x, template.y))
    return exercises.Template(network, template.learning_rate, parameters, x, y)


def build_network_spec(problem: ExerciseProblem) -> NetworkSpec:
    layers = zip(problem.weights, problem.activations, strict=True)
    return NetworkSpec.model_validate(
        {
            "layers": [{"units": len(layer.b), "activation": name} for layer, name in layers],
            "loss": problem.loss,
            "weights": [dict(layer) for layer in problem.weights],
            "data": {"x": [problem.x], "y": [problem.y]},
            "training": {"learning_rate": problem.learning_rate, "batch_size": None},
        }
    )


def grade_answers(problem: ExerciseProblem, answers: Answers) -> list[Mark]:
    validation.require_index(len(answers.answers), len(problem.questions) + 1, ("answers",))
    cell_lists = [*answers.answers, *([] for _ in problem.questions)]
    engine_problem = _convert_problem(problem)
    solution = solve(engine_problem)
    submitted: Sheet = {}
    for index, question in enumerate(problem.questions):
        size = question.rows * question.columns
        cell_lists[index] = cell_lists[index] or [None] * size
        validation.require_length(len(cell_lists[index]), size, ("answers", index))
        key = question.asked, question.layer
        submitted[key] = np.array(cell_lists[index], dtype=float).reshape(solution[key].shape)
    grades = grade_sheet(
        engine_problem, submitted, Precision(problem.decimal_places, is_decimal_only=True)
    )
    return [
        Mark(
            verdict=grade.verdict,
            mistake=grade.mistakes[0].name if grade.mistakes else None,
            given=cells,
            solution=_flatten(solution[grade.key]),
        )
        for grade, cells in zip(grades, cell_lists, strict=False)
    ]


@ignore_float_errors
def is_gradable(problem: ExerciseProblem) -> bool:
    """False if a result is too large to enter, or if a rounds to 0 or 1 inside a logarithm."""
    solution = solve(_convert_problem(problem))
    a = round(solution["a", len(problem.weights)].item(), problem.decimal_places)
    is_saturated = problem.loss == "cross_entropy" and a == 1 - problem.y[0]
    return not is_saturated and all(np.abs(values).max() < 1e6 for values in solution.values())


def generate_worksheets(kind: str, count: int, seed: int) -> list[Worksheet]:
    problems = [generate_problem(kind, 1000 * seed + index) for index in range(count)]
    return [Worksheet(problem=problem, solution=_list_solutions(problem)) for problem in problems]


def _list_solutions(problem: ExerciseProblem) -> list[list[float]]:
    solution = solve(_convert_problem(problem))
    return [_flatten(solution[question.asked, question.layer]) for question in problem.questions]


def _flatten(values: Array) -> list[float]:
    flat_values: list[float] = (values.ravel() + 0.0).tolist()  # Adding 0 turns −0 into 0.
    return flat_values


def _convert_problem(problem: ExerciseProblem) -> Problem:
    spec = build_network_spec(problem)
    layers = tuple(Layer(**dict(layer)) for layer in spec.layers or ())
    network = Network(len(problem.x), layers, problem.loss)
    parameters = validation.parse_parameters(spec.weights or [], network)
    run = Run.create(network, TrainingConfig(learning_rate=problem.learning_rate), 0, parameters)
    return Problem(run, np.array([problem.x]), np.array([problem.y]), is_full_step=True)
