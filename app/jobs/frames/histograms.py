"""The histograms of each layer, for a request or for a frame."""

import numpy as np

from app.domain.experiment import RunContext
from app.jobs.frames.encoding import encode_indices
from app.schemas.histograms import Histograms
from app.schemas.server_messages import HistogramPayload, HistogramsPayload
from engine.analysis.distributions import BIN_COUNT, Histogram, compute_histograms
from engine.data.dataset import Dataset
from engine.training.run import Run

# Each limit is on samples × units, and on the multiply-adds of one pass.
REQUEST_LIMITS, FRAME_LIMITS = (2_000_000, 1_000_000_000), (60_000, 20_000_000)
MIN_SAMPLE_COUNT = 16


def read_histograms(context: RunContext, has_shared_range: bool) -> Histograms:
    run, data = context.run, context.data
    rows = _select_rows(run, data, *REQUEST_LIMITS)
    histograms = compute_histograms(run, data.x[rows], data.y[rows], has_shared_range)
    layers = [{name: _describe(item) for name, item in layer.items()} for layer in histograms]
    return Histograms.model_validate({"layers": layers, "samples": len(data.y[rows])})


def build_histograms_payload(run: Run, data: Dataset, has_shared_range: bool) -> HistogramsPayload:
    rows = _select_rows(run, data, *FRAME_LIMITS)
    histograms = compute_histograms(run, data.x[rows], data.y[rows], has_shared_range)
    return {
        "sample_count": len(data.y[rows]),
        "layers": [{name: _encode(item) for name, item in layer.items()} for layer in histograms],
    }


def _select_rows(run: Run, data: Dataset, max_values: int, max_cost: int) -> slice:
    max_count = min(max_values // sum(run.network.widths), max_cost // len(run.parameters))
    return slice(0, data.train_count, -(-data.train_count // max(MIN_SAMPLE_COUNT, max_count)))


def _describe(histogram: Histogram) -> dict[str, object]:
    extent, counts, mean, variance = histogram
    edges = extent * np.linspace(-1, 1, BIN_COUNT + 1)
    return {"edges": edges.tolist(), "counts": counts.tolist(), "mean": mean, "variance": variance}


def _encode(histogram: Histogram) -> HistogramPayload:
    extent, counts, _, variance = histogram
    return {"extent": extent, "counts": encode_indices(counts), "variance": variance}
