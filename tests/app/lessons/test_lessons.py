"""Completes every lesson through its goals."""

import csv
import io
import math
from functools import partial
from urllib.parse import parse_qs, urlsplit

import pytest
import yaml

from app.assets import TEMPLATES
from tests.support.api import Network, parse_success
from tests.support.reference_solver import solve_exercise


def set_layer_weights(layer, W, b):
    def apply(network):
        all_layers = network.get_weights()
        all_layers[layer] = {"W": W, "b": b}
        parse_success(network.api.put(f"{network.path}/weights", json={"weights": all_layers}))

    return apply


def patch_and_train(step_request, **changes):
    def apply(network):
        network.patch(**changes)
        network.step(**step_request)

    return apply


def build_layers(*hidden, output="sigmoid"):
    return [
        *({"units": units, "activation": name} for units, name in hidden),
        {"units": 1, "activation": output},
    ]


def read_trace_value(quantity, layer, unit):
    return lambda network: {
        "answer": network.post("/trace", samples=[0])["layers"][layer][quantity][0][unit]
    }


def read_updated_weight(network):
    network.step(steps=1)
    return {"answer": round(network.get_weights()[0]["W"][0][1], 3)}


def find_best_step(network):
    network.step(steps=1000)
    return {
        "step": min(network.get("/history")["points"], key=lambda point: point["test_loss"])["step"]
    }


def stop_early(network):
    network.patch(training={"early_stopping": {"epochs_without_improvement": 20}})
    network.post("/rewind", step=network.step(epochs=1000)["best_step"])


def average_masked_outputs(network):
    """Each of the 16 masks of four units is equally likely."""
    outputs_by_mask = {}
    while len(outputs_by_mask) < 16:
        hidden, output = network.post("/trace", samples=[0], dropout=True)["layers"]
        outputs_by_mask[tuple(hidden["mask"][0])] = output["a"][0][0]
        network.step(steps=1)
    return {"answer": sum(outputs_by_mask.values()) / 16}


def find_width(widths, select, figure, network):
    body = {"vary": {"width": widths}, "seeds": 8, "epochs": 500, "resample": True}
    cells = network.post("/sweeps?wait=true", **body)["cells"]
    return {"answer": select(cells, key=lambda cell: cell[figure])["settings"]["width"]}


def train_approximation(api):
    network = Network(api, parse_success(api.post("/approximations/network", json={"m": 8}))["id"])
    network.step(epochs=4000)
    return {"approximation": {"network": network.id}}


