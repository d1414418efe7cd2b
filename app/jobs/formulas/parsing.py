"""Parses a formula into an expression graph. User input is never evaluated as Python."""

import math
from collections.abc import Collection
from dataclasses import replace
from functools import cache

from lark import Lark, Token, UnexpectedToken, v_args
from lark.exceptions import VisitError
from lark.visitors import Transformer_NonRecursive

from app import limits
from app.jobs.formulas.formatting import format_latex_name
from app.jobs.formulas.names import INVERSES
from app.jobs.formulas.tokens import tokenize
from engine.calculus.expression import Node, compute_depth, number
from engine.calculus.rules import RULES
from engine.errors import InputError

CONSTANTS = {"pi": math.pi, "π": math.pi, "e": math.e}

GRAMMAR = """
start: _END* statement (_END+ statement)* _END*
?statement: sum | DEFINED _EQUALS sum -> define
?sum: product | sum (ADD | SUBTRACT) product -> binary
?product: signed | product (MULTIPLY | DIVIDE) signed -> binary
    | product implicit_factor -> implicit_product
?signed: implicit_factor | power{number} | SUBTRACT signed -> negate | ADD signed -> unary_plus
// The right operand of an implicit product: anything but a number.
?implicit_factor: power{name} | power{bracketed} | power{absolute} | application
?application: power{function_call}
    | _function (bare_argument | power{absolute} | application) -> call
?bare_argument: power{name} | power{number} | bare_argument power{name} -> implicit_product
?power{base}: base | base POWER signed -> binary | base SUPERSCRIPT bracketed -> binary
?bracketed: _OPEN sum _CLOSE
absolute: _BAR_OPEN sum _BAR_CLOSE
function_call: _function _OPEN sum (_COMMA sum)* _CLOSE -> call
    | IF _OPEN sum COMPARISON sum _COMMA sum _COMMA sum _CLOSE -> branch
_function: FUNCTION [EXPONENT] [_BASE bracketed]
name: NAME
number: NUMBER
%declare NUMBER NAME DEFINED FUNCTION EXPONENT IF ADD SUBTRACT MULTIPLY DIVIDE POWER SUPERSCRIPT
%declare COMPARISON _OPEN _CLOSE _BAR_OPEN _BAR_CLOSE _BASE _COMMA _EQUALS _END
"""


@cache
def _get_parser() -> Lark:
    return Lark(GRAMMAR, parser="lalr", lexer="basic")


def parse_formula(text: str, variables: Collection[str] = ()) -> Node:
    """`variables` are names that have values, which disambiguates `xy` and `e`."""
    parser = _get_parser().parse_interactive()
    try:
        for token in tokenize(text, variables):
            parser.feed_token(token)
        root = _GraphBuilder(variables).transform(parser.feed_token(Token("$END", "")))
    except UnexpectedToken as error:
        if error.token.type == "$END":
            raise InputError(("expression",), "ends-early", position=len(text)) from None
        position = error.token.start_pos or 0
        raise InputError(
            ("expression",), "syntax", found=repr(text[position])[1:-1], position=position
        ) from None
    except VisitError as error:
        raise error.orig_exc from None
    limits.require_at_most(
        limits.FORMULA_DEPTH, compute_depth(root), ("expression",), "formula-depth"
    )
    return root


def _create_node(token: Token, op: str, *args: Node) -> Node:
    return Node(op, args, position=token.start_pos or 0)


@v_args(inline=True)
class _GraphBuilder(Transformer_NonRecursive[Token, Node]):
    def __init__(self, variables: Collection[str]) -> None:
        super().__init__(visit_tokens=False)
        self.names = {
            name: Node("number", number=value, name=name)
            for name, value in CONSTANTS.items()
            if name not in variables
        }

    def start(self, *statements: Node) -> Node:
        for statement in statements[:-1]:
            if statement not in self.names.values() and not statement.name:
                raise InputError(("expression",), "unnamed-statement", position=statement.position)
        return statements[-1]

    def define(self, name: Token, value: Node) -> Node:
        self.names[str(name)] = (
            replace(value, name=str(name)) if value.args and not value.name else value
        )
        return self.names[name]

    def name(self, name: Token) -> Node:
        if name not in self.names:
            for other_name in self.names:  # x1 and x_1 would be two variables that look like one.
                if format_latex_name(other_name) == format_latex_name(name):
                    position = name.start_pos or 0
                    raise InputError(
                        ("expression",),
                        "similar-names",
                        name=str(name),
                        other=other_name,
                        position=position,
                    )
            self.names[str(name)] = replace(_create_node(name, "variable"), name=str(name))
        return self.names[name]

    def number(self, digits: Token) -> Node:
        if "/" in digits:
            integer_part, numerator, denominator = map(float, digits.replace("/", " ").split())
            return _create_node(
                digits,
                "divide",
                number(integer_part * denominator + numerator),
                number(denominator),
            )
        if not math.isfinite(float(digits)):
            raise InputError(
                ("expression",), "too-large", what=str(digits), position=digits.start_pos or 0
            )
        return replace(_create_node(digits, "number"), number=float(digits))

    def binary(self, left: Node, operator: Token, right: Node) -> Node:
        return _create_node(operator, str(operator), left, right)

    def implicit_product(self, left: Node, right: Node) -> Node:
        return Node("multiply", (left, right), position=right.position)

    def negate(self, operator: Token, value: Node) -> Node:
        if value.op == "number" and not value.name:
            return replace(value, number=-value.number)
        return _create_node(operator, "negate", value)

    def unary_plus(self, _: Token, value: Node) -> Node:
        return value

    def absolute(self, value: Node) -> Node:
        return Node("abs", (value,), position=value.position)

    def call(self, name: Token, exponent: Token | None, base: Node | None, *args: Node) -> Node:
        op, position = str(name), name.start_pos or 0
        argument_count = len(RULES[op].derivatives)
        is_variadic = op in ("max", "min")
        if len(args) < argument_count or (len(args) > argument_count and not is_variadic):
            count = 0 if is_variadic else argument_count
            raise InputError(("expression",), "arguments", name=op, count=count, position=position)
        if exponent == "-1" and op in INVERSES:
            op, exponent = INVERSES[op], None
        elif exponent and exponent.startswith("-"):  # An inverse or a reciprocal.
            raise InputError(
                ("expression",), "unknown-function", name=f"{op}^{exponent}", position=position
            )
        result = _create_node(name, op, *args[:argument_count])
        for argument in args[argument_count:]:
            result = _create_node(name, op, result, argument)
        if base:
            result = _create_node(name, "divide", result, _create_node(name, "ln", base))
        return (
            _create_node(exponent, "power", result, self.number(exponent)) if exponent else result
        )

    def branch(
        self, keyword: Token, left: Node, operator: Token, right: Node, *branches: Node
    ) -> Node:
        return _create_node(keyword, "if", self.binary(left, operator, right), *branches)
