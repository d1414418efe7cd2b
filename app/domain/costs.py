"""Estimates of the CPU time of each kind of job, in seconds, for one core of a laptop.

They size training slices and choose a job's worker pool. No result depends on them, except how
many samples or parameters a time-limited view covers.
"""

import sys

from engine.data.dataset import Dataset
from engine.training.run import Run

IS_BROWSER = sys.platform == "emscripten"

DEFAULT_JOB_SECONDS = 0.01

# With the round trip to a worker, one frame at 60 Hz. In a browser, a frame waits for two slices.
SLICE_SECONDS = 0.006 if IS_BROWSER else 0.013
LONG_SLICE_SECONDS = 0.04  # Fewer round trips, for a network that no page shows.
MAX_SLICE_SECONDS = 0.3 if IS_BROWSER else 1.5
MIN_WORK_PER_OVERHEAD = 10
MAX_CORRECTION_FACTOR = 4

SECONDS_PER_LAYER = 4e-6
SECONDS_PER_MULTIPLY_ADD = 1e-9 if IS_BROWSER else 5e-11  # A browser has no BLAS.
SECONDS_PER_ACTIVATION = 3e-9
SECONDS_PER_UPDATED_BYTE = 1e-10
SECONDS_PER_SENT_BYTE = 2e-9
SECONDS_PER_COPIED_PARAMETER = 4e-9
SECONDS_PER_DECODED_BYTE = 2e-8
SECONDS_PER_TEXT_ITEM = 1e-7  # To parse a byte of text, or to format a number.
SECONDS_PER_WORKSHEET = 0.003
SECONDS_PER_REPORTED_RUN = 2e-4
PASSES_PER_STEP = 2.5
# Training uses the static graph, and the other jobs call NumPy for each operation.
GRAPH_SECONDS_PER_LAYER = 1e-7
GRAPH_SECONDS_PER_ACTIVATION = 2e-9
SHUFFLE_BASE_SECONDS = 5e-6
GRAPH_SECONDS_PER_PLANE_PARAMETER = 2e-9  # To compute θ from a point of a plane.
RACER_STEP_SECONDS = 1e-4 if IS_BROWSER else 3e-5
# A landscape's path replays this many steps, unless their time is outside these bounds.
PATH_STEP_COUNT, MIN_PATH_SECONDS, MAX_PATH_SECONDS = 2_000, 0.025, 0.3
DIAGNOSIS_PASS_COUNT, DIAGNOSIS_SAMPLE_COUNT = 3, 256

# The part of each job's time that does not depend on the size of its input.
THUMBNAIL_BASE_SECONDS = 1e-4
SLICE_BASE_SECONDS = 1.5e-4
PREVIEW_SECONDS = 2e-4
FRAME_BASE_SECONDS = 4e-4
DIAGNOSIS_BASE_SECONDS = 5e-4
POINTS_SECONDS = 0.001
TRACE_SECONDS = 0.001
EDIT_BASE_SECONDS = 0.001
JSON_BASE_SECONDS = 0.002
SWEEP_BASE_SECONDS = 0.002
EXPORT_BASE_SECONDS = 0.005
PATH_BASE_SECONDS = 0.02
UPLOAD_BASE_SECONDS = 0.05


class CostModel:
    """The estimate for training, multiplied by a `scale` fitted to one network's measured slices.

    Unlike a measured rate alone, it responds at once to a change of settings.
    """

    def __init__(self) -> None:
        self.scale = 1.0

    def estimate_seconds(self, run: Run, data: Dataset, step_count: int) -> float:
        step_seconds = step_count * _estimate_step_seconds(run, data)
        return self.scale * (_estimate_slice_base_seconds(run, data) + step_seconds)

    def choose_step_count(
        self, run: Run, data: Dataset, target_seconds: float = SLICE_SECONDS
    ) -> int:
        """Steps for a slice of `target_seconds`, or more if its overhead would dominate."""
        round_trip_seconds = 2 * SECONDS_PER_SENT_BYTE * run.nbytes
        overhead_seconds = _estimate_slice_base_seconds(run, data) + round_trip_seconds
        work_factor = MIN_WORK_PER_OVERHEAD * min(1, target_seconds / SLICE_SECONDS) ** 0.5
        seconds = min(max(target_seconds, work_factor * overhead_seconds), MAX_SLICE_SECONDS)
        return max(1, int(seconds / (self.scale * _estimate_step_seconds(run, data))))

    def record_slice(self, run: Run, data: Dataset, step_count: int, seconds: float) -> None:
        ratio = seconds / self.estimate_seconds(run, data, step_count)
        self.scale *= min(max(ratio, 1 / MAX_CORRECTION_FACTOR), MAX_CORRECTION_FACTOR) ** 0.5


def estimate_pass_seconds(run: Run, sample_count: int) -> float:
    """One forward pass."""
    network = run.network
    sample_seconds = SECONDS_PER_MULTIPLY_ADD * network.parameter_count
    sample_seconds += SECONDS_PER_ACTIVATION * sum(network.widths)
    return SECONDS_PER_LAYER * len(network.layers) + sample_count * sample_seconds


