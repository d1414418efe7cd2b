"""Classifies an identifier as a function, a variable, a product of those, or an error."""

import re
import unicodedata
from collections.abc import Collection
from itertools import groupby

from engine.calculus.rules import COMPARISONS, RULES
from engine.errors import InputError

_OPERATORS = ("add", "subtract", "multiply", "divide", "power", "negate", "xlogy", *COMPARISONS)
INVERSES = {name: f"arc{name}" for name in ("sin", "cos", "tan", "sinh", "cosh", "tanh")}
FUNCTIONS = {
    **{name: name for name in RULES if name not in _OPERATORS},
    **{f"a{name}": inverse for name, inverse in INVERSES.items()},
    **{f"ar{name}": inverse for name, inverse in INVERSES.items() if name.endswith("h")},
    **{"log": "ln", "lg": "log10", "pow": "power", "sine": "sin", "cosec": "csc", "sgn": "sign"},
    **{"logistic": "sigmoid", "leakyrelu": "leaky_relu", "swish": "silu"},
}
GREEK_LETTERS = (
    *("alpha", "beta", "gamma", "delta", "epsilon", "zeta", "eta", "theta", "kappa", "lambda"),
    *("mu", "rho", "sigma", "tau", "phi", "chi", "psi", "omega"),
    *("Gamma", "Delta", "Theta", "Lambda", "Sigma", "Phi", "Psi", "Omega"),
)
SIGMA = ("σ", "sigma")

_UNSUPPORTED_FUNCTIONS = {
    *("floor", "ceil", "round", "trunc", "frac", "mod", "sum", "mean", "norm", "det", "dot"),
    *("softmax", "selu", "celu", "prelu", "rrelu", "mish", "clip", "sinc", "erfc", "sqr"),
    *("acot", "asec", "acsc", "arccot", "arcsec", "arccsc", "ctg", "lim", "int", "diff"),
    *("inf", "infinity", "nan", "loge", "deg", "rad"),
}
# These are ordinary products, unless an operand follows.
_UNSUPPORTED_ABBREVIATIONS = ("tg", "sh", "ch", "th", "ld", "Re", "Im")
_FUNCTION_LETTERS = (*"fghFGHφΦψΓζ", "phi", "Phi", "psi", "gamma", "Gamma", "zeta")
_COMMON_VARIABLES = "wxyzt"
_MIN_WORD_PARTS = 4

_OPERATOR_WORD = re.compile(
    "的?(?:根号|开?[平立]方根?|次[方幂]|绝对值|倒数|[加减乘除][上去以]?|分之|倍|负)[0-9]*"
)

# A subscript ends where the next factor starts: w_1x_1, w_ix_i.
_SUBSCRIPT = r"(?:_[0-9]+)+|_[^\W\d_]{1,3}?(?=[^\W\d_]_[^\W_])|_\w+|[0-9]+"
_LONG_STEMS = "|".join(sorted((*GREEK_LETTERS, "eps", "pi", "lr"), key=len, reverse=True))
_FACTOR = re.compile(rf"[0-9]+|(?:{_LONG_STEMS}|[\u3400-\u9fff]+|.)(?:{_SUBSCRIPT})?")
_SIMPLE_ARGUMENTS = re.compile(r"\(\s*(?:[^\W\d]\w*\s*\)|[^()]*,)")
_OPERAND = re.compile(r"[\w(|√∛]")


def split_word(
    word: str, position: int, remaining_text: str, variables: Collection[str]
) -> list[str]:
    """The factors of `word`, which `remaining_text` follows. `variables` are names with values.

    Raises InputError if `word` resembles a function or a number but is not a known one.
    """
    if word in variables or word in FUNCTIONS:
        return [word]
    if len(word) > 1 and word.lower() in (*FUNCTIONS, "pi", "if"):
        return [word.lower()]
    if word.lower() in _UNSUPPORTED_FUNCTIONS or any(map(_is_numeral, word)):
        raise InputError(("expression",), "unknown-function", name=word, position=position)

    factors = _find_factors(word, variables)
    for factor in factors:
        if factor not in variables and _OPERATOR_WORD.fullmatch(factor):
            raise InputError(("expression",), "unknown-function", name=factor, position=position)
    unknown_runs = [
        "".join(run)
        for is_unknown, run in groupby(factors, lambda factor: _is_unknown(factor, variables))
        if is_unknown
    ]
    if _is_one_variable(word, factors, unknown_runs):
        factors = [word]
    if _resembles_function(word, factors, unknown_runs, remaining_text):
        raise InputError(("expression",), "unknown-function", name=word, position=position)
    return factors


