"""Formats an expression graph as LaTeX, and as text that parses to the same graph."""

import re
from typing import NamedTuple

from app.jobs.formulas.names import GREEK_LETTERS
from engine.calculus.expression import Node, sort_topologically

# Precedence levels. An operand with lower precedence than its operator needs parentheses.
SUM, NEGATIVE, PRODUCT, POWER, ATOM = range(5)
_COMPARISONS = {"less": "<", "greater": ">", "at_most": "<=", "at_least": ">="}


class FormattedFormula(NamedTuple):
    text: str
    latex: str
    precedence: int = ATOM

    def parenthesize(self, precedence: int) -> FormattedFormula:
        if self.precedence >= precedence:
            return self
        return FormattedFormula(f"({self.text})", rf"\left({self.latex}\right)")


def format_formula(root: Node, keep_names: bool) -> FormattedFormula:
    """With `keep_names`, named subexpressions are written as separate statements."""
    formatted: dict[Node, FormattedFormula] = {}
    statements = []
    for node in sort_topologically(root):
        formatted[node] = _format_node(node, [formatted[arg] for arg in node.args])
        if keep_names and node.args and node.name and node is not root:
            name = _format_name(node.name)
            statements.append(
                (f"{name.text} = {formatted[node].text}", f"{name.latex} = {formatted[node].latex}")
            )
            formatted[node] = name
    texts, latexes = zip(*statements, formatted[root][:2], strict=True)
    return FormattedFormula("; ".join(texts), r";\quad ".join(latexes))


def format_latex_name(name: str) -> str:
    return _format_name(name).latex


def _format_name(name: str) -> FormattedFormula:
    match = re.fullmatch(r"(.+?)(?:_(\w+)|([0-9]+))?", name)
    assert match
    stem, index = match[1].replace("_", r"\_"), (match[2] or match[3] or "").replace("_", r"\_")
    if stem in (*GREEK_LETTERS, "pi"):
        stem = rf"\{stem} "
    elif len(stem) > 1 or not stem.isascii():
        stem = rf"\textit{{{stem}}}"
    return FormattedFormula(name, f"{stem}_{{{index}}}" if index else stem)


def _format_number(value: float) -> FormattedFormula:
    text = repr(value).removesuffix(".0")
    digits, _, exponent = f"{value:.10g}".partition("e")
    if exponent:
        return FormattedFormula(text, rf"{digits}\times 10^{{{int(exponent)}}}", NEGATIVE)
    return FormattedFormula(text, digits, NEGATIVE if text.startswith("-") else ATOM)


def _format_node(node: Node, args: list[FormattedFormula]) -> FormattedFormula:
    if not args:
        return (
            _format_name(node.name.replace("π", "pi")) if node.name else _format_number(node.number)
        )
    a, b = args[0], args[-1]
    match node.op:
        case "add" | "subtract":
            operator, b = "+" if node.op == "add" else "-", b.parenthesize(PRODUCT)
            return FormattedFormula(
                f"{a.text} {operator} {b.text}", f"{a.latex} {operator} {b.latex}", SUM
            )
        case "negate":
            a = a.parenthesize(PRODUCT)
            return FormattedFormula(f"-{a.text}", f"-{a.latex}", NEGATIVE)
        case "multiply":
            a, b = a.parenthesize(PRODUCT), b.parenthesize(PRODUCT)
            latex = rf"{a.latex} \cdot {b.latex}"
            return FormattedFormula(f"{a.text}*{b.parenthesize(POWER).text}", latex, PRODUCT)
        case "xlogy":
            return _format_node(Node("multiply"), [a, _format_node(Node("ln"), [b])])
        case "divide":
            text = f"{a.parenthesize(PRODUCT).text}/{b.parenthesize(POWER).text}"
            return FormattedFormula(text, rf"\frac{{{a.latex}}}{{{b.latex}}}", PRODUCT)
        case "power":
            a = a.parenthesize(ATOM)
            return FormattedFormula(
                f"{a.text}^{b.parenthesize(ATOM).text}", f"{{{a.latex}}}^{{{b.latex}}}", POWER
            )
        case "if":
            condition_latex = a.latex.removeprefix("[").removesuffix("]")
            else_latex = rf"\neg\,{a.latex}"
            cases = (
                rf"\begin{{cases}}{args[1].latex} & {condition_latex}\\"
                rf"{b.latex} & {else_latex}\end{{cases}}"
            )
            return FormattedFormula(f"if({a.text}, {args[1].text}, {b.text})", cases, PRODUCT)
        case op if op in _COMPARISONS:
            operator = _COMPARISONS[op]
            latex_operator = operator.replace("<=", r"\le").replace(">=", r"\ge")
            return FormattedFormula(
                f"{a.text} {operator} {b.text}", f"[{a.latex} {latex_operator} {b.latex}]"
            )
    latex_args, name = ", ".join(arg.latex for arg in args), node.op.replace("_", r"\_")
    special_forms = {
        "sqrt": rf"\sqrt{{{latex_args}}}",
        "cbrt": rf"\sqrt[3]{{{latex_args}}}",
        "abs": rf"\left|{latex_args}\right|",
        "log2": rf"\log_{{2}}\left({latex_args}\right)",
        "log10": rf"\log_{{10}}\left({latex_args}\right)",
    }
    latex = special_forms.get(node.op, rf"\operatorname{{{name}}}\left({latex_args}\right)")
    return FormattedFormula(f"{node.op}({', '.join(arg.text for arg in args)})", latex)