STEP_TERMS = [{"v": 1, "w": 12, "b": -3}, {"v": -1, "w": 12, "b": -9}]
NESTED_FORMULA = "a=4x(1-x); b=4a(1-a); c=4b(1-b); 4c(1-c)"
# Each solution is the body of an attempt, or a function that acts and may return that body.
SOLUTIONS = {
    "neuron/one-algorithm": patch_and_train({"epochs": 60}),
    "neuron/unit": {"answer": round(1 / (1 + math.exp(-1)), 2)},
    "neuron/and": set_layer_weights(0, [[20, 20]], [-30]),
    "neuron/or": set_layer_weights(0, [[20, 20]], [-10]),
    "neuron/not": set_layer_weights(0, [[-20]], [10]),
    "neuron/activations": lambda network: (
        network.patch(layers=build_layers(output="gaussian")) and None
    ),
    "layers/one-fails": patch_and_train({"epochs": 100}),
    "layers/xnor": set_layer_weights(1, [[20, 20]], [-10]),
    "layers/matrices": read_trace_value("a", 1, 0),
    "layers/shapes": lambda network: network.patch(layers=build_layers((6, "sigmoid"))) and None,
    "features/by-hand": patch_and_train(
        {"epochs": 60}, data={"features": ["x1", "x2", "x1^2", "x2^2"]}
    ),
    "features/collapse": patch_and_train({"epochs": 60}),
    "features/bend": patch_and_train({"epochs": 200}, layers=build_layers((3, "tanh"))),
    "features/last-layer": patch_and_train({"epochs": 60}),
    "approximation/bump": {"approximation": {"terms": STEP_TERMS}},
    "approximation/more-terms": {"approximation": {"m": 50}},
    "approximation/jump": {"approximation": {"m": 100}},
    "approximation/training": train_approximation,
    "loss/squared": set_layer_weights(0, [[1]], [0]),
    "loss/softmax": set_layer_weights(0, [[0], [0], [0]], [2, 5, 0]),
    "loss/entropy": patch_and_train({"epochs": 100}),
    "loss/overfitting": patch_and_train({"epochs": 500, "until_loss": 0.02}),
    "loss/penalty": patch_and_train({"epochs": 300}, training={"l2": 0.01}),
    "descent/rate": patch_and_train({"steps": 10}, training={"learning_rate": 0.5}),
    "descent/diverge": patch_and_train({"steps": 1000}, training={"learning_rate": 3}),
    "descent/batch": patch_and_train({"epochs": 1}, training={"batch_size": 2}),
    "descent/stopping": find_best_step,
    "backpropagation/output": read_trace_value("delta", 1, 0),
    "backpropagation/hidden": read_trace_value("delta", 0, 1),
    "backpropagation/update": read_updated_weight,
    "backpropagation/vanishing": lambda network: (
        network.patch(layers=build_layers(*[(4, "tanh")] * 4)) and None
    ),
    "differentiation/numerical": {"answer": 5},
    "differentiation/symbolic": {"derivatives": {"expression": NESTED_FORMULA, "at": {"x": 0.2}}},
    "differentiation/automatic": {"answer": round(1 + math.cos(2), 3)},
    "differentiation/graphs": {"derivatives": {"expression": "x", "at": {"x": -1}}},
    "differentiation/training-step": {"answer": 14},
    "landscape/bowl": patch_and_train({"steps": 15}),
    "landscape/momentum": patch_and_train({"steps": 90}, training={"optimizer": "momentum"}),
    "landscape/adaptive": patch_and_train(
        {"steps": 100}, training={"optimizer": "adam", "learning_rate": 0.1}
    ),
    "landscape/schedule": patch_and_train(
        {"epochs": 200}, training={"schedule": {"kind": "cosine", "epochs": 200}}
    ),
    "landscape/slice": patch_and_train({"epochs": 60}),
    "generalization/underfitting": patch_and_train(
        {"epochs": 300}, layers=build_layers((3, "tanh"), output="linear")
    ),
    "generalization/more-data": patch_and_train({"epochs": 3000}, data={"samples": 500}),
    "generalization/capacity": partial(
        find_width, [1, 2, 3, 4, 6, 8, 12, 16], min, "validation_loss"
    ),
    "generalization/resampling": partial(find_width, [1, 3, 16], max, "variance"),
    "initialization/symmetry": patch_and_train({"epochs": 100}, init="normal", init_scale=0.5),
    "initialization/too-small": lambda network: network.patch(init_scale=0.18) and None,
    "initialization/too-large": patch_and_train({"epochs": 5}, init="xavier"),
    "initialization/relu": lambda network: network.patch(init="he") and None,
    "regularization/validation": patch_and_train({"epochs": 600}),
    "regularization/early-stopping": stop_early,
    "regularization/mask": average_masked_outputs,
    "regularization/dropout": patch_and_train(
        {"epochs": 600}, layers=[*[{"units": 12, "dropout": 0.2}] * 2, *build_layers()]
    ),
    "regularization/l1": patch_and_train({"epochs": 100}, training={"l1": 0.03}),
}
LESSON_FILES = {
    path.stem[3:]: yaml.safe_load(path.read_bytes())
    for path in sorted((TEMPLATES / "lessons").iterdir())
}


def build_initial_attempt(url):
    """The attempt that a lab page sends before any input."""
    query = {name: value for name, (value,) in parse_qs(urlsplit(url).query).items()}
    if url.startswith("approximation"):
        zero_terms = [{"v": 0, "w": 1, "b": 0}] if query.get("way") == "hand" else None
        return {"approximation": {"m": int(query["m"]), "terms": zero_terms}}
    if url.startswith("gradients"):
        point = dict(pair.split(":") for pair in query["at"].split(","))
        return {"derivatives": {"expression": query["f"], "at": point}}
    return {}


@pytest.mark.parametrize("lesson", LESSON_FILES)
def test_each_goal_is_met_only_by_its_solution(classroom_server, class_code, lesson):
    student = classroom_server.api.join(class_code, "Ada")
    for step in student.get(f"/lessons/{lesson}").json()["steps"]:
        name, path = f"{lesson}/{step['id']}", f"/lessons/{lesson}/steps/{step['id']}"
        assert (step["right"], step["because"]) == (None, None)
        opened_step = parse_success(student.post(f"{path}/open"))
        for empty_attempt in ({}, {"answer": 0}, build_initial_attempt(opened_step["address"])):
            assert not parse_success(student.post(f"{path}/check", json=empty_attempt))["met"], name

        if opened_step["exercise"]:
            exercise = f"/exercises/{opened_step['exercise']}"
            answers = solve_exercise(student.get(exercise).json()["problem"])
            attempt = (
                parse_success(student.post(f"{exercise}/answers", json={"answers": answers})) and {}
            )
        elif callable(attempt := SOLUTIONS[name]):
            attempt = attempt(
                Network(student, opened_step["network"]) if opened_step["network"] else student
            )
        result = parse_success(student.post(f"{path}/check", json=attempt or {}))
        assert result["met"], (name, result)
    (lesson_item,) = (item for item in student.get("/lessons").json() if item["id"] == lesson)
    assert lesson_item["done"] == lesson_item["steps"]


