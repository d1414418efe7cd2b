"""Symbolic differentiation, with constant folding and basic algebraic simplification."""

import math

from engine.calculus import rules
from engine.calculus.expression import Node, fold, number, sort_topologically, variable
from engine.calculus.rules import ONE, RULES, ZERO, apply_operation


def differentiate(root: Node, name: str) -> Node:
    """d f(u, v) = ∂f/∂u · du + ∂f/∂v · dv"""
    derivatives: dict[Node, Node] = {}
    for node in sort_topologically(root):
        arg_derivatives = [derivatives[arg] for arg in node.args]
        total = ONE if (node.op, node.name) == ("variable", name) else ZERO
        if node.op == "if":
            total = _simplify("if", node.args[0], *arg_derivatives[1:])
        elif node.args:
            for rule, d_arg in zip(RULES[node.op].derivatives, arg_derivatives, strict=True):
                total = _simplify(
                    "add", total, _simplify("multiply", _substitute_rule(rule, node), d_arg)
                )
        derivatives[node] = total
    return derivatives[root]


def build_logistic_map(depth: int) -> Node:
    """l ← 4l(1 − l), starting from x: the classic case of expression swell."""
    formula = variable("x")
    for _ in range(depth):
        formula = number(4) * formula * (number(1) - formula)
    return formula


def _substitute_rule(rule: Node, node: Node) -> Node:
    substitutions = {rules.u: node.args[0], rules.v: node.args[-1], rules.y: node}
    return fold(
        rule,
        lambda part, args: _simplify(part.op, *args) if args else substitutions.get(part, part),
    )


def _equals_number(node: Node, value: float) -> bool:
    return node.op == "number" and node.number == value


def _simplify(op: str, *args: Node) -> Node:
    first, last = args[0], args[-1]
    if op == "if":
        return ZERO if _equals_number(args[1], 0) and _equals_number(last, 0) else Node(op, args)
    if all(arg.op == "number" and not arg.name for arg in args):
        value = apply_operation(op, [arg.number for arg in args])
        # Only short exact results are folded, so 1/3 and ln 2 stay symbolic.
        if math.isfinite(value) and float(f"{value:.6g}") == value:
            return number(value)
    if op == "negate" and first.op == "negate":
        return first.args[0]
    if op == "power" and (_equals_number(last, 0) or _equals_number(last, 1)):
        return first if last.number else ONE
    if op in ("add", "subtract") and _equals_number(last, 0):
        return first
    if op == "add":
        if _equals_number(first, 0):
            return last
        if (positive := _strip_negation(last)) is not None:
            return Node("subtract", (first, positive))
    return _simplify_product(first, last) if op == "multiply" else Node(op, args)


def _simplify_product(first: Node, last: Node) -> Node:
    if _equals_number(first, 0) or _equals_number(last, 0):
        return ZERO
    for factor, other in ((first, last), (last, first)):
        if _equals_number(factor, 1):
            return other
        if (positive := _strip_negation(factor)) is not None:
            pair = (positive, other) if factor is first else (other, positive)
            return _simplify("negate", _simplify("multiply", *pair))
        if factor.op == "divide" and _equals_number(factor.args[0], 1):
            return Node("divide", (other, factor.args[1]))
    return Node("multiply", (last, first) if last.op == "number" else (first, last))


def _strip_negation(node: Node) -> Node | None:
    """u if `node` is −u, else None."""
    if node.op == "number" and node.number < 0:
        return number(-node.number)
    return node.args[0] if node.op == "negate" else None