def _is_numeral(character: str) -> bool:
    return not character.isascii() and unicodedata.numeric(character, None) is not None


def _find_factors(word: str, variables: Collection[str]) -> list[str]:
    """The longest name at each position."""
    factors, start = [], 0
    while start < len(word):
        remaining_text = word[start:]
        factor_match = _FACTOR.match(remaining_text)
        assert factor_match
        candidates = [
            *(name for name in variables if name and remaining_text.startswith(name)),
            *(name for name in FUNCTIONS if remaining_text.lower().startswith(name)),
            factor_match[0],
        ]
        # A subscripted variable ends where its name does: with a value for w_i, w_ix is w_i·x.
        subscripted_names = [name for name in candidates[:-1] if re.search("_[a-z]+$", name)]
        factors.append(max(subscripted_names or candidates, key=len))
        start += len(factors[-1])
    return factors


def _is_unknown(factor: str, variables: Collection[str]) -> bool:
    return factor not in (*variables, *FUNCTIONS, *SIGMA) and not factor.isdecimal()


def _is_one_variable(word: str, factors: list[str], unknown_runs: list[str]) -> bool:
    """price, learning_rate and net_1 are variables; xy, w1x1, alphax and sinwt are products."""
    if any(factor in FUNCTIONS for factor in factors):
        return any(len(run) > 2 and _has_uncommon_letters(run) for run in unknown_runs)
    stem, *index = re.split("[0-9_]", word, maxsplit=1)
    return bool(unknown_runs) and len(_find_factors(stem, ())) + len(index) >= _MIN_WORD_PARTS


def _has_uncommon_letters(run: str) -> bool:
    letters = re.sub(f"{_LONG_STEMS}|[^A-Za-z]", "", run)
    return len(letters) > 1 and not set(letters) <= set(_COMMON_VARIABLES)


def _resembles_function(
    word: str, factors: list[str], unknown_runs: list[str], remaining_text: str
) -> bool:
    is_called, has_operand = (
        remaining_text.startswith("("),
        _OPERAND.match(remaining_text) is not None,
    )
    last_factor = factors[-1]
    if any(factor in FUNCTIONS for factor in factors):
        # logit, sin2(x) and log2x; asinx could be a·sin x or arcsin x.
        return (
            any(map(_has_uncommon_letters, unknown_runs))
            or (last_factor not in FUNCTIONS and is_called)
            or (last_factor.isdecimal() and has_operand)
            or re.search(r"(?<!arc)(?<!ar)a(?:sin|cos|tan)h?(?!h)\w|log(?:2|10)\w", word)
            is not None
        )
    if not unknown_runs or last_factor in SIGMA:
        return False
    is_plain_word = word.isascii() and word not in (*GREEK_LETTERS, "eps", "pi") and word.isalpha()
    if has_operand and (
        word in _UNSUPPORTED_ABBREVIATIONS
        or (is_plain_word and len(word) > 2 and _has_uncommon_letters(word))
    ):
        return True
    is_long = (
        len(last_factor) > 2
        and last_factor not in (*GREEK_LETTERS, "eps")
        and last_factor[1].isalpha()
    )
    return is_called and (
        is_long
        or re.sub(r"_?[0-9]+$", "", word) in _FUNCTION_LETTERS
        or (word not in ("pi", "π", "e") and _SIMPLE_ARGUMENTS.match(remaining_text) is not None)
    )
