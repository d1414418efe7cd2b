"""Turns a traced graph into a program: removes needless work, and gives each buffer an address."""

from collections import Counter

import numpy as np

from engine.graph.program import ELEMENTWISE, PADDING, Operation, Program, Region
from engine.graph.tracer import Buffer, Graph, Node, Tracer

# These write nothing but their output, so that output may lie inside a concatenation.
_EXACT_PRIMITIVES = ("large_matmul", "row_sum")


def compile_graph(graph: Graph) -> Program:
    offsets = {buffer: index for index, buffer in enumerate(graph.constants.values())}
    scratch_start = _round_up(len(offsets))
    for variable in graph.variables:
        offsets[variable] = scratch_start
        scratch_start += _round_up(variable.size)
    functions, memory_size = [], scratch_start
    for nodes in graph.functions:
        nodes = _remove_copies(remove_dead_nodes(nodes, graph.variables), graph.variables)
        memory_size = max(memory_size, _allocate_scratch(nodes, offsets, scratch_start))
        functions.append(tuple(_create_operation(node, offsets) for node in nodes))
    return Program(
        graph.dtype,
        tuple(functions),
        np.array(list(graph.constants), graph.dtype),
        tuple(slice(offsets[buffer], offsets[buffer] + buffer.size) for buffer in graph.variables),
        memory_size,
        graph.table_width,
    )


def _round_up(size: int) -> int:
    return (size // PADDING + 2) * PADDING


def _is_flat(node: Node) -> bool:
    """Whether `node` is elementwise over one run of adjacent items, and so can work in place."""
    operands_are_flat = (tracer.is_dense or not any(tracer.strides) for tracer in node.inputs)
    return node.primitive in ELEMENTWISE and all(operands_are_flat)


def remove_dead_nodes(nodes: list[Node], results: list[Buffer]) -> list[Node]:
    """Keeps the nodes that `results` depend on, and those with a side effect."""
    live_buffers, live_nodes = set(results), []
    for node in reversed(nodes):
        if node.primitive in ("take", "read", "emit") or node.output.buffer.root in live_buffers:
            live_nodes.append(node)
            live_buffers.update(tracer.buffer.root for tracer in node.inputs)
    return live_nodes[::-1]


def _remove_copies(nodes: list[Node], variables: list[Buffer]) -> list[Node]:
    """Where it is safe, the node that computes a copy's source writes to its target instead."""
    read_counts = Counter(tracer.buffer for node in nodes for tracer in node.inputs)
    last_reads = {
        tracer.buffer: index for index, node in enumerate(nodes) for tracer in node.inputs
    }
    producers = {node.output.buffer: index for index, node in enumerate(nodes)}
    result = dict(enumerate(nodes))
    for index, (primitive, target, inputs) in enumerate(nodes):
        if primitive != "copy" or not inputs[0].is_whole_buffer:
            continue
        source = inputs[0].buffer
        if source not in producers or source.parent or source in variables:
            continue
        producer = nodes[producers[source]]
        if target.buffer in variables:
            is_old_value_dead = last_reads.get(target.buffer, -1) <= producers[source]
            if target.is_whole_buffer and is_old_value_dead and _is_flat(producer):
                source.parent = target.buffer
                del result[index]
        elif (
            producer.primitive in _EXACT_PRIMITIVES
            and read_counts[source] == 1
            and producer.output.shape == target.shape
            and inputs[0].strides == producer.output.strides
        ):
            result[producers[source]] = producer._replace(output=target)
            del result[index]
    return list(result.values())


def _allocate_scratch(nodes: list[Node], offsets: dict[Buffer, int], start: int) -> int:
    """Adds the temporary buffers to `offsets`, reusing dead ones. Returns the end of the last."""
    fixed_buffers, end = set(offsets), start
    last_uses = {
        tracer.buffer.root: index
        for index, node in enumerate(nodes)
        for tracer in (node.output, *node.inputs)
    }
    free_offsets: dict[int, list[int]] = {}
    for index, node in enumerate(nodes):
        output = node.output.buffer.root
        roots = dict.fromkeys(tracer.buffer.root for tracer in node.inputs)
        dead = [root for root in roots if last_uses[root] == index and root not in fixed_buffers]
        if output not in offsets:
            reusable = [root for root in dead if root.size == output.size and _is_flat(node)]
            if reusable and all(
                tracer.is_whole_buffer for tracer in node.inputs if tracer.buffer.root in reusable
            ):
                dead.remove(reusable[0])
                offsets[output] = offsets[reusable[0]]
            elif free := free_offsets.get(_round_up(output.size)):
                offsets[output] = free.pop()
            else:
                offsets[output], end = end, end + _round_up(output.size)
        for root in dead:
            free_offsets.setdefault(_round_up(root.size), []).append(offsets[root])
    return end


def _create_operation(node: Node, offsets: dict[Buffer, int]) -> Operation:
    output, *inputs = (_locate(tracer, offsets) for tracer in (node.output, *node.inputs))
    if _is_flat(node):
        size = node.output.size
        output, *inputs = (
            Region(region.offset, 1, size, size, int(any(region[3:])))
            for region in (output, *inputs)
        )
    return Operation(node.primitive, output, tuple(inputs))


def _locate(tracer: Tracer, offsets: dict[Buffer, int]) -> Region:
    offset, buffer = tracer.offset, tracer.buffer
    while buffer.parent:
        offset, buffer = offset + buffer.offset, buffer.parent
    row_count, column_count = (1, 1, *tracer.shape)[-2:]
    row_stride, column_stride = (0, 0, *tracer.strides)[-2:]
    return Region(offset + offsets[buffer], row_count, column_count, row_stride, column_stride)
