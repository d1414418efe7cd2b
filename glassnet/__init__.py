"""The Python client of glassnet. Start with `glassnet.connect()`."""

from glassnet.client import Client, connect
from glassnet.errors import (
    GlassnetError,
    InputError,
    ModelError,
    NotFoundError,
    ServerConnectionError,
)
from glassnet.grading import GradeReport
from glassnet.network import Network
from glassnet.recorder import Recorder
from glassnet.results import CheckResult, Histogram, History, LayerTrace, Trace
from glassnet.sweeps import Sweep

__all__ = [
    "CheckResult",
    "Client",
    "GlassnetError",
    "GradeReport",
    "Histogram",
    "History",
    "InputError",
    "LayerTrace",
    "ModelError",
    "Network",
    "NotFoundError",
    "Recorder",
    "ServerConnectionError",
    "Sweep",
    "Trace",
    "connect",
]
