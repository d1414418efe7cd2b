from itertools import cycle

import numpy as np
import pytest

from app.jobs.lessons.exercises import generate_problem, grade_answers
from app.schemas.exercises import Answers
from engine.grading.exercises import NETWORKS_BY_KIND
from tests.support.api import Network, parse_success
from tests.support.reference_solver import solve_exercise

FORWARD_MISTAKES = ["missing_bias", "missing_activation", "shape_swapped"]
STEP_MISTAKES = [
    *FORWARD_MISTAKES,
    *("forward_transposed", "sign_flipped", "missing_derivative", "wrong_derivative"),
    *("updated_weights", "gradient_transposed", "missing_learning_rate"),
]
MISTAKES = {
    "forward": [*FORWARD_MISTAKES, "half_dropped"],
    "backward": [*STEP_MISTAKES, "half_dropped"],
    "sigmoid": [*STEP_MISTAKES, "derivative_at_a", "extra_derivative"],
}
DECIMAL_PLACES = {"forward": 2, "backward": 2, "sigmoid": 3}


def grade_reference_answers(problem, mistake=None, rounding="every_step"):
    answers = solve_exercise(problem.model_dump(), mistake, problem.decimal_places, rounding)
    return grade_answers(problem, Answers(answers=answers))


@pytest.mark.parametrize("kind", NETWORKS_BY_KIND)
@pytest.mark.parametrize(
    "rounding",
    [
        "every_step",
        pytest.param("every_operation", marks=pytest.mark.slow),
        pytest.param("nowhere", marks=pytest.mark.slow),
    ],
)
@pytest.mark.slow
def test_correct_answers_at_the_stated_precision_get_full_marks(kind, rounding):
    for seed in range(1000):
        problem = generate_problem(kind, seed)
        assert problem.decimal_places == DECIMAL_PLACES[kind]
        assert {mark.verdict for mark in grade_reference_answers(problem, None, rounding)} == {
            "right"
        }, seed


@pytest.mark.parametrize("kind", NETWORKS_BY_KIND)
@pytest.mark.parametrize("problem_count", [36, pytest.param(1000, marks=pytest.mark.slow)])
def test_each_known_mistake_is_identified_and_penalized_once(kind, problem_count):
    detected, misidentified_count = set(), 0
    for seed, mistake in zip(range(problem_count), cycle(MISTAKES[kind])):
        problem = generate_problem(kind, seed)
        marks = grade_reference_answers(problem, mistake)
        error = max(np.abs(np.subtract(mark.given, mark.solution)).max() for mark in marks)
        penalized = [mark.mistake for mark in marks if mark.verdict == "wrong"]
        # A symmetric W hides a transposition, and rounding hides a small enough error.
        if penalized or error > 6 * 10**-problem.decimal_places:
            assert len(penalized) == 1, (seed, mistake)
            assert penalized != [None], (seed, mistake)
            detected.update(penalized)
            misidentified_count += penalized != [mistake]
    assert detected == set(MISTAKES[kind])
    # Rarely, two mistakes give the same numbers.
    assert misidentified_count <= 0.005 * problem_count


@pytest.mark.parametrize("kind", NETWORKS_BY_KIND)
def test_error_of_two_units_in_the_last_place_is_detected(kind):
    for seed in range(5):
        problem = generate_problem(kind, seed)
        answers = solve_exercise(problem.model_dump(), decimal_places=problem.decimal_places)
        answers[2][0] += 2 * 10**-problem.decimal_places
        mark = grade_answers(problem, Answers(answers=answers))[2]
        assert (mark.verdict, mark.mistake) == ("wrong", None)


def test_repeated_mistake_is_identified_at_each_occurrence():
    marks = grade_reference_answers(generate_problem("backward", 0), "missing_learning_rate")[-4:]
    assert [mark.verdict for mark in marks] == ["wrong", "follows", "follows", "follows"]
    assert {mark.mistake for mark in marks} == {"missing_learning_rate"}


def test_all_zero_answers_score_below_60_percent():
    for kind in NETWORKS_BY_KIND:
        problem = generate_problem(kind, 0)
        zeros = [[0] * (question.rows * question.columns) for question in problem.questions]
        is_accepted = [
            question.verdict != "wrong"
            for question in grade_answers(problem, Answers(answers=zeros))
        ]
        assert sum(is_accepted) < 0.6 * len(is_accepted)


def test_solution_is_hidden_until_submission(classroom_server, class_code):
    ada, bo = (
        classroom_server.api.join(class_code, "Ada"),
        classroom_server.api.join(class_code, "Bo"),
    )
    exercise, other_exercise = (
        parse_success(student.post("/exercises", json={"kind": "sigmoid"})) for student in (ada, bo)
    )
    path = f"/exercises/{exercise['id']}"
    assert exercise["problem"] != other_exercise["problem"]
    assert ada.post("/exercises", json={"kind": "sigmoid"}).json() == exercise
    assert "solution" not in ada.get(path).text
    assert ada.post(f"{path}/network").status_code == 409
    assert ada.post(f"{path}/answers", json={"answers": [[1, 2, 3]]}).status_code == 422

    marks = parse_success(ada.post(f"{path}/answers", json={"answers": [[2, 2], [2, 1]]}))["marks"]
    assert [mark["verdict"] for mark in marks[:3]] == ["right", "wrong", "blank"]
    assert marks[1]["message"].startswith("Rows and columns are swapped")
    assert ada.post(f"{path}/answers", json={"answers": []}).status_code == 409
    network = Network(ada, parse_success(ada.post(f"{path}/network"))["id"])
    network.step()
    assert network.get_weights()[0]["b"] == pytest.approx(marks[-1]["solution"])


def test_worksheets_are_distinct_and_include_solutions(api):
    worksheets = api.get("/worksheets", params={"kind": "sigmoid", "count": 5}).json()
    assert len({str(worksheet["problem"]) for worksheet in worksheets}) == 5
    for worksheet in worksheets:
        for solution, expected in zip(
            worksheet["solution"],
            solve_exercise(worksheet["problem"], decimal_places=12),
            strict=True,
        ):
            assert solution == pytest.approx(expected)