def estimate_epoch_seconds(run: Run, data: Dataset) -> float:
    step_count = run.training.get_steps_per_epoch(data.train_count)
    return CostModel().estimate_seconds(run, data, step_count)


def estimate_central_difference_seconds(run: Run, sample_count: int) -> float:
    """For one parameter."""
    copy_seconds = SECONDS_PER_COPIED_PARAMETER * len(run.parameters)
    return 2 * estimate_pass_seconds(run, sample_count) + copy_seconds


def estimate_edit_seconds(run: Run, data: Dataset) -> float:
    return EDIT_BASE_SECONDS + estimate_pass_seconds(run, len(data))


def estimate_diagnosis_seconds(run: Run) -> float:
    pass_seconds = estimate_pass_seconds(run, DIAGNOSIS_SAMPLE_COUNT)
    return DIAGNOSIS_BASE_SECONDS + DIAGNOSIS_PASS_COUNT * pass_seconds


def estimate_frame_seconds(run: Run, point_count: int) -> float:
    transfer_seconds = SECONDS_PER_SENT_BYTE * run.nbytes
    return FRAME_BASE_SECONDS + estimate_pass_seconds(run, point_count) + transfer_seconds


def estimate_thumbnail_seconds(run: Run, point_count: int) -> float:
    return THUMBNAIL_BASE_SECONDS + estimate_pass_seconds(run, point_count)


def estimate_sweep_start_seconds(run: Run, data: Dataset, run_count: int) -> float:
    """Each run needs its metrics and its layer statistics."""
    return SWEEP_BASE_SECONDS + 2 * run_count * estimate_pass_seconds(run, len(data))


def estimate_json_seconds(item_count: int) -> float:
    """To parse `item_count` bytes, or to format `item_count` numbers."""
    return JSON_BASE_SECONDS + SECONDS_PER_TEXT_ITEM * item_count


def estimate_export_seconds(run: Run, data: Dataset) -> float:
    return EXPORT_BASE_SECONDS + SECONDS_PER_TEXT_ITEM * (run.nbytes + data.raw.size)


def estimate_upload_seconds(file: bytes) -> float:
    return UPLOAD_BASE_SECONDS + SECONDS_PER_TEXT_ITEM * len(file)


def estimate_preprocessing_seconds(table: bytes | None) -> float:
    """To build a data set from an encoded `table`, or from no table."""
    return DEFAULT_JOB_SECONDS + SECONDS_PER_DECODED_BYTE * len(table or b"")


def estimate_risk_seconds(run: Run, sample_count: int) -> float:
    """For one point of a landscape."""
    plane_seconds = GRAPH_SECONDS_PER_PLANE_PARAMETER * len(run.parameters)
    return plane_seconds + _estimate_graph_pass_seconds(run, sample_count)


def estimate_racer_step_seconds(run: Run, sample_count: int) -> float:
    return RACER_STEP_SECONDS + PASSES_PER_STEP * estimate_risk_seconds(run, sample_count)


def estimate_path_seconds(run: Run, data: Dataset, step_count: int) -> float:
    """To sample a run of `step_count` steps."""
    replayed_count = min(step_count, choose_path_step_count(run, data))
    return PATH_BASE_SECONDS + replayed_count * _estimate_step_seconds(run, data)


def choose_path_step_count(run: Run, data: Dataset) -> int:
    """The number of steps that a landscape's path may replay."""
    step_seconds = _estimate_step_seconds(run, data)
    seconds = min(max(PATH_STEP_COUNT * step_seconds, MIN_PATH_SECONDS), MAX_PATH_SECONDS)
    return int(seconds / step_seconds)


def choose_landscape_slice_seconds(run: Run) -> float:
    """Each job receives a plane, which is three parameter vectors."""
    transfer_seconds = 3 * SECONDS_PER_SENT_BYTE * run.parameters.nbytes
    return min(max(LONG_SLICE_SECONDS, MIN_WORK_PER_OVERHEAD * transfer_seconds), MAX_SLICE_SECONDS)


def _estimate_graph_pass_seconds(run: Run, sample_count: int) -> float:
    network = run.network
    sample_seconds = SECONDS_PER_MULTIPLY_ADD * network.parameter_count
    sample_seconds += GRAPH_SECONDS_PER_ACTIVATION * sum(network.widths)
    return GRAPH_SECONDS_PER_LAYER * len(network.layers) + sample_count * sample_seconds


def _estimate_slice_base_seconds(run: Run, data: Dataset) -> float:
    return SLICE_BASE_SECONDS + _estimate_graph_pass_seconds(run, len(data))


def _estimate_step_seconds(run: Run, data: Dataset) -> float:
    """Includes the step's share of the shuffle and the metrics, which occur once an epoch."""
    batch_size = run.training.get_batch_size(data.train_count)
    epoch_seconds = SHUFFLE_BASE_SECONDS + _estimate_graph_pass_seconds(run, len(data))
    return (
        PASSES_PER_STEP * _estimate_graph_pass_seconds(run, batch_size)
        + SECONDS_PER_UPDATED_BYTE * run.nbytes
        + epoch_seconds * batch_size / data.train_count
    )
