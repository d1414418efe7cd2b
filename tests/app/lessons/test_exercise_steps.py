"""Exercise steps: on the teacher's own network, and at a student's quota."""

import itertools

import numpy as np
import pytest

from app import limits
from app.jobs.lessons.exercise_templates import build_template
from app.jobs.lessons.exercises import generate_problem, grade_answers
from app.jobs.lessons.parsing import parse_lesson
from app.schemas.exercises import Answers
from tests.support.api import parse_success
from tests.support.lessons import build_lesson_source, save_lesson

# Each activation, and its derivative in terms of z.
FUNCTIONS = {
    "relu": (lambda z: np.maximum(z, 0), lambda z: 1.0 * (z > 0)),
    "linear": (lambda z: z, np.ones_like),
    "tanh": (np.tanh, lambda z: 1 / np.cosh(z) ** 2),
    "sigmoid": (lambda z: 1 / (1 + np.exp(-z)), lambda z: 1 / (2 + 2 * np.cosh(z))),
}


def solve_problem(problem):
    """The answers, computed without the engine, and rounded as the sheet allows."""
    layers = [(np.array(layer["W"]), np.array(layer["b"])) for layer in problem["weights"]]
    names, y, rate = problem["activations"], problem["y"][0], problem["learning_rate"]
    values = {("a", 0): np.array(problem["x"])}
    for n, (W, b) in enumerate(layers, 1):
        values["shape", n], values["z", n] = np.array(W.shape), W @ values["a", n - 1] + b
        a = values["a", n] = FUNCTIONS[names[n - 1]][0](values["z", n])
    is_squared = problem["loss"] == "squared"
    values["loss", len(layers)] = (a - y) ** 2 / 2 if is_squared else -np.log(a if y else 1 - a)
    upstream = a - y if is_squared else (a - y) / (a * (1 - a))
    for n, (W, b) in reversed(list(enumerate(layers, 1))):
        delta = upstream * FUNCTIONS[names[n - 1]][1](values["z", n])
        dW, upstream = np.outer(delta, values["a", n - 1]), W.T @ delta
        results = {"delta": delta, "dW": dW, "db": delta}
        results |= {"new_W": W - rate * dW, "new_b": b - rate * delta}
        values |= {(name, n): result for name, result in results.items()}
    return [
        values[question["asked"], question["layer"]]
        .round(problem["decimal_places"])
        .ravel()
        .tolist()
        for question in problem["questions"]
    ]


def build_layers(*pairs):
    return [{"units": units, "activation": name} for units, name in pairs]


@pytest.mark.parametrize(("hidden", "output"), list(itertools.product(FUNCTIONS, FUNCTIONS)))
def test_supported_shapes_are_graded(hidden, output):
    for seed, (inputs, *widths) in enumerate([(1,), (3, 2), (4, 4, 4)]):
        layers = build_layers(*((units, hidden) for units in widths), (1, output))
        source = build_lesson_source(
            exercise="backward", network={"inputs": inputs, "layers": layers}
        )
        parsed = parse_lesson(source.encode())
        assert parsed.issues == []
        problem = generate_problem("backward", seed, build_template(parsed.lesson.steps[0]))
        assert [len(layer.W[0]) for layer in problem.weights] == [inputs, *widths]
        answers = solve_problem(problem.model_dump())
        assert {mark.verdict for mark in grade_answers(problem, Answers(answers=answers))} == {
            "right"
        }
        answers[-1][0] += 0.5
        assert grade_answers(problem, Answers(answers=answers))[-1].verdict == "wrong"


@pytest.mark.parametrize(
    ("network", "expected_text"),
    [
        ({"layers": build_layers((7, "relu"), (1, "linear"))}, "not 7"),
        ({"layers": build_layers((2, "relu"), (2, "linear"))}, "one output"),
        ({"layers": build_layers((2, "gelu"), (1, "linear"))}, "gelu"),
        ({"layers": build_layers(*[(1, "relu")] * 4)}, "3 layers"),
        ({"layers": [{"units": 2, "dropout": 0.5}, {"units": 1}]}, "dropout"),
        ({"inputs": 9}, "not 9"),
        ({"loss": "cross_entropy"}, "linear"),
        ({"training": {"optimizer": "adam"}}, "optimizer"),
        ({"seed": 3}, "seed"),
        ({"data": {"dataset": "moons"}}, "one sample"),
        ({"inputs": 3, "data": {"x": [[1, 2]], "y": [[1]]}}, "3 inputs"),
        ({"data": {"x": [[1, 0.123456]], "y": [[1]]}}, "0.123456"),
        ({"weights": [{"W": [[1, 2]], "b": [0]}]}, "weights"),
        (
            {
                "layers": build_layers((1, "sigmoid")),
                "weights": [{"W": [[50]], "b": [0]}],
                "data": {"x": [[1]], "y": [[0]]},
            },
            "saturate",
        ),
    ],
)
def test_unsupported_network_is_reported_and_not_used(network, expected_text):
    parsed = parse_lesson(build_lesson_source(exercise="backward", network=network).encode())
    (issue,) = parsed.issues
    assert expected_text in issue.localize("", "en").message
    assert build_template(parsed.lesson.steps[0]) is None


def open_exercise(student, step_path, **body):
    opened_step = parse_success(student.post(f"{step_path}/open", json=body))
    return student.get(f"/exercises/{opened_step['exercise']}").json()


def submit_solution(student, exercise):
    body = {"answers": solve_problem(exercise["problem"])}
    return parse_success(student.post(f"/exercises/{exercise['id']}/answers", json=body))


def test_only_the_steps_own_network_meets_its_goal(teacher, student):
    network = {
        "layers": build_layers((1, "tanh")),
        "weights": [{"W": [[0.1, 0.2, 0.3]], "b": [0]}],
        "data": {"x": [[1, 2, -1]], "y": [[1]]},
        "training": {"learning_rate": 0.25},
    }
    fields = {"goal": {"marks": {"min": 1}}, "en": {"title": "A", "task": "B"}}
    save_lesson(teacher, build_lesson_source(exercise="backward", network=network, **fields))
    step_path = "/lessons/mine/steps/step-1"
    submit_solution(student, student.post("/exercises", json={"kind": "backward"}).json())
    assert not student.post(f"{step_path}/check").json()["met"]
    exercise = open_exercise(student, step_path)
    problem = exercise["problem"]
    assert (problem["weights"], problem["x"]) == (network["weights"], [1, 2, -1])
    assert problem["learning_rate"] == 0.25
    assert submit_solution(student, exercise)["score"] == 1
    assert student.post(f"{step_path}/check").json()["met"]
    assert open_exercise(student, step_path)["id"] == exercise["id"]
    assert student.post(f"/exercises/{exercise['id']}/network").status_code == 201


def test_exercise_step_opens_at_the_quota(teacher, student, monkeypatch):
    monkeypatch.setattr(limits, "STUDENT_EXERCISES", 1)
    monkeypatch.setattr(limits, "STUDENT_STEP_EXERCISES", 2)
    save_lesson(teacher, build_lesson_source({"exercise": "forward"}, {"exercise": "backward"}))
    submit_solution(student, student.post("/exercises", json={"kind": "sigmoid"}).json())
    assert student.post("/exercises", json={"kind": "forward"}).status_code == 409
    step_path = "/lessons/mine/steps/step-1"
    for is_repeated in (False, True):
        submit_solution(student, open_exercise(student, step_path, afresh=is_repeated))
    assert student.post(f"{step_path}/open", json={"afresh": True}).status_code == 409
    assert open_exercise(student, "/lessons/mine/steps/step-2")["kind"] == "backward"
