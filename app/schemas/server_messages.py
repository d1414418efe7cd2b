"""The MessagePack messages that the server sends on a socket.

They are typed dictionaries, so mypy checks the code that builds them at no cost at run time.
`scripts/describe_api.py` turns them into the page's TypeScript types.
"""

from typing import Annotated, Any, Literal, NotRequired, TypedDict

from msgpack import ExtType
from pydantic import GetPydanticSchema, WithJsonSchema

from app.schemas.client_messages import StageName
from app.schemas.inspection import Change
from app.schemas.networks import NetworkSummary
from engine.analysis.diagnosis import Fault, ProgressState
from engine.analysis.remedies import RemedyName
from engine.graph.program import OperationDescription


def _describe_decoded_type(value_type: Any) -> GetPydanticSchema:
    return GetPydanticSchema(lambda _, handler: handler(value_type))


def _describe_typed_array(name: str) -> WithJsonSchema:
    return WithJsonSchema({"type": "string", "format": name})


Float64Array = Annotated[
    ExtType, _describe_decoded_type(bytes), _describe_typed_array("Float64Array")
]
Float32Array = Annotated[
    ExtType, _describe_decoded_type(bytes), _describe_typed_array("Float32Array")
]
Uint32Array = Annotated[
    ExtType, _describe_decoded_type(bytes), _describe_typed_array("Uint32Array")
]
Uint8Array = Annotated[bytes, _describe_typed_array("Uint8Array")]
Range = tuple[float, float]
NotificationEvent = Literal["inbox", "paused", "removed"]


class LevelMap(TypedDict):
    """One or more maps of size × size quantised values, row by row from the top left."""

    size: int
    levels: Uint8Array


class OutputMap(LevelMap):
    """`winners` has the predicted class at each node. `line` is the output over a single input."""

    winners: NotRequired[Uint8Array]
    line: NotRequired[Float64Array]


class EnlargedMap(LevelMap):
    layer: int
    unit: int
    value_range: Range


class MatrixPayload(TypedDict):
    """Every `row_stride`-th row and `column_stride`-th column of W, or of ∂R/∂W if it is in view.

    The levels are of sign(v) √(|v| / `magnitude`), from −1 to 1.
    """

    row_stride: int
    column_stride: int
    column_count: int
    magnitude: float
    levels: Uint8Array


class LayerPayload(TypedDict):
    """`weights` and `dW` are row by row. Beside a wide layer, `matrix` replaces them.

    With dropout, `mask` is the sample's m / (1 − p), and `a` is `undropped_a` times it.
    """

    z: Float64Array
    a: Float64Array
    delta: Float64Array
    weights: Float64Array
    biases: Float64Array
    dW: NotRequired[Float64Array]
    db: NotRequired[Float64Array]
    matrix: NotRequired[MatrixPayload]
    mask: NotRequired[Float64Array]
    undropped_a: NotRequired[Float64Array]


class ResponseCurve(TypedDict):
    z: Float64Array
    a: Float64Array


class FocusPayload(TypedDict):
    """One neuron, for the selected sample. `theta` and `gradient` are its row of [b | W]."""

    layer: int
    unit: int
    theta: Float64Array
    gradient: Float64Array
    outgoing: Float64Array | None
    da_dz: float
    dL_da: float | None
    response: ResponseCurve


class UpdatePayload(TypedDict):
    """`coefficients` are the optimiser's constants, by name."""

    sample_count: int
    update_count: int
    learning_rate: float
    penalty: float
    loss_before: float
    loss_after: float
    coefficients: dict[str, float]


class StagePayload(TypedDict):
    """Each matrix is row_count × (1 + column_count): the biases, then the visible part of W."""

    name: StageName
    layer: int
    row: int
    column: int
    row_count: int
    column_count: int
    matrices: dict[str, Float64Array]
    da_dz: Float64Array
    dL_da: Float64Array | None
    loss: float
    update: NotRequired[UpdatePayload]


class HiddenSpacePayload(TypedDict):
    """The arrays hold (x, y) pairs. `lines` is a sequence of grid lines of `node_count` pairs."""

    layer: int
    side: Literal["z", "a"]
    unit_count: int
    explained_variance: float
    positions: Float64Array
    selected_position: Float64Array
    lines: Float64Array
    node_count: int
    x_range: Range
    y_range: Range
    regions: NotRequired[list[Float64Array]]


class ResultsPayload(TypedDict):
    """A confusion matrix with a row for each true class, or else a regression's first samples."""

    split: Literal["train", "test"]
    sample_count: int
    confusion: NotRequired[Uint32Array]
    first_sample: NotRequired[int]
    targets: NotRequired[Float64Array]
    predictions: NotRequired[Float64Array]
    mean_absolute_error: NotRequired[float]


class HighestLossPayload(TypedDict):
    split: Literal["train", "test"]
    samples: Uint32Array
    targets: Float64Array
    predictions: Float64Array
    losses: Float64Array
    images: NotRequired[LevelMap]


class CurvesPayload(TypedDict):
    """Each curve has as many nodes as `output`, evenly spaced over `x_range`.

    `neurons` is for layers 0 to L, with None for a wide layer. `terms` has w · a for those
    `term_units` of layer L − 1 that vary most, in the target's units.
    """

    x_range: Range
    neurons: list[Float32Array | None]
    enlarged: Float32Array | None
    terms: Float32Array
    term_units: Uint32Array
    output: Float32Array


