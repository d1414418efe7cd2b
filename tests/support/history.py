"""Builds a network with edits in its history, and reads its state at a step."""

EDITS = [
    ("", {"training": {"optimizer": "adam"}}),
    ("", {"training": {"optimizer": "momentum", "learning_rate": 0.03}}),
    ("", {"training": {"batch_size": 7, "l2": 0.01}}),
    ("", {"training": {"batch_size": None}}),
    ("", {"loss": "squared"}),
    ("/weights", {"layer": 2, "unit": 1, "input": 0, "value": 0.25}),
]


def run_script(api, script, last_step=10**9):
    """`script` lists pairs of a step count and the edits to apply after those steps."""
    network, step = api.create(data={"samples": 60}), 0
    for step_count, edits in script:
        if last_step > step:
            network.step(steps=min(step_count, last_step - step))
        step += step_count
        for path, body in edits if step <= last_step else []:
            network.patch(path, **body)
    return network


def read_state(network, **query):
    summary = network.get(**query)
    fields = ("step", "epoch", "train_loss", "test_loss", "penalty", "training", "loss")
    history = network.get("/history", **query)
    return [summary[field] for field in fields], network.get_weights(**query), history
