"""Tokenizes a formula. Each token keeps its position, for error messages."""

import re
import unicodedata
from collections.abc import Collection
from itertools import takewhile

from lark import Token

from app.jobs.formulas.names import FUNCTIONS, SIGMA, split_word
from engine.calculus.rules import COMPARISONS
from engine.errors import InputError

_SUPERSCRIPTS = "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻ᵃᵇᶜᵈᵉᶠᵍʰⁱʲᵏˡᵐⁿᵒᵖʳˢᵗᵘᵛʷˣʸᶻ"
_SUBSCRIPTS = "₀₁₂₃₄₅₆₇₈₉ₐₑₕᵢⱼₖₗₘₙₒₚᵣₛₜᵤᵥₓ"
_FRACTIONS = "½⅓⅔¼¾⅕⅖⅗⅘⅙⅚⅐⅛⅜⅝⅞⅑⅒"
_HOMOGLYPHS = str.maketrans("−–—×·⋅∗÷∕[]{}【】。、‖∣", "---****//()()().,||")
_OPERATORS = {
    **{"+": "add", "-": "subtract", "*": "multiply", "/": "divide", "^": "power", "**": "power"},
    **{"<": "less", ">": "greater", "<=": "at_most", ">=": "at_least"},
    **{"≤": "at_most", "≥": "at_least"},
}
_PUNCTUATION = {"(": "_OPEN", ")": "_CLOSE", ",": "_COMMA", "=": "_EQUALS"} | dict.fromkeys(
    ";\n", "_END"
)
_ROOTS = {"√": "sqrt", "∛": "cbrt"}
_OPERAND_ENDS = ("NUMBER", "NAME", "_CLOSE", "_BAR_CLOSE")

_LETTER = rf"[^\W\d_{_SUPERSCRIPTS}{_SUBSCRIPTS}{_FRACTIONS}]"
_TOKEN = re.compile(
    rf"(?P<fraction>[0-9]*[{_FRACTIONS}])"
    r"|(?P<number>(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][-+]?[0-9]+)?)"
    rf"|(?P<superscript>[{_SUPERSCRIPTS}]+)"
    rf"|(?P<logarithm>(?i:log)(?:_\((?P<bracketed>[\w.]+)\)|_(?P<base>[0-9.]+|{_LETTER}\b)"
    rf"|(?P<lowered>[{_SUBSCRIPTS}]+)|(?P<joined>[0-9]+)(?= *\()))"
    rf"|(?P<word>{_LETTER}(?:{_LETTER}|[0-9]|_(?=[^\W_]))*)"
    rf"(?:_\((?P<index>\w+)\)|(?P<subscript>[{_SUBSCRIPTS}]+))?"
    r"|(?P<symbol>\*\*|[<>]=|\n|\S)"
)
_FUNCTION_EXPONENT = re.compile(
    r" *(?:(?:\^|\*\*) *(?:\( *(-?[0-9]+) *\)|(-?[0-9]+)(?![0-9.]))|(⁻?[⁰¹²³⁴⁵⁶⁷⁸⁹]+))"
)
_HEADING = re.compile(r"^\s*\w\s*\([\w\s,]*\)\s*=")
_LEIBNIZ_OPERATOR = re.compile(r"\bd\w? */ *d[^\W\d]\b")
_TRANSPOSE = re.compile(r"(?<=[^\W\de])\^(?:T|\(T\))(?= *\*? *[^\W\d])")


def tokenize(text: str, variables: Collection[str]) -> list[Token]:
    """`variables` are names that must not be split into a product, as `xy` otherwise is."""
    text = "".join(map(_normalize_character, text)).translate(_HOMOGLYPHS)
    text = _HEADING.sub(lambda heading: " " * len(heading[0]), text)  # Skip "f(x, y) =".
    operator = _LEIBNIZ_OPERATOR.search(text)
    if operator and not {"d", operator[0][-2:]} & set(variables):
        raise InputError(("expression",), "derivative-operator", position=operator.start())
    if (transpose := _TRANSPOSE.search(text)) and "T" not in variables:
        raise InputError(("expression",), "transpose", position=transpose.start())
    scanner = _Scanner(text, set(variables))
    scanner.scan()
    return scanner.tokens


def _normalize_character(character: str) -> str:
    """Normalizes a full-width or styled character to one character, preserving positions."""
    if character in _SUPERSCRIPTS + _SUBSCRIPTS:
        return character
    # ᵀ and ⁽¹⁾ are not factors, nor is Ⅳ a variable. U+FFFD matches no rule of the grammar.
    is_script = unicodedata.decomposition(character).startswith(("<super>", "<sub>"))
    is_script |= unicodedata.category(character) == "Lm"  # Modifier letters, such as ˆ and ー.
    if is_script or (character.isnumeric() and not character.isalpha() and not character.isdigit()):
        return character if character in _FRACTIONS else "\ufffd"
    normalized = unicodedata.normalize("NFKC", character)
    return normalized if len(normalized) == 1 else character


def _normalize_script(script: str) -> str:
    return unicodedata.normalize("NFKC", script).replace("−", "-")