class HistogramPayload(TypedDict):
    """The bins divide ±`extent` evenly."""

    extent: float
    counts: Uint32Array
    variance: float


class HistogramsPayload(TypedDict):
    """Each layer has z, a, delta and W."""

    sample_count: int
    layers: list[dict[str, HistogramPayload]]


class MapsPayload(TypedDict):
    """`neurons` is for layers 0 to L, with None for a wide layer. Image data has no `output`.

    A regression on one input has `curves` in place of maps.
    """

    neurons: list[LevelMap | None]
    output: NotRequired[OutputMap]
    enlarged: NotRequired[EnlargedMap]
    curves: NotRequired[CurvesPayload]


class FramePayload(TypedDict):
    """`sample` is None for a custom sample, and `sample_error` says why one was not used.

    `prediction` is in the target's units. Layer l is at index l − 1 of `layers`. There are either
    `maps`, or flat `parameters` from which the page computes them with the forward graph.
    """

    sample: int | None
    sample_error: str | None
    point: Float64Array
    input: Float64Array
    target: Float64Array
    prediction: Float64Array
    batch: Uint32Array
    layers: list[LayerPayload]
    maps: NotRequired[MapsPayload]
    parameters: NotRequired[Float64Array]
    focus: NotRequired[FocusPayload]
    stage: NotRequired[StagePayload]
    hidden_space: NotRequired[HiddenSpacePayload]
    results: NotRequired[ResultsPayload]
    highest_loss: NotRequired[HighestLossPayload]
    weights: NotRequired[LevelMap]
    histograms: NotRequired[HistogramsPayload]


class ColumnPayload(TypedDict):
    name: str
    categories: tuple[str, ...]
    decimal_mark: str
    unit: str


class PointsPayload(TypedDict):
    """The first `train_count` points are from the training split.

    `axes` has the indices of the plotted raw columns. `columns` is empty unless the data is a
    table of anything but pixels. `true_curve` is the function behind a generated one-input set,
    at evenly spaced nodes over its fixed range.
    """

    positions: Float64Array
    values: Float64Array
    train_count: int
    x_range: Range
    y_range: Range
    value_range: Range
    axes: list[int]
    columns: list[ColumnPayload]
    true_curve: Float32Array | None


class GraphLayerPayload(TypedDict):
    """A layer's a is units × chunk_size at `offset`. With no range, a map is scaled to ±max |a|."""

    offset: int
    is_mapped: bool
    value_range: Range | None


class ForwardGraphPayload(TypedDict):
    """The memory starts with `constants`. The operations read the flat parameters, and points as
    2 × chunk_size, whose rows are raw columns 0 and 1. They write the a of layers 0 to L.
    """

    operations: list[OperationDescription]
    constants: Float64Array
    memory_size: int
    chunk_size: int
    parameters_offset: int
    points_offset: int
    layers: list[GraphLayerPayload]


class Animation(TypedDict):
    """The states that a playing network passed through, to show `interval_seconds` apart.

    Each row of `keyframes` is a step, an epoch, the train and test loss, the train and test
    accuracy, the penalty, and the validation loss and accuracy, with NaN for none. A small network
    has `parameters` for each.
    """

    interval_seconds: float
    keyframes: Float64Array
    parameters: NotRequired[Float32Array]


class RemedyPayload(TypedDict):
    """`changes` is a body for PATCH /networks/{id}."""

    name: RemedyName
    changes: dict[str, Any]


class DiagnosticPayload(TypedDict):
    fault: Fault
    since_step: int
    layer: int | None
    amount: float
    remedy: RemedyPayload


class DiagnosisPayload(TypedDict):
    """`deltas` has the size of δ in each layer, at each of `steps`."""

    diagnostics: list[DiagnosticPayload]
    progress: ProgressState
    steps: Float64Array
    deltas: list[Float64Array]


class CurveUpdate(TypedDict):
    """The page keeps its first `kept_row_count` rows, and appends `rows`."""

    kept_row_count: int
    rows: Float64Array


class TimelineUpdate(TypedDict):
    """Only the parts that have changed since the last message."""

    curve: NotRequired[CurveUpdate]
    changes: NotRequired[list[Change]]


class NetworkUpdate(TypedDict):
    network: NetworkSummary
    timeline: TimelineUpdate


class FrameMessage(NetworkUpdate):
    """`points`, `forward_graph` and `diagnosis` are sent only when they change.

    `animation` leads up to this frame. `student` is the owner's name,
    when the teacher views a student's network.
    """

    type: Literal["frame"]
    payload: Annotated[ExtType, _describe_decoded_type(FramePayload)]
    points: NotRequired[PointsPayload]
    forward_graph: NotRequired[ForwardGraphPayload]
    animation: NotRequired[Animation]
    diagnosis: NotRequired[DiagnosisPayload]
    comparison: NotRequired[NetworkUpdate]
    student: NotRequired[str]


class ProgressMessage(TypedDict):
    """A playing network between two frames."""

    type: Literal["progress"]
    animation: Animation
    timeline: TimelineUpdate


class NotificationMessage(TypedDict):
    type: Literal["notification"]
    event: NotificationEvent


class ReplayMessage(TypedDict):
    type: Literal["replay"]
    id: str
    fraction: float


class NotFoundMessage(TypedDict):
    type: Literal["not_found"]
    id: str


ServerMessage = (
    FrameMessage | ProgressMessage | NotificationMessage | ReplayMessage | NotFoundMessage
)
