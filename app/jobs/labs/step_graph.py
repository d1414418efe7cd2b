"""Traces `compute_step` as training does, and labels the values of its graph."""

from typing import Any, NamedTuple

from app.schemas.calculus import Phase, StepValue
from engine.graph.compiler import remove_dead_nodes
from engine.graph.tracer import Buffer, Graph, Node, Tracer
from engine.nn.network import Network
from engine.nn.propagation import backward, forward
from engine.training.loop import create_step_variables
from engine.training.run import Run
from engine.training.step import compute_step


class _Label(NamedTuple):
    phase: Phase = "update"
    layer: int | None = None
    symbol: str | None = None


class _Operand(NamedTuple):
    value_index: int
    is_transposed: bool = False


def list_step_values(run: Run, batch_size: int) -> list[StepValue]:
    network = run.network
    graph = Graph(network.dtype)
    variables = create_step_variables(graph, network, run.training.optimizer)
    parameters, update_count, alpha, state = variables
    x = graph.create_variable(network.inputs, batch_size)
    y = graph.create_variable(network.widths[-1], batch_size)
    pass_labels = _label_passes(graph, network, parameters, x, y)

    graph.start_function()
    t = update_count + 1
    step = compute_step(network, run.training, parameters, state, t, alpha, x, y)
    results: list[Any] = [step.parameters, t, *step.optimizer_state]
    # The counter is independent of the passes, so it is listed with the update that reads it.
    counter_node, *nodes = graph.functions[-1]
    nodes.insert(len(pass_labels), counter_node)
    labels = dict(zip((node.output.buffer for node in nodes), pass_labels, strict=False))
    state_symbols = [f"s{number}" for number in range(1, len(state) + 1)]
    risk_gradient: Any = step.risk_gradient
    for tracer, symbol in zip(
        results, ["θ′", "t′", *(f"{s}′" for s in state_symbols)], strict=True
    ):
        labels[tracer.buffer] = _Label(symbol=symbol)
    labels[risk_gradient.buffer] = _Label(symbol="g")

    builder = _ValueListBuilder(graph, network, parameters)
    inputs = [x, y, update_count, alpha, *state]
    for tracer, symbol in zip(inputs, ["x", "y", "t", "α", *state_symbols], strict=True):
        builder.add_input(tracer, symbol)
    for node in remove_dead_nodes(nodes, [tracer.buffer for tracer in results]):
        builder.add_node(node, labels.get(node.output.buffer, _Label()))
    return builder.values


def _label_passes(graph: Graph, network: Network, parameters: Any, x: Any, y: Any) -> list[_Label]:
    """A label for each node of the two passes, which are the first nodes of `compute_step`."""
    nodes = graph.functions[graph.start_function()]
    values = forward(network, parameters, x)
    gradients = backward(network, parameters, x, y, values)
    groups: list[tuple[Phase, int, dict[str, Any]]] = []
    for layer, (z, a) in enumerate(values, 1):
        groups.append(("forward", layer, {"z": z, "a": a}))
    for layer, (_, delta, dW, db) in reversed(list(enumerate(gradients, 1))):
        groups.append(("backward", layer, {"δ": delta, "dW": dW, "db": db}))
    node_indices = {node.output.buffer: index for index, node in enumerate(nodes)}
    labels: list[_Label] = []
    for phase, layer, tracers in groups:
        symbols = {node_indices[tracer.buffer]: symbol for symbol, tracer in tracers.items()}
        indices = range(len(labels), max(symbols) + 1)
        labels += [_Label(phase, layer, symbols.get(index)) for index in indices]
    return labels


class _ValueListBuilder:
    """Replaces the buffers that nodes read with the indices of the values that they hold."""

    def __init__(self, graph: Graph, network: Network, parameters: Any) -> None:
        self.values: list[StepValue] = []
        self._operands: dict[Buffer, _Operand] = {}
        self._concatenations: dict[Buffer, StepValue] = {}
        self._parameter_buffer = parameters.buffer
        self._indices_by_offset: dict[int, int] = {}
        self.add_input(parameters, "θ")
        layers: list[Any] = network.unflatten(parameters)
        for layer, views in enumerate(layers, 1):
            for symbol, view in zip(("W", "b"), views, strict=True):
                value = StepValue(primitive="input", shape=view.shape, symbol=symbol, layer=layer)
                self._indices_by_offset[view.offset] = self._append(value).value_index
        for number, buffer in graph.constants.items():
            value = StepValue(primitive="constant", shape=[], symbol=f"{number:.4g}")
            self._operands[buffer] = self._append(value)

    def add_input(self, tracer: Tracer, symbol: str) -> None:
        value = StepValue(primitive="input", shape=list(tracer.shape), symbol=symbol)
        self._operands[tracer.buffer] = self._append(value)

    def add_node(self, node: Node, label: _Label) -> None:
        operands = [self._resolve_operand(tracer) for tracer in node.inputs]
        output = node.output.buffer.root
        if output.is_concatenation:
            empty = StepValue(primitive="concatenate", shape=[output.size], phase=label.phase)
            concatenation = self._concatenations.setdefault(output, empty)
            concatenation.inputs.append(operands[0].value_index)
            concatenation.transposed.append(operands[0].is_transposed)
        elif node.primitive == "copy":
            self._operands[output] = operands[0]
        else:
            value = StepValue(
                primitive=node.primitive,
                shape=list(node.output.shape),
                inputs=[operand.value_index for operand in operands],
                transposed=[operand.is_transposed for operand in operands],
                **label._asdict(),
            )
            self._operands[output] = self._append(value)

    def _append(self, value: StepValue) -> _Operand:
        self.values.append(value)
        return _Operand(len(self.values) - 1)

    def _resolve_operand(self, tracer: Tracer) -> _Operand:
        buffer = tracer.buffer.root
        if buffer in self._concatenations:  # It is complete by the time that it is first read.
            self._operands[buffer] = self._append(self._concatenations.pop(buffer))
        operand = self._operands[buffer]
        if len(tracer.shape) != 2:
            return operand
        if buffer is self._parameter_buffer:
            operand = _Operand(self._indices_by_offset[tracer.offset])
        # Every matrix is stored by rows, so only a transposed view has the larger stride last.
        row_stride, column_stride = tracer.strides
        is_swapped = tracer.shape == tuple(self.values[operand.value_index].shape[::-1])
        is_transposed = 0 < row_stride < column_stride or (
            is_swapped and row_stride == column_stride and tracer.shape[0] != tracer.shape[1]
        )
        return _Operand(operand.value_index, operand.is_transposed or is_transposed)