class _Scanner:
    def __init__(self, text: str, variables: set[str], offset: int = 0) -> None:
        self.text, self.variables, self.offset = text, variables, offset
        self.tokens: list[Token] = []
        self.position = 0
        self.open_delimiters: list[str] = []
        self.sigma_uses: set[bool] = set()

    def scan(self) -> None:
        while match := _TOKEN.search(self.text, self.position):
            start, self.position = match.span()
            if match["fraction"]:
                self._add_fraction(match[0], start)
            elif match["number"]:
                # In max(1,000, x) the comma could group thousands.
                is_group = re.match(r",0[0-9]", self.text[max(start - 1, 0) :])
                self._add_token("UNKNOWN" if is_group else "NUMBER", match[0], start)
            elif match["superscript"]:
                self._add_superscript(match[0], start)
            elif match["logarithm"]:
                base = match["bracketed"] or match["base"] or match["lowered"] or match["joined"]
                self._add_logarithm(_normalize_script(base), start)
            elif match["word"]:
                self._add_word(match)
            elif match[0] == "|":
                self._add_bar(start)
            else:
                self._add_symbol(match[0], start)
            if self.tokens[-1].type == "UNKNOWN":  # The parser reports it before any later error.
                return

    def _add_token(self, kind: str, value: str, start: int) -> None:
        self.tokens.append(Token(kind, value, self.offset + start))

    def _add_nested(self, text: str, start: int) -> None:
        """The tokens of `text` in brackets."""
        nested_scanner = _Scanner(text, self.variables, self.offset + start)
        nested_scanner.scan()
        self._add_token("_OPEN", "(", start)
        self.tokens += nested_scanner.tokens
        self._add_token("_CLOSE", ")", start)

    def _get_remaining_text(self) -> str:
        return self.text[self.position :].lstrip(" ")

    def _add_fraction(self, text: str, start: int) -> None:
        numerator, denominator = map(int, _normalize_script(text[-1]).split("⁄"))
        self._add_token("NUMBER", f"{text[:-1] or 0} {numerator}/{denominator}", start)

    def _add_superscript(self, text: str, start: int) -> None:
        self._add_token("SUPERSCRIPT", "power", start)
        self._add_nested(_normalize_script(text), start)

    def _add_function(self, name: str, start: int) -> None:
        self._add_token("FUNCTION", name, start)
        if match := _FUNCTION_EXPONENT.match(self.text, self.position):
            self._add_token(
                "EXPONENT", _normalize_script(match[match.lastindex or 0]), self.position
            )
            self.position = match.end()

    def _add_logarithm(self, base: str, start: int) -> None:
        name = {"2": "log2", "10": "log10", "e": "ln"}.get(base)
        self._add_function(name or "ln", start)
        if name is None:
            self._add_token("_BASE", "_", start)
            self._add_nested(base, start)

    def _add_word(self, match: re.Match[str]) -> None:
        word, start = match["word"], match.start()
        if match["index"]:
            word += f"_{match['index']}"
        elif subscript := _normalize_script(match["subscript"] or ""):
            word += subscript if subscript.isdecimal() else f"_{subscript}"
        if self._get_remaining_text().startswith("="):
            self.variables.add(word)
            return self._add_token("DEFINED", word, start)

        factors = split_word(word, self.offset + start, self._get_remaining_text(), self.variables)
        for index, factor in enumerate(factors, 1):
            is_last = index == len(factors)
            if factor in SIGMA and self._is_sigmoid(is_last, start):
                self._add_function("sigmoid", start)
            elif factor in FUNCTIONS and factor not in self.variables:
                if is_last:
                    self._add_function(FUNCTIONS[factor], start)
                else:
                    self._add_token("FUNCTION", FUNCTIONS[factor], start)
            else:
                kind = "IF" if factor == "if" else "NUMBER" if factor.isdecimal() else "NAME"
                self._add_token(kind, factor, start)
            start += len(factor)

    def _is_sigmoid(self, is_last_factor: bool, start: int) -> bool:
        """σ is the sigmoid before a bracket, and a variable elsewhere, but never both."""
        is_called = is_last_factor and self._get_remaining_text().startswith("(")
        self.sigma_uses.add(is_called)
        exponent = _FUNCTION_EXPONENT.match(self.text, self.position)
        if len(self.sigma_uses) > 1 or (exponent and self.text[exponent.end() :].startswith("(")):
            raise InputError(("expression",), "ambiguous-sigma", position=self.offset + start)
        return is_called

    def _add_bar(self, start: int) -> None:
        follows_operand = bool(self.tokens) and self.tokens[-1].type in _OPERAND_ENDS
        if not (follows_operand and self.open_delimiters[-1:] == ["|"]):
            self.open_delimiters.append("|")
            return self._add_token("_BAR_OPEN", "abs", start)
        # In |2|x|-1| the second bar could open as well as close.
        if re.match(r"[\w(][^|]*(?<![-+*/(, ]) *\|.*\|", self._get_remaining_text()):
            raise InputError(("expression",), "ambiguous-bars", position=self.offset + start)
        self.open_delimiters.pop()
        self._add_token("_BAR_CLOSE", "|", start)

    def _require_unambiguous_argument(self, start: int) -> None:
        """In sin 2π(x + 1), the bracket at `start` could be inside the sine or after it."""
        argument = list(
            takewhile(lambda token: token.type in ("NAME", "NUMBER"), self.tokens[::-1])
        )
        preceding_tokens = self.tokens[: -len(argument)]
        if preceding_tokens and preceding_tokens[-1].type in ("FUNCTION", "EXPONENT"):
            is_constant = all(token.type == "NUMBER" or token in ("pi", "π") for token in argument)
            if is_constant or self.text[start - 1] != " ":
                raise InputError(
                    ("expression",), "ambiguous-argument", position=self.offset + start
                )

    def _add_symbol(self, symbol: str, start: int) -> None:
        if symbol == "(":
            self._require_unambiguous_argument(start)
            self.open_delimiters.append(symbol)
        elif symbol == ")":
            del self.open_delimiters[-1:]
        if symbol in _ROOTS:
            self._add_token("FUNCTION", _ROOTS[symbol], start)
        elif operator := _OPERATORS.get(symbol):
            self._add_token(
                "COMPARISON" if operator in COMPARISONS else operator.upper(), operator, start
            )
        else:
            self._add_token(_PUNCTUATION.get(symbol, "UNKNOWN"), symbol, start)
