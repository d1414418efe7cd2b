"""The distribution of each layer's values."""

from app.schemas.common import Model, Vector


class Histogram(Model):
    """`edges` has one item more than `counts`, and spans every value."""

    edges: Vector
    counts: list[int]
    mean: float
    variance: float


class LayerHistograms(Model):
    z: Histogram
    a: Histogram
    delta: Histogram
    W: Histogram


class Histograms(Model):
    layers: list[LayerHistograms]
    samples: int
    """The number of training samples measured: all, or evenly spaced ones for a large network."""
