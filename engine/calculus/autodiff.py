"""Automatic differentiation: record operations on a tape, then apply the chain rule to it."""

import math
from collections.abc import Mapping
from typing import NamedTuple

from engine.calculus.expression import Node
from engine.calculus.rules import COMPARISONS, apply_operation, compute_local_derivative
from engine.errors import InputError

Point = Mapping[str, float]


class Entry(NamedTuple):
    """One operation that ran. `inputs` are indices of earlier entries."""

    node: Node
    inputs: tuple[int, ...]
    value: float
    depends_on_variable: bool


class Link(NamedTuple):
    """An edge of the graph. `local` is the local derivative ∂target/∂source."""

    source: int
    target: int
    local: float


class Tape(NamedTuple):
    entries: list[Entry]
    output: int

    @property
    def value(self) -> float:
        return self.entries[self.output].value

    def find_variable_index(self, name: str) -> int | None:
        """None if `name` is used only in a branch that was not taken."""
        nodes = (entry.node for entry in self.entries)
        return next(
            (
                index
                for index, node in enumerate(nodes)
                if (node.op, node.name) == ("variable", name)
            ),
            None,
        )


def create_entry(node: Node, inputs: tuple[int, ...], entries: list[Entry], point: Point) -> Entry:
    if node.op == "variable":
        return Entry(node, (), point[node.name], True)
    if node.op == "number":
        return Entry(node, (), node.number, False)
    value = apply_operation(node.op, [entries[index].value for index in inputs])
    depends_on_variable = node.op not in COMPARISONS and any(
        entries[index].depends_on_variable for index in inputs
    )
    return Entry(node, inputs, value, depends_on_variable)


def record_tape(root: Node, point: Point) -> Tape:
    """A dynamic graph: evaluates `root` and records each operation. Only taken branches run."""
    entries: list[Entry] = []
    tape_indices: dict[Node, int] = {}
    stack = [root]
    while stack:
        node = stack[-1]
        dependencies = node.args
        if node.op == "if":
            condition, then_branch, else_branch = dependencies
            dependencies = (
                (condition,)
                if condition not in tape_indices
                else (then_branch if entries[tape_indices[condition]].value else else_branch,)
            )
        if pending_args := [arg for arg in dependencies if arg not in tape_indices]:
            stack.extend(reversed(pending_args))
        elif stack.pop() in tape_indices:
            continue
        elif node.op == "if":
            tape_indices[node] = tape_indices[dependencies[0]]
        else:
            tape_indices[node] = len(entries)
            entries.append(
                create_entry(node, tuple(tape_indices[arg] for arg in dependencies), entries, point)
            )
            _require_finite(entries[-1], entries)
    return Tape(entries, tape_indices[root])


def list_links(tape: Tape) -> list[Link]:
    """The edges between the variables and the output, in reverse topological order."""
    links, reachable_indices = [], {tape.output}
    for target in range(tape.output, -1, -1):
        node, inputs, value, depends_on_variable = tape.entries[target]
        if target not in reachable_indices or not depends_on_variable:
            continue
        args = [tape.entries[index].value for index in inputs]
        for index, source in enumerate(inputs):
            if not tape.entries[source].depends_on_variable or (
                node.op == "if" and index != (1 if args[0] else 2)
            ):
                continue
            local_derivative = (
                1.0 if node.op == "if" else compute_local_derivative(node.op, index, args, value)
            )
            if not math.isfinite(local_derivative):
                raise _create_error(node, "no-derivative", args)
            links.append(Link(source, target, local_derivative))
            reachable_indices.add(source)
    return links


def run_reverse_mode(tape: Tape, links: list[Link]) -> list[float]:
    """Each adjoint ∂output/∂entry, in one pass: multiply along paths, and sum over paths."""
    adjoints = [0.0] * len(tape.entries)
    adjoints[tape.output] = 1.0
    for source, target, local_derivative in links:
        adjoints[source] += adjoints[target] * local_derivative
    return adjoints


def run_forward_mode(tape: Tape, links: list[Link], name: str) -> list[float]:
    """Each entry's tangent ∂entry/∂name. Each variable needs a separate pass."""
    tangents = [0.0] * len(tape.entries)
    if (start := tape.find_variable_index(name)) is not None:
        tangents[start] = 1.0
    for source, target, local_derivative in reversed(links):
        tangents[target] += local_derivative * tangents[source]
    return tangents


def compute_gradient(tape: Tape) -> dict[str, float]:
    """By reverse mode, for the variables on the tape."""
    pairs = zip(tape.entries, run_reverse_mode(tape, list_links(tape)), strict=True)
    return {entry.node.name: adjoint for entry, adjoint in pairs if entry.node.op == "variable"}


def _require_finite(entry: Entry, entries: list[Entry]) -> None:
    if not math.isfinite(entry.value):
        reason = "undefined" if math.isnan(entry.value) else "too-large"
        raise _create_error(entry.node, reason, [entries[index].value for index in entry.inputs])


def _create_error(node: Node, reason: str, args: list[float]) -> InputError:
    values = [f"{value:g}" if value >= 0 or len(args) == 1 else f"({value:g})" for value in args]
    symbols = {"add": "+", "subtract": "-", "multiply": "*", "divide": "/", "power": "^"}
    operation_text = (
        f" {symbols[node.op]} ".join(values)
        if node.op in symbols
        else f"{node.op}({', '.join(values)})"
    )
    return InputError(("expression",), reason, what=operation_text, position=node.position)
