"""The matrices of one stage of the microscope."""

import numpy as np

from app.jobs.frames.encoding import encode_floats
from app.jobs.frames.selected_sample import SelectedSample
from app.schemas.client_messages import StageSelection
from app.schemas.server_messages import StagePayload
from engine.analysis.microscope import (
    Update,
    compute_da_dz,
    compute_next_update,
    compute_update,
)
from engine.arrays import Array
from engine.data.dataset import Dataset
from engine.training.loop import get_next_batch
from engine.training.optimizers import get_coefficients
from engine.training.run import Run
from engine.training.trace import Passes

WINDOW_SIZE = 64
# The number of addends that the page prints of a weighted sum.
PRINTED_TERM_COUNT = 8


def _find_densest_column(inputs: Array) -> int:
    """The first index at which PRINTED_TERM_COUNT consecutive `inputs` have the fewest zeros."""
    counts = np.convolve(inputs.ravel() != 0, np.ones(PRINTED_TERM_COUNT), "valid")
    return int(counts.argmax())


def build_stage(
    run: Run, data: Dataset, passes: Passes, sample: SelectedSample, selection: StageSelection
) -> StagePayload:
    """Vectors are complete. A matrix shaped like Θ is cut to its bias column and a window of W."""
    layer = passes.layers[selection.layer - 1]
    # δ is propagated back through the weights of the next layer.
    offset = selection.name == "delta"
    matrix_index = min(selection.layer - 1 + offset, len(passes.layers) - 1)
    unit_count, input_count = passes.layers[matrix_index].theta[:, 1:].shape
    row = selection.row if selection.row < unit_count else 0
    column = selection.column
    if column is None or column >= input_count:
        # A hidden layer's zeros change at each step, which would move the window.
        is_input_cropped = matrix_index == 0 and input_count > WINDOW_SIZE
        column = _find_densest_column(sample.x) if is_input_cropped else 0
    rows = np.arange(unit_count)[row:][:WINDOW_SIZE]
    columns = np.arange(input_count)[column:][:WINDOW_SIZE]
    window = np.ix_(rows, np.append(0, 1 + columns))

    dL_da = layer.dL_da
    payload: StagePayload = {
        "name": selection.name,
        "layer": selection.layer,
        "row": row,
        "column": column,
        "row_count": len(rows),
        "column_count": len(columns),
        "matrices": {},
        "da_dz": encode_floats(compute_da_dz(layer)),
        "dL_da": None if dL_da is None else encode_floats(dL_da),
        "loss": float(passes.losses[0]),
    }
    vectors = {"theta": run.parameters, "sample_gradient": passes.gradient}
    if selection.name in ("mean", "sample_update", "batch_update"):
        if selection.name == "sample_update":
            masks = [layer.mask for layer in passes.layers]
            update, sample_count = compute_update(run, sample.x, sample.y, masks), 1
        else:
            update, sample_count = compute_next_update(run, data), len(get_next_batch(run, data))
        vectors |= _collect_update_vectors(run, update)
        payload["update"] = {
            "sample_count": sample_count,
            "update_count": update.after.updates,
            "learning_rate": run.learning_rate,
            "penalty": update.penalty,
            "loss_before": update.loss_before,
            "loss_after": update.loss_after,
            "coefficients": get_coefficients(run.training),
        }
    for name, vector in vectors.items():
        theta = run.network.get_thetas(vector)[matrix_index]
        payload["matrices"][name] = encode_floats(theta[window])
    return payload


def _collect_update_vectors(run: Run, update: Update) -> dict[str, Array]:
    return {
        "mean_gradient": update.mean_gradient,
        "penalty_gradient": update.penalty_gradient,
        "risk_gradient": update.risk_gradient,
        "decrement": update.decrement,
        "theta_unshrunk": run.parameters - update.decrement,
        "theta_after": update.after.parameters,
        **{f"optimizer_state_{index}": row for index, row in enumerate(run.optimizer_state)},
    }
