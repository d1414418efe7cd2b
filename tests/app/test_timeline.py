"""The size of a timeline is bounded, for any number of steps and edits."""

from dataclasses import replace
from itertools import pairwise
from operator import attrgetter

import numpy as np

from app.domain import curve
from app.domain.codec import encode
from app.domain.costs import CostModel
from app.domain.edits import Edit
from app.domain.timeline import Timeline
from app.jobs import slices
from app.jobs.building import build_initial_state
from app.schemas.networks import NetworkSpec
from engine.analysis.layer_statistics import get_next_measurement_epoch
from engine.training.advance import replay
from tests.support.runs import is_bit_identical

LARGEST_PLAYGROUND_NETWORK = NetworkSpec(
    layers=[{"units": 8}] * 6 + [{"units": 1, "activation": "sigmoid"}],
    training={"optimizer": "adam", "learning_rate": 0.001},
)


def replace_learning_rate(run, rate):
    return replace(run, training=replace(run.training, learning_rate=rate))


def test_hundred_million_steps_and_thousand_edits_fit_in_3_mb():
    context, initial_statistics, *_ = build_initial_state(LARGEST_PLAYGROUND_NETWORK)
    run, timeline, measured_epoch = (
        context.run,
        Timeline.create(context.run, context.metrics, initial_statistics),
        0,
    )
    for slice_number in range(1, 4001):
        run = replace(run, step=25_000 * slice_number, epoch=1000 * slice_number)
        statistics = {}
        while get_next_measurement_epoch(measured_epoch) <= run.epoch:
            measured_epoch = get_next_measurement_epoch(measured_epoch)
            statistics[25 * measured_epoch] = initial_statistics
        rows = curve.create_rows(np.array([[run.step, run.epoch, *context.metrics]], float), False)
        timeline = timeline.with_training(run, rows, statistics)
        if slice_number == 40:
            assert max(b.step - a.step for a, b in pairwise(timeline.checkpoints)) == 25_000
        if slice_number > 3000:
            edited = replace_learning_rate(run, 1 / slice_number)
            timeline, run = timeline.with_edit(Edit.from_runs(run, edited), edited), edited
    assert len(encode(list(vars(timeline).values()))) < 3_000_000
    assert len(timeline.curve) <= 2001


def test_edits_over_the_byte_limit_drop_only_steps_up_to_the_next_checkpoint(monkeypatch):
    monkeypatch.setattr("app.domain.timeline.EDIT_BYTES", 100_000)
    context, initial_statistics, *_ = build_initial_state(LARGEST_PLAYGROUND_NETWORK)
    run, timeline = context.run, Timeline.create(context.run, context.metrics, initial_statistics)
    runs = {0: run}
    for _ in range(80):
        for _ in range(2):
            run = replay(run, context.data, 15)
            runs[run.step] = run
        timeline = timeline.with_training(run, np.empty((0, len(curve.BASE_COLUMNS))), {})
        edited = runs[run.step] = replace(run, parameters=run.parameters * np.float64(0.99))
        timeline, run = timeline.with_edit(Edit.from_runs(run, edited), edited), edited

    assert sum(edit.nbytes for edit in timeline.edits) <= 100_000
    reachable = [step for step in runs if timeline.find_replayable_step(step) == step]
    assert reachable[:2] == [0, 15]
    assert set(range(run.step - 300, run.step, 15)) < set(reachable) < set(runs)
    for step in reachable:
        replayed = max(
            (checkpoint for checkpoint in timeline.checkpoints if checkpoint.step <= step),
            key=attrgetter("step"),
        )
        state = None
        while state is None:
            edits = timeline.get_edits_between(replayed.step, step)
            replayed, state = slices.replay_slice(replayed, context.data, edits, step, CostModel())
        assert is_bit_identical(replayed, runs[step]), step
