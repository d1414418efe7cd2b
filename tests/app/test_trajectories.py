"""Training through REST follows PyTorch's recorded runs."""

import pytest

from tests.support.trajectories import CASES, PROBLEM, TOLERANCE, flatten_weights


@pytest.mark.parametrize("case", CASES.values(), ids=CASES)
def test_training_and_replay_match_pytorch(api, case):
    network = api.create(**PROBLEM, layers=case["layers"], training=case["training"])
    last_point = case["expected"][-1]
    network.step(steps=last_point["step"])
    for point in case["expected"]:
        parameters = flatten_weights(network.get_weights(step=point["step"]))
        assert parameters == pytest.approx(point["parameters"], rel=0, abs=TOLERANCE)
    learning_rate = network.get("/history")["points"][-1]["learning_rate"]
    assert learning_rate == pytest.approx(last_point["learning_rate"], rel=1e-12, abs=1e-17)
