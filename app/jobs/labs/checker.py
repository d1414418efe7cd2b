"""Converts a check request to the grader's input, and the grades to a response."""

import math
from contextlib import suppress
from typing import Any

import numpy as np

from app import limits
from app.domain.experiment import RunContext
from app.i18n import format_message
from app.jobs import validation
from app.jobs.inspection import select_masks, select_traced_samples
from app.jobs.labs import conventions
from app.schemas.checker import CheckRequest, CheckResult, Convention, DetectedMistake
from engine.errors import InputError
from engine.grading.grader import Grade, Precision, grade_sheet
from engine.grading.mistakes import MistakeName
from engine.grading.solution import Key, Problem, Sheet, solve
from engine.nn.network import Network


def estimate_check_cost(network: Network, sample_count: int) -> int:
    """Each mistake is tried in each layer, and a pass's cost depends on parameters and units."""
    pass_cost = network.parameter_count + 30 * sum(network.widths)
    return len(network.layers) * (sample_count + 10) * pass_cost


def check_answers(context: RunContext, request: CheckRequest, language: str) -> CheckResult:
    network = context.run.network
    x, y = select_traced_samples(context, request)
    problem = Problem(context.run, x, y, select_masks(context, request, len(x)))
    cost = estimate_check_cost(network, len(problem.x))
    limits.require_at_most(limits.CHECK_COST, cost, (), "check-cost")
    validation.require_length(len(request.layers), len(network.layers), ("layers",))
    answers: Sheet = {
        (name, layer): conventions.parse_answers(values, ("layers", layer - 1, name))
        for name, layer in _list_in_evaluation_order(len(network.layers))
        if (values := getattr(request.layers[layer - 1], name)) is not None
    }
    if not request.require and all(np.isnan(values).all() for values in answers.values()):
        raise InputError(("layers",), "nothing-to-check")
    checker = _Checker(problem, request, answers, language)
    try:
        grades = checker.grade(request.convention, explained_count=1)
    except InputError:
        if not (convention := checker.find_matching_convention()):
            raise
        return CheckResult(correct=False, **checker.describe_convention(convention))
    return checker.build_result(grades)


def _list_in_evaluation_order(layer_count: int) -> list[Key]:
    layers = range(1, layer_count + 1)
    return [
        *((name, layer) for layer in layers for name in ("z", "a")),
        *((name, layer) for layer in reversed(layers) for name in ("delta", "dW", "db")),
    ]


class _Checker:
    """`answers` are as the student wrote them."""

    def __init__(
        self, problem: Problem, request: CheckRequest, answers: Sheet, language: str
    ) -> None:
        self.problem, self.request = problem, request
        self.answers, self.language = answers, language
        self.solution = solve(problem)

    def grade(self, convention: Convention, explained_count: int) -> list[Grade]:
        submitted, min_scale = {}, 1.0
        for (name, layer), values in self.answers.items():
            conversion = conventions.get_conversion(convention, name, len(self.problem.x))
            shape, field = self.solution[name, layer].shape, ("layers", layer - 1, name)
            submitted[name, layer] = conventions.convert_answers(values, shape, conversion, field)
            min_scale = min(min_scale, conversion.scale)
        digits = self.request.digits
        if digits:  # Dividing by a scale below 1 magnifies the rounding errors.
            digits = max(1, digits + math.floor(math.log10(min_scale)))
        return grade_sheet(self.problem, submitted, Precision(digits), explained_count)

    def find_matching_convention(self) -> Convention | None:
        for convention in conventions.list_other_conventions(self.request.convention):
            with suppress(InputError):
                if all(
                    grade.verdict != "wrong" for grade in self.grade(convention, explained_count=0)
                ):
                    return convention
        return None

    def describe_convention(self, convention: Convention) -> dict[str, Any]:
        changes = ", ".join(
            f'{name}="{value}"'
            for name, value in convention
            if value != getattr(self.request.convention, name)
        )
        message = format_message("check-convention", self.language, changes=changes)
        return {"convention": convention, "message": message}

    def build_result(self, grades: list[Grade]) -> CheckResult:
        verdicts = self._collect_verdicts(grades)
        fields: dict[str, Any] = {
            "verdicts": [
                {"quantity": name, "layer": layer, "verdict": verdict}
                for (name, layer), verdict in verdicts.items()
            ]
        }
        if wrong_grade := next((grade for grade in grades if grade.verdict == "wrong"), None):
            fields |= self._describe_wrong_grade(wrong_grade)
            if convention := self.find_matching_convention():
                fields |= self.describe_convention(convention)
            return CheckResult(correct=False, **fields)
        for (name, layer), verdict in verdicts.items():
            if verdict == "missing":
                message = format_message("check-missing", self.language, quantity=name, layer=layer)
                fields |= {"quantity": name, "layer": layer, "message": message}
                return CheckResult(correct=False, **fields)
        return CheckResult(correct=True, **fields)

    def _collect_verdicts(self, grades: list[Grade]) -> dict[Key, str]:
        graded = {grade.key: grade.verdict for grade in grades if grade.verdict != "blank"}
        verdicts: dict[Key, str] = {}
        for key in _list_in_evaluation_order(len(self.request.layers)):
            is_complete = key in graded and not np.isnan(self.answers[key]).any()
            if key[0] in self.request.require and not is_complete and graded.get(key) != "wrong":
                verdicts[key] = "missing"
            elif key in graded:
                verdicts[key] = graded[key]
        return verdicts

    def _describe_wrong_grade(self, grade: Grade) -> dict[str, Any]:
        (name, layer), solution = grade.key, self.solution[grade.key]
        conversion = conventions.get_conversion(self.request.convention, name, len(self.problem.x))
        submitted = conventions.convert_answers(
            self.answers[grade.key], solution.shape, conversion._replace(scale=1), (name,)
        )
        expected, actual = (
            float(solution[grade.cell] * conversion.scale),
            float(submitted[grade.cell]),
        )
        index = list(grade.cell[::-1] if conversion.is_transposed else grade.cell)
        mistakes = self._describe_mistakes(grade)
        values = {"index": str(index), "expected": f"{expected:.6g}", "actual": f"{actual:.6g}"}
        message = format_message(
            "check-wrong-value", self.language, quantity=name, layer=layer, **values
        )
        return {
            "layer": layer,
            "quantity": name,
            "index": index,
            "expected": expected,
            "actual": actual,
            "mistake": mistakes[0].mistake if mistakes else None,
            "mistakes": mistakes,
            "message": " ".join([message, *(mistake.message for mistake in mistakes[:1])]),
        }

    def _describe_mistakes(self, grade: Grade) -> list[DetectedMistake]:
        # A mistake often matches several sets of layers; only the smallest set is certain.
        layers_by_mistake: dict[MistakeName, tuple[int, ...]] = {}
        for mistake in grade.mistakes:
            layers_by_mistake[mistake.name] = min(
                layers_by_mistake.get(mistake.name, mistake.layers), mistake.layers, key=len
            )
        return [
            DetectedMistake(
                mistake=name,
                layers=list(layers),
                message=format_message(f"mistake-{name}", self.language),
            )
            for name, layers in layers_by_mistake.items()
        ]