@pytest.mark.parametrize(
    ("step", "step_request"),
    [
        ("features/steps/bend", {"epochs": 1000}),
        ("features/steps/by-hand", {"epochs": 1000}),
        ("loss/steps/penalty", {"epochs": 300}),
        ("descent/steps/rate", {"steps": 10}),
        ("descent/steps/batch", {"epochs": 1}),
        ("descent/steps/stopping", {"steps": 750}),
        ("backpropagation/steps/vanishing", {"epochs": 3000}),
        ("landscape/steps/momentum", {"steps": 100}),
        ("landscape/steps/schedule", {"epochs": 300}),
        ("generalization/steps/underfitting", {"epochs": 1000}),
        ("generalization/steps/more-data", {"epochs": 3000}),
        ("initialization/steps/symmetry", {"epochs": 300}),
        ("initialization/steps/too-large", {"epochs": 5}),
        ("regularization/steps/early-stopping", {"epochs": 20}),
        ("regularization/steps/dropout", {"epochs": 600}),
        ("regularization/steps/l1", {"epochs": 1000}),
    ],
)
@pytest.mark.slow
def test_training_without_changes_does_not_meet_the_goal(api, step, step_request):
    Network(api, parse_success(api.post(f"/lessons/{step}/open"))["network"]).step(**step_request)
    result = parse_success(api.post(f"/lessons/{step}/check"))
    assert not result["met"], result


def test_plot_tolerance_matches_the_goal(api):
    url = parse_success(api.post("/lessons/approximation/steps/bump/open"))["address"]
    assert parse_qs(urlsplit(url).query)["epsilon"] == ["0.1"]


def test_every_step_has_both_languages(api):
    for lesson in LESSON_FILES.values():
        for part in (lesson, *lesson["steps"]):
            assert part["en"].keys() == part["zh"].keys()
            assert any(
                "\u4e00" <= char <= "\u9fff" for char in part["zh"].get("text", part["zh"]["title"])
            )
    english, chinese = (api.get("/lessons", params={"lang": lang}).json() for lang in ("en", "zh"))
    assert (
        [item["id"] for item in english] == [item["id"] for item in chinese] == list(LESSON_FILES)
    )
    assert (english[0]["title"], chinese[0]["title"], len(LESSON_FILES)) == (
        "One neuron",
        "一个神经元",
        12,
    )
    for lesson in LESSON_FILES:
        for lang in ("en", "zh"):
            assert "*" not in api.get(f"/lessons/{lesson}", params={"lang": lang}).text, (
                lesson,
                lang,
            )


def test_reopening_a_step_restores_it_and_keeps_the_first_prediction(classroom_server, class_code):
    student, path = classroom_server.api.join(class_code, "Ada"), "/lessons/neuron/steps/and"
    first = student.post(f"{path}/open").json()["network"]
    for option in (2, 0):
        student.post(f"{path}/prediction", json={"option": option})
    Network(student, first).step()
    Network(student, first).post("/play")
    assert student.post(f"{path}/open").json()["network"] == first
    assert Network(student, first).get()["status"] == "paused"
    trained_weights = Network(student, first).get_weights()
    for _ in range(2):  # The second restart has no progress to preserve.
        restarted_id = student.post(f"{path}/open", json={"afresh": True}).json()["network"]
    (preserved_id,) = {item["id"] for item in student.get("/networks").json()} - {restarted_id}
    assert (
        Network(student, preserved_id).get_weights(),
        Network(student, restarted_id).get()["step"],
    ) == (trained_weights, 0)
    assert student.get("/lessons/neuron").json()["steps"][2]["prediction"] == 2


def test_teacher_report_lists_progress_mistakes_and_marks(classroom_server, class_code):
    for name in ("王小明", "=1+1"):
        student = classroom_server.api.join(class_code, name)
        student.post("/lessons/neuron/steps/unit/check", json={"answer": 0.731})
        exercise = student.post("/exercises", json={"kind": "backward"}).json()
        answers = solve_exercise(
            exercise["problem"], mistake="missing_bias" if name == "王小明" else None
        )
        student.post(f"/exercises/{exercise['id']}/answers", json={"answers": answers})
    progress = classroom_server.api.get(f"/classes/{class_code}/progress").json()
    assert progress["students"][0]["at"] == "One neuron · From dendrites to a formula"
    assert [(row["mistake"], row["students"]) for row in progress["mistakes"]] == [
        ("missing_bias", 1)
    ]
    content = classroom_server.api.get(
        f"/classes/{class_code}/marks", params={"lang": "zh"}
    ).content
    header, first, second = csv.reader(io.StringIO(content.decode("utf-8-sig")))
    assert content.startswith(b"\xef\xbb\xbf")
    assert (header[1], first[:2], first[-2]) == ("一个神经元 (6)", ["王小明", "1"], "94")
    assert (second[0], second[-2]) == ("'=1+1", "100")
