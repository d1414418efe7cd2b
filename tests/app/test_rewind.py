import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support.api import Network, parse_success
from tests.support.history import EDITS, read_state, run_script

SCRIPTS = st.lists(
    st.tuples(st.integers(1, 400), st.lists(st.sampled_from(EDITS), max_size=2)),
    min_size=1,
    max_size=5,
)


@settings(max_examples=25)
@given(script=SCRIPTS, fraction=st.floats(0, 1), is_at_edit=st.booleans())
def test_rewinding_to_a_step_equals_training_to_it(api, script, fraction, is_at_edit):
    step = script[0][0] if is_at_edit else round(fraction * sum(steps for steps, _ in script))
    rewound, trained = run_script(api, script), run_script(api, script, last_step=step)
    final_state, expected = read_state(rewound), read_state(trained)
    assert read_state(rewound, step=step) == expected
    assert read_state(rewound) == final_state

    fork = Network(api, rewound.post("/fork", step=step)["id"])
    rewound.post("/rewind", step=step)
    assert read_state(rewound) == read_state(fork) == expected
    # The optimiser state is observable only through further steps.
    for network in (rewound, fork, trained):
        network.step(steps=20)
    assert read_state(rewound) == read_state(fork) == read_state(trained)


@pytest.mark.parametrize("path", ["/rewind", "/fork", "/share"])
def test_step_out_of_range_is_rejected(api, path):
    network = api.create()
    network.step(steps=30)
    for response in (
        api.post(network.path + path, json={"step": 31}),
        api.get(f"{network.path}/deltas?step=31"),
    ):
        assert response.status_code == 422
        (error,) = response.json()["detail"]
        assert error["loc"][1] == "step"
        assert "steps 0 to 30" in error["msg"]


def list_forks(api, network):
    items = api.get("/networks").json()
    return [item for item in items if (item["forked_from"] or {}).get("id") == network.id]


@pytest.mark.parametrize("overwrite", [Network.step, lambda network: network.patch(loss="squared")])
def test_later_steps_are_preserved_as_a_fork_when_overwritten(api, overwrite):
    network = api.create()
    network.step(steps=500)
    final_state = read_state(network)
    assert network.post("/rewind", step=100)["last_step"] == 500
    network.post("/rewind", step=500)
    assert read_state(network) == final_state

    network.post("/rewind", step=100)
    network.patch(name="only a name")
    assert list_forks(api, network) == []
    assert overwrite(network)["last_step"] <= 101
    (fork_item,) = list_forks(api, network)
    assert read_state(Network(api, fork_item["id"])) == final_state


def test_undo_preserves_the_trained_run(api):
    network = api.create()
    network.patch(seed=1)
    network.step(steps=50)
    trained_state = read_state(network)
    assert network.post("/undo")["seed"] == 0
    (fork_item,) = list_forks(api, network)
    assert read_state(Network(api, fork_item["id"])) == trained_state


def test_share_is_immutable(api):
    network = api.create(training={"optimizer": "adam"})
    network.step(steps=200)
    expected = read_state(network, step=120)
    path = f"/shares/{network.post('/share', step=120)['id']}"
    Network(api, parse_success(api.post(f"{path}/copy"))["id"]).step(steps=50)
    api.delete(network.path)

    assert api.post(path.replace("shares", "networks") + "/step").status_code == 404
    assert api.get(f"{path}/weights").json()["weights"] == expected[1]
    assert read_state(Network(api, parse_success(api.post(f"{path}/copy"))["id"])) == expected
    assert api.delete(path).status_code == 204
    assert api.get(path).status_code == 404


def test_network_id_is_not_a_share_id(api):
    assert api.get(f"/shares/{api.create().id}").status_code == 404
