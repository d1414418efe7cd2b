"""Detects the separator and quoting of delimited text, by ranking the candidates on a sample."""

import re
from itertools import chain, islice, product
from statistics import fmean, multimode
from typing import NamedTuple

SAMPLE_LINES, SAMPLE_CHARACTERS = 100, 2**16
# Cells seldom contain a tab, and often contain a space. The earlier separator wins a tie.
SEPARATOR_WEIGHTS = {"\t": 1.5, ";": 1, ",": 1, "|": 1, " ": 0.55}

_NUMBER = r"[-+]?(?:\d*[.,])?\d+\.?(?:[eE][-+]?\d+)?"
# Two numbers with only spaces between them, other than the thousands of "12 500".
_SPACED_NUMBERS = re.compile(rf"(?:^|\s){_NUMBER}(?:  +| (?!\d{{3}}\b)){_NUMBER}(?=\s|$)")
# A number with an optional sign, currency or unit, as in "-1.234,5 kg" or "$1,200,000".
_QUANTITY = re.compile(r"[^\w,;|\t]*+\d[\d. ]*+(?:(?:,\d{3}\b)+(?:\.\d+)?|,\d+)?+[^,;|\t]{,5}")
# A separator, other than the punctuation between two words, as in "Smith, John".
_SEPARATOR = re.compile(r"[\t|]|\d[,;]|[,;](?! \D)")


class Dialect(NamedTuple):
    """A space as `separator` stands for any run of spaces and tabs."""

    separator: str
    quote: str
    has_escapes: bool


def detect_dialect(text: str, separator: str | None) -> Dialect:
    """Detects only the quoting if `separator` is given."""
    sample = _extract_sample(text)
    if separator:
        return _detect_quoting(sample, separator)
    dialects = [_detect_quoting(sample, candidate) for candidate in SEPARATOR_WEIGHTS]
    best = max(dialects, key=lambda dialect: _score_separator(sample, dialect))
    return _detect_quoting(sample, " ") if _is_aligned(sample, best.separator) else best


def _extract_sample(text: str) -> str:
    r"""The first non-empty lines, and any later line that has the first `"` or the first `\"`."""
    matches = list(islice(re.finditer(r".+", text[:SAMPLE_CHARACTERS]), SAMPLE_LINES))
    lines = [match[0] for match in matches]
    for marker in ('"', '\\"'):
        if matches and (index := text.find(marker)) >= matches[-1].end():
            start = text.rfind("\n", 0, index) + 1
            lines.append(text[start : start + SAMPLE_CHARACTERS].partition("\n")[0])
    return "\n".join(lines)


def _detect_quoting(sample: str, separator: str) -> Dialect:
    """The quoting that leaves the fewest stray quotes. A tie selects `"` without escapes."""

    def rank_quoting(dialect: Dialect) -> tuple[int, bool, float, bool]:
        masked_sample = _mask_quoted_text(sample, dialect)
        stray_count = masked_sample.count('"') + masked_sample.count("'")
        if dialect.quote == "'":  # Apostrophes can pair up by chance, so require half as many.
            stray_count *= 2
        consistency = _measure_consistency(_split_rows(masked_sample, separator))
        # Escapes win a tie only if they explain every backslash, which they do not in a path.
        return -stray_count, dialect.quote == '"', consistency, "\\" not in masked_sample

    candidates = (Dialect(separator, *quoting) for quoting in product("\"'", (False, True)))
    return max(candidates, key=rank_quoting)


def _score_separator(sample: str, dialect: Dialect) -> float:
    """The consistency of the rows, reduced by the evidence for another separator."""
    rows = _split_rows(_mask_quoted_text(sample, dialect), dialect.separator)
    if not rows:
        return 0
    score = SEPARATOR_WEIGHTS[dialect.separator] * _measure_consistency(rows)
    # A header such as id;tags is the only evidence against commas if each row has a list.
    if any(len(row) == 1 and re.search(r"[\t;,|]\S", row[0]) for row in rows):
        score *= 0.75
    clean_flags = [[not _is_split_incorrectly(cell.strip()) for cell in row] for row in rows]
    clean_row_share = fmean(map(all, clean_flags))
    clean_cell_share = fmean(chain.from_iterable(clean_flags))
    return score * (1 + clean_row_share + clean_cell_share / 4)


def _is_split_incorrectly(cell: str) -> bool:
    """Whether `cell` has an unpaired quote, or what may be the real separator."""
    has_separator = bool(_SEPARATOR.search(cell)) and not _QUANTITY.fullmatch(cell)
    return has_separator or cell.count('"') % 2 == 1


def _measure_consistency(rows: list[list[str]]) -> float:
    """From 0 to 1: how close the rows are to their most common width. One cell counts as 0."""
    widths = [len(row) for row in rows if len(row) > 1]
    if not widths:
        return 0
    mode = max(multimode(widths))
    return sum(min(width, mode) / max(width, mode) for width in widths) / len(rows)


def _mask_quoted_text(sample: str, dialect: Dialect) -> str:
    """Replaces each well-formed quoted cell, and each escape outside one, with a letter."""
    separator = r" \t" if dialect.separator == " " else re.escape(dialect.separator)
    quote = dialect.quote
    padding = "" if dialect.separator == " " else " *+"
    # Apostrophes on different lines, as in 'tis and dogs', pair up only in a file like 'a','b'.
    allows_newlines = quote == '"' or f"'{dialect.separator}'" in sample
    character = f"[^{quote}]" if allows_newlines else rf"[^{quote}\n]"
    if dialect.has_escapes:
        character = rf"\\.|{character}"
    quoted_cell = rf"{quote}(?:{character}|{quote}{quote})*+{quote}"
    pattern = rf"(?<![^{separator}\n]){padding}{quoted_cell}{padding}(?![^{separator}\n])"
    if dialect.has_escapes:
        pattern += rf"|\\[{separator}{quote}\\]"
    return re.sub(pattern, "q", sample)


def _split_rows(masked_sample: str, separator: str) -> list[list[str]]:
    lines = (line for line in masked_sample.split("\n") if line.strip())
    return [line.split(None if separator == " " else separator) for line in lines]


def _is_aligned(sample: str, separator: str) -> bool:
    """Whether columns are space-aligned, and `separator` is only a stray tab or decimal comma."""
    lines = [re.sub(r'"[^"]*"', "q", line) for line in sample.split("\n") if line.strip()]
    spaced_lines = [line for line in lines if _SPACED_NUMBERS.search(line)]
    parts = (part for line in spaced_lines for part in line.split() if separator in part)
    return len(spaced_lines) > len(lines) / 2 and all(re.fullmatch(_NUMBER, part) for part in parts)
