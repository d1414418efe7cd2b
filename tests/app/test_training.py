from tests.support.api import Network
from tests.support.in_process import InProcessServer
from tests.support.polling import wait_until

LINEAR = {"layers": [{"units": 1, "activation": "linear"}], "loss": "squared"}


def test_many_step_requests_are_bit_identical_to_one(api):
    whole, sliced = (api.create(training={"optimizer": "adam", "batch_size": 7}) for _ in "ab")
    whole.step(steps=5000)
    for steps in (1, 35, 1, 4000, 963):
        sliced.step(steps=steps)
    assert sliced.get_weights() == whole.get_weights()
    assert sliced.get("/history") == whole.get("/history")


def test_epoch_count_includes_the_partial_epoch(api):
    network = api.create()
    assert network.step(steps=3)["epoch"] == 0
    summary = network.step(epochs=2)
    assert (summary["step"], summary["epoch"], summary["stopped_by"]) == (50, 2, "count")


def test_until_loss_stops_at_the_first_epoch_below_it(api):
    network = api.create()
    summary = network.step(epochs=1000, until_loss=0.05)
    *earlier, last = [point["train_loss"] for point in network.get("/history")["points"]]
    assert summary["stopped_by"] == "target"
    assert summary["train_loss"] == last <= 0.05 < min(earlier)


def test_playback_stops_at_the_same_target_as_a_step_request(api):
    played, stepped = api.create(), api.create()
    assert played.post("/play", epochs_per_second=None, until_loss=0.02)["status"] == "playing"
    stepped.step(until_loss=0.02)
    wait_until(lambda: played.get()["paused_by"] == "target")
    assert played.get_weights() == stepped.get_weights()


def test_edit_keeps_playback_running_and_pause_stops_it(api):
    network = api.create()
    network.post("/play", epochs_per_second=None)
    changed = network.patch(training={"learning_rate": 0.03})
    wait_until(lambda: network.get()["step"] > changed["step"])
    paused = network.post("/pause")
    api.create().step(epochs=100)
    assert (changed["status"], paused["status"]) == ("playing", "paused")
    assert network.get() == paused


def test_divergence_reports_its_step_and_cause(api):
    network = api.create(**LINEAR, training={"learning_rate": 10, "batch_size": 1})
    summary = network.step(epochs=100)
    divergence = summary["divergence"]
    assert summary["status"] == summary["stopped_by"] == "diverged"
    assert (divergence["step"], divergence["cause"]) == (summary["step"] + 1, "learning_rate")
    assert "lower the rate" in divergence["message"]
    assert summary["train_loss"] > 1e100
    assert abs(network.post("/trace", samples=[0])["layers"][0]["db"][0]) > 1e50
    assert network.post("/play")["status"] == "diverged"

    assert network.post("/rewind", step=0)["status"] == "paused"
    network.patch(training={"learning_rate": 0.01})
    assert network.step(epochs=5)["train_loss"] < 1


def test_divergence_from_the_penalty_is_identified(api):
    summary = api.create(training={"learning_rate": 0.3, "l2": 10}).step(epochs=100)
    assert summary["divergence"]["cause"] == "penalty"
    assert "1 − αλ = −2" in summary["divergence"]["message"]


def test_idle_network_pauses(tmp_path, monkeypatch):
    monkeypatch.setenv("GLASSNET_IDLE_SECONDS", "0.2")
    with InProcessServer(tmp_path) as server:
        id = server.api.create().post("/play")["id"]
        wait_until(lambda: server.api.get("/networks").json()[0]["status"] == "paused")
        assert Network(server.api, id).get()["paused_by"] == "idle"
