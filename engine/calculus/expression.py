"""A formula as a directed acyclic graph. A shared subexpression is a single object."""

from collections.abc import Callable
from dataclasses import dataclass


@dataclass(frozen=True, eq=False)
class Node:
    """`op` is "number", "variable", "if", or a key of `rules.RULES`.

    `position` is the node's character offset in the source text.
    """

    op: str
    args: tuple[Node, ...] = ()
    number: float = 0.0
    name: str = ""
    position: int = 0

    def __add__(self, other: Node | float) -> Node:
        return apply("add", self, other)

    def __sub__(self, other: Node | float) -> Node:
        return apply("subtract", self, other)

    def __mul__(self, other: Node | float) -> Node:
        return apply("multiply", self, other)

    def __truediv__(self, other: Node | float) -> Node:
        return apply("divide", self, other)

    def __pow__(self, other: Node | float) -> Node:
        return apply("power", self, other)

    def __neg__(self) -> Node:
        return apply("negate", self)


def number(value: float) -> Node:
    return Node("number", number=float(value))


def variable(name: str) -> Node:
    return Node("variable", name=name)


def apply(op: str, *args: Node | float) -> Node:
    return Node(op, tuple(arg if isinstance(arg, Node) else number(arg) for arg in args))


def sort_topologically(root: Node) -> list[Node]:
    """Each node once, after its arguments. Iterative, to avoid the recursion limit."""
    visited: dict[Node, None] = {}
    stack = [root]
    while stack:
        pending_args = [arg for arg in stack[-1].args if arg not in visited]
        if pending_args:
            stack.extend(reversed(pending_args))
        else:
            visited[stack.pop()] = None
    return list(visited)


def fold[T](root: Node, combine: Callable[[Node, list[T]], T]) -> T:
    """Combine each node with the results of its arguments, evaluating shared nodes once."""
    results: dict[Node, T] = {}
    for node in sort_topologically(root):
        results[node] = combine(node, [results[arg] for arg in node.args])
    return results[root]


def compute_tree_size(root: Node) -> int:
    """The node count of the expression as a tree, with shared nodes counted at each use."""
    return fold(root, lambda _, sizes: 1 + sum(sizes))


def compute_depth(root: Node) -> int:
    return fold(root, lambda _, depths: 1 + max(depths, default=0))


def list_variables(root: Node) -> list[str]:
    return list(
        dict.fromkeys(node.name for node in sort_topologically(root) if node.op == "variable")
    )
