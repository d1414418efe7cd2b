"""A small decision map or fitted curve, for the dashboard and for sweeps."""

from base64 import b64encode

import numpy as np

from app.jobs.frames import maps
from app.schemas.thumbnails import Thumbnail
from engine.arrays import ignore_float_errors
from engine.data.dataset import Dataset
from engine.training.run import Run
from engine.training.trace import predict

THUMBNAIL_SIZE, THUMBNAIL_POINT_COUNT = 25, 60
CURVE_NODE_COUNT = 41


@ignore_float_errors
def build_thumbnail(run: Run, data: Dataset) -> Thumbnail:
    if data.is_curve:
        return _build_curve_thumbnail(run, data)
    outputs = data.to_target_units(predict(run, maps.get_grid_inputs(data, THUMBNAIL_SIZE, None)))
    output = maps.build_output_map(outputs, data, THUMBNAIL_SIZE)
    predicted_classes = output.get("winners")
    return Thumbnail(
        size=THUMBNAIL_SIZE,
        levels=b64encode(output["levels"]).decode(),
        winners=b64encode(predicted_classes).decode() if predicted_classes else None,
        data=data.key[:8],
    )


def _build_curve_thumbnail(run: Run, data: Dataset) -> Thumbnail:
    plane = maps.get_plane(data, None)
    x = data.encode_inputs(np.linspace(*plane.x_range, CURVE_NODE_COUNT)[:, None])
    y, (low, high) = data.to_target_units(predict(run, x))[:, 0].astype(float), plane.y_range
    # Clipped well outside the thumbnail, so that a curve leaves it at the right slope.
    heights = np.nan_to_num(100 * (y - low) / (high - low)).clip(-500, 600)
    return Thumbnail(
        size=CURVE_NODE_COUNT,
        levels="",
        winners=None,
        curve=heights.round(1).tolist(),
        data=data.key[:8],
    )
