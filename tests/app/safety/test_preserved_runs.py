"""A trained run is lost only by deleting it."""

import pytest

from tests.support.api import Network, parse_success
from tests.support.in_process import InProcessServer
from tests.support.sample_table import upload_table

OUTPUT_LAYER = {"units": 1, "activation": "sigmoid"}
REPLACEMENTS = {
    "reset": lambda network: network.post("/reset"),
    "undo": lambda network: network.post("/undo"),
    "shape": lambda network: network.patch(layers=[{"units": 7}, OUTPUT_LAYER]),
    "data": lambda network: network.patch(data={"dataset": "xor"}),
    "seed": lambda network: network.patch(seed=9),
    "dtype": lambda network: network.patch(dtype="float32"),
    "step after rewind": lambda network: (network.post("/rewind", step=5), network.step()),
    "shape after rewind": lambda network: (
        network.post("/rewind", step=0),
        network.patch(layers=[OUTPUT_LAYER]),
    ),
}


def create_trained_network(api):
    network = api.create(name="Mine")
    network.patch(seed=1)
    network.step(epochs=2)
    return network


@pytest.mark.parametrize("replace", REPLACEMENTS.values(), ids=REPLACEMENTS)
def test_replaced_run_is_preserved_with_its_history(classroom_server, class_code, replace):
    student = classroom_server.api.join(class_code, "Ada")
    network = create_trained_network(student)
    expected = network.get_weights(), network.get_weights(step=17), network.get("/history")
    replace(network)
    network.post("/reset")
    for units in range(1, 13):  # More restarts than the undo depth.
        network.patch(layers=[{"units": units}, OUTPUT_LAYER])

    (preserved_item,) = (item for item in student.get("/networks").json() if item["step"] == 50)
    preserved = Network(student, preserved_item["id"])
    assert (
        preserved.get_weights(),
        preserved.get_weights(step=17),
        preserved.get("/history"),
    ) == expected
    assert preserved_item["name"] == "Mine · 2-4-2-1 #1"


def test_preserved_runs_have_distinct_names_and_undo_adds_no_duplicate(
    classroom_server, class_code
):
    student = classroom_server.api.join(class_code, "Ada")
    network = create_trained_network(student)
    for _ in range(3):
        network.post("/reset"), network.post("/undo")
    network.step(), network.post("/reset")
    names = sorted(item["name"] for item in student.get("/networks").json())
    assert names == ["Mine", "Mine · 2-4-2-1 #1", "Mine · 2-4-2-1 #2"]


def test_change_is_rejected_if_preserving_exceeds_the_quota(tmp_path):
    with InProcessServer.in_classroom_mode(tmp_path, student_networks=1) as server:
        network = create_trained_network(server.api.join(server.api.create_class(), "Ada"))
        before = network.get()
        for name in ("reset", "undo", "shape", "data", "seed"):
            with pytest.raises(AssertionError, match=r"409.*Delete one under My networks"):
                REPLACEMENTS[name](network)
        assert network.get() == before


def test_large_weight_edits_keep_earlier_steps(api):
    network = api.create(layers=[{"units": 100}, {"units": 100}, OUTPUT_LAYER])
    network.step(steps=40)
    expected = network.get_weights(step=20)
    for step in range(1, 5):
        weights = {"weights": network.get_weights(step=step)}
        parse_success(api.put(f"{network.path}/weights", json=weights))
        network.step()
    assert (network.get()["first_step"], network.get_weights(step=20)) == (0, expected)


def test_resplitting_uses_the_rows_stored_with_the_network(api):
    table = upload_table(api)["id"]
    network = api.create(data={"table": table})
    expected = api.create(data={"table": table, "test_fraction": 0.4, "seed": 2}).get("/data")
    api.delete(f"/tables/{table}")
    network.patch(data={"test_fraction": 0.4, "seed": 2})
    for split in ("train", "test"):
        assert network.get("/data")[split]["y"] == expected[split]["y"]
