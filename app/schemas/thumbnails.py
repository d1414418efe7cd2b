"""A network's thumbnail, for the dashboard and for sweep reports."""

from app.schemas.common import Model, Vector


class Thumbnail(Model):
    """A small decision map, as base64: one byte for each grid point, row by row."""

    size: int
    levels: str
    winners: str | None
    curve: Vector | None = None
    """For a regression on one input, instead of `levels`: `size` heights, in percent."""
    data: str
    """A prefix of the data set's content hash."""
