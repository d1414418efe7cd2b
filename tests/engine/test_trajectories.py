"""Training on each executor follows PyTorch's recorded runs."""

from dataclasses import replace

import numpy as np
import pytest

from engine.data.dataset import create_dataset
from engine.hyperparameters import SCHEDULE_FIELDS, Schedule
from engine.training.loop import run_steps
from engine.training.optimizers import OPTIMIZERS
from tests.support.executors import EXECUTORS
from tests.support.runs import create_run
from tests.support.trajectories import CASES, PROBLEM, TOLERANCE, flatten_weights

DATA = create_dataset(*(np.array(PROBLEM["data"][name]) for name in ("x", "y")))


@pytest.mark.parametrize("executor", EXECUTORS.values(), ids=EXECUTORS)
@pytest.mark.parametrize("case", CASES.values(), ids=CASES)
def test_parameters_match_pytorch(case, executor):
    training = dict(case["training"])
    if "schedule" in training:
        training["schedule"] = Schedule(**training["schedule"])
    layers = [(layer["units"], layer["activation"]) for layer in case["layers"]]
    run = create_run(DATA, *layers, loss=PROBLEM["loss"], seed=PROBLEM["seed"], **training)
    run = replace(run, parameters=flatten_weights(PROBLEM["weights"]))
    for point in case["expected"]:
        run = run_steps(run, DATA, point["step"] - run.step, executor).run
        assert run.parameters == pytest.approx(point["parameters"], rel=0, abs=TOLERANCE)


def test_every_optimizer_and_schedule_has_a_trajectory():
    settings = [case["training"] for case in CASES.values()]
    assert {training["optimizer"] for training in settings} == set(OPTIMIZERS)
    kinds = {training["schedule"]["kind"] for training in settings if "schedule" in training}
    assert kinds == set(SCHEDULE_FIELDS)
