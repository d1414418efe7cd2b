"""A static graph: built and optimised once, then run unchanged at any point."""

import math
from dataclasses import replace

from engine.calculus.autodiff import Entry, Point, Tape, create_entry
from engine.calculus.expression import Node, fold, sort_topologically
from engine.calculus.rules import apply_operation


class StaticGraph:
    def __init__(self, root: Node) -> None:
        self._interned_nodes: dict[object, Node] = {}
        nodes = sort_topologically(fold(root, self._optimize_node))
        indices = {node: index for index, node in enumerate(nodes)}
        self.program = [(node, tuple(indices[arg] for arg in node.args)) for node in nodes]

    def _optimize_node(self, node: Node, args: list[Node]) -> Node:
        """Constant folding and common subexpression elimination."""
        if node.op == "if" and args[0].op == "number":
            return args[1] if args[0].number else args[2]
        node = replace(node, args=tuple(args))
        if args and all(arg.op == "number" for arg in args):
            value = apply_operation(node.op, [arg.number for arg in args])
            node = Node("number", number=value) if math.isfinite(value) else node
        operands = frozenset(node.args) if node.op in ("add", "multiply") else node.args
        name = node.name if node.op == "variable" else ""
        return self._interned_nodes.setdefault((node.op, operands, node.number, name), node)

    def run(self, point: Point) -> Tape:
        """Evaluates both branches of each "if" and selects one. The other may be NaN."""
        entries: list[Entry] = []
        for node, inputs in self.program:
            if node.op == "if":
                condition, then_entry, else_entry = (entries[index] for index in inputs)
                selected_entry = then_entry if condition.value else else_entry
                entries.append(
                    Entry(node, inputs, selected_entry.value, selected_entry.depends_on_variable)
                )
            else:
                entries.append(create_entry(node, inputs, entries, point))
        return Tape(entries, len(entries) - 1)
