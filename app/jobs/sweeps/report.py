"""Builds a sweep's report. Nothing in it is ranked by the test loss."""

from dataclasses import replace
from itertools import batched
from typing import NamedTuple

import numpy as np

from app.domain import curve
from app.domain.experiment import RunSnapshot
from app.jobs.frames.maps import get_plane
from app.jobs.frames.thumbnail import THUMBNAIL_POINT_COUNT, build_thumbnail
from app.jobs.sweeps.cells import Settings, list_cells
from app.jobs.sweeps.fits import CellFits, FitEvaluator
from app.schemas.data import Source
from app.schemas.sweeps import LossBand, SweepCell, SweepListItem, SweepReport, SweepRun
from engine.analysis.maps import compute_plane
from engine.arrays import Array
from engine.data.dataset import Dataset

BAND_POINT_COUNT = 40


class RunProgress(NamedTuple):
    """`losses` has a row for each epoch from 0."""

    snapshot: RunSnapshot
    data_index: int
    losses: Array
    stopped_early: bool


class SampleRows(NamedTuple):
    raw: Array
    y: Array


class SweepProgress(NamedTuple):
    """Omits the runs' whole data sets, which could overflow a worker's cache."""

    item: SweepListItem
    fraction: float
    source: Source | None
    data: Dataset
    plotted_rows: list[SampleRows]
    runs: list[RunProgress]


def select_plotted_rows(data: Dataset) -> SampleRows:
    row_count = 0 if data.image_side else min(THUMBNAIL_POINT_COUNT, data.train_count)
    return SampleRows(data.raw[:row_count], data.y[:row_count])


def select_losses(rows: Array, data: Dataset) -> Array:
    return rows[:, curve.VALIDATION_LOSS if data.validation_count else curve.TRAIN_LOSS]


def build_report(progress: SweepProgress) -> SweepReport:
    item, fraction, source, data, plotted_rows, runs = progress
    request = item.request
    evaluator = FitEvaluator(source, data) if data.is_curve else None
    runs_by_cell = batched(runs, request.seeds, strict=True)
    cells = [
        _describe_cell(settings, index * request.seeds, cell_runs, data, evaluator)
        for index, (settings, cell_runs) in enumerate(
            zip(list_cells(request), runs_by_cell, strict=True)
        )
    ]
    return SweepReport(
        id=item.id,
        status=item.status,
        progress=fraction,
        epochs=request.epochs,
        cells=cells,
        points=_build_points(
            SampleRows(data.raw[:THUMBNAIL_POINT_COUNT], data.y[:THUMBNAIL_POINT_COUNT]), data
        ),
        training_points=[_build_points(rows, data) for rows in plotted_rows],
        best_run=_find_best_run(cells),
        best_cell=_find_best_cell(cells),
        fit_grid=evaluator.describe_grid() if evaluator else None,
    )


def _build_points(rows: SampleRows, data: Dataset) -> list[list[int]]:
    """Like `build_preview`, but on the axes of `data`, which all thumbnails share."""
    if not len(rows.y):
        return []
    plane, samples = get_plane(data, None), replace(data, raw=rows.raw, y=rows.y)
    x, y = compute_plane(samples, plane.axes).positions.T
    target_range = data.y[:, 0].min(), data.y[:, 0].max()
    columns = (
        np.interp(x, plane.x_range, (0, 100)),
        np.interp(y, plane.y_range, (0, 100)),
        np.interp(rows.y[:, 0], target_range, (0, 100))
        if samples.labels is None
        else samples.labels,
    )
    # Interpolation overflows if a range is subnormal.
    table = np.nan_to_num(np.column_stack(columns), posinf=100, neginf=0)
    points: list[list[int]] = table.round().astype(int).tolist()
    return points


def _find_best_run(cells: list[SweepCell]) -> int | None:
    candidates = [
        (run.validation_loss, run.number)
        for cell in cells
        for run in cell.runs
        if run.validation_loss is not None and not run.diverged
    ]
    return min(candidates)[-1] if candidates else None


def _find_best_cell(cells: list[SweepCell]) -> int | None:
    candidates = [
        (sum(run.diverged for run in cell.runs), cell.validation_loss, index)
        for index, cell in enumerate(cells)
        if cell.validation_loss is not None
    ]
    return min(candidates)[-1] if candidates else None


def _describe_cell(
    settings: Settings,
    first_run_index: int,
    runs: tuple[RunProgress, ...],
    data: Dataset,
    evaluator: FitEvaluator | None,
) -> SweepCell:
    snapshots = [run.snapshot for run in runs]
    fits = evaluator.evaluate_cell(snapshots) if evaluator else CellFits([None] * len(runs))
    metrics = [snapshot.metrics for snapshot in snapshots if not snapshot.diverged]
    return SweepCell(
        settings=settings,
        runs=[
            _describe_run(first_run_index + offset, run, data, fits.fits[offset])
            for offset, run in enumerate(runs)
        ],
        band=_compute_band([run.losses for run in runs]),
        train_loss=_compute_mean([item.train_loss for item in metrics]),
        validation_loss=_compute_mean([item.validation_loss for item in metrics]),
        bias_squared=fits.bias_squared,
        variance=fits.variance,
        mean_fit=fits.mean_fit,
    )


def _describe_run(
    run_index: int, progress: RunProgress, data: Dataset, fit: list[float] | None
) -> SweepRun:
    run, metrics, diverged = progress.snapshot
    return SweepRun(
        number=run_index,
        seed=run.seed,
        data_index=progress.data_index,
        epoch=run.epoch,
        diverged=diverged,
        stopped_early=progress.stopped_early,
        train_loss=metrics.train_loss,
        validation_loss=metrics.validation_loss,
        test_loss=metrics.test_loss,
        train_accuracy=metrics.train_accuracy,
        validation_accuracy=metrics.validation_accuracy,
        test_accuracy=metrics.test_accuracy,
        sketch=None if data.image_side else build_thumbnail(run, data),
        fit=fit,
    )


def _compute_mean(losses: list[float | None]) -> float | None:
    """Divides first, since the sum of finite losses can overflow."""
    terms = [loss / len(losses) for loss in losses if loss is not None]
    return sum(terms) if terms else None


def _compute_band(curves: list[Array]) -> LossBand:
    """The minimum, median and maximum loss at each epoch, over the runs that have reached it."""
    last_epoch = max(map(len, curves)) - 1
    epochs = np.unique(np.linspace(0, last_epoch, BAND_POINT_COUNT).round().astype(int)).tolist()
    sorted_losses = [
        sorted(float(losses[epoch]) for losses in curves if epoch < len(losses)) for epoch in epochs
    ]
    return LossBand(
        epochs=epochs,
        low=[values[0] for values in sorted_losses],
        median=[
            values[len(values) // 2] / 2 + values[~(len(values) // 2)] / 2
            for values in sorted_losses
        ],
        high=[values[-1] for values in sorted_losses],
    )
