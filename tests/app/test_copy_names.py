"""Forks and opened runs have names of their own, and a state is shared once."""

from app import limits
from tests.support.api import Network
from tests.support.sweeps import open_run, run_sweep


def test_each_fork_has_a_new_number(api):
    network = api.create(name="Moons")
    first, second = network.post("/fork"), network.post("/fork")
    third = Network(api, first["id"]).post("/fork")
    number = int(first["name"].rpartition("#")[2])
    assert [fork["name"] for fork in (first, second, third)] == [
        f"Moons · 2-4-2-1 #{number + offset}" for offset in range(3)
    ]


def test_opened_run_is_named_after_its_settings(api):
    vary = {"learning_rate": [0.1, 1], "batch_size": [None]}
    report = run_sweep(api.create(name="Moons", seed=5), vary=vary, seeds=2, epochs=1)
    runs = [open_run(api, report, index) for index in range(4)]
    assert [run.get()["name"] for run in runs] == [
        f"Moons · learning_rate={rate}, batch_size=none, seed={seed}"
        for rate in (0.1, 1)
        for seed in (5, 6)
    ]
    vary = {"schedule": [{"kind": "cosine", "epochs": 9}]}
    report = run_sweep(runs[0], vary=vary, seeds=1, epochs=1)
    assert open_run(api, report, 0).get()["name"] == "Moons · schedule=cosine 9, seed=5"


def test_long_name_is_shortened_before_its_suffix(api):
    network = api.create(name="x" * limits.NAME_LENGTH, seed=5)
    report = run_sweep(network, vary={"width": [3]}, seeds=1, epochs=1)
    name = open_run(api, report, 0).get()["name"]
    assert len(name) == limits.NAME_LENGTH
    assert name.endswith("x · width=3, seed=5")


def test_share_is_reused_until_it_is_withdrawn_or_the_state_differs(api):
    network = api.create(name="Shared once")
    network.step(steps=10)
    share_id = network.post("/share")["id"]
    network.step(steps=10)
    assert network.post("/share", step=10)["id"] == share_id

    ids = {share_id, network.post("/share")["id"]}
    for change in ({"training": {"learning_rate": 0.5}}, {"name": "Renamed"}):
        network.patch(**change)
        ids.add(network.post("/share")["id"])
    latest_id = network.post("/share")["id"]
    api.delete(f"/shares/{latest_id}")
    ids.add(network.post("/share")["id"])
    assert len(ids) == 5


def test_users_do_not_get_each_others_shares(classroom_server, class_code):
    students = [classroom_server.api.join(class_code, name) for name in ("Ada", "Bo")]
    assert len({student.create(seed=1).post("/share")["id"] for student in students}) == 2
