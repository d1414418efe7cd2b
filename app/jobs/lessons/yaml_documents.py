"""Reads YAML together with its node tree, which has the line of each key."""

import codecs
from collections.abc import Iterator, Sequence
from typing import Any

import yaml

from app.jobs.lessons.issues import Issue, format_value


class _Loader(yaml.SafeLoader):
    def construct_scalar(self, node: yaml.ScalarNode | yaml.MappingNode) -> str:
        """Joins the escaped surrogate pairs that JSON tools write, which UTF-8 cannot encode."""
        text = str(super().construct_scalar(node))
        return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")


def _construct_text(loader: _Loader, node: Any) -> str:
    return loader.construct_scalar(node)


# An option such as Yes or 2027-01-08 is text. Pydantic converts it where a field is a boolean.
for _tag in ("bool", "timestamp", "value"):
    _Loader.add_constructor(f"tag:yaml.org,2002:{_tag}", _construct_text)


def decode_source(content: bytes) -> str:
    is_utf16 = content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    return content.decode("utf-16" if is_utf16 else "utf-8-sig")


def load_document(content: bytes) -> tuple[yaml.Node | None, object] | Issue:
    """Returns the node tree and the value, or the syntax error."""
    try:
        return yaml.compose(content, _Loader), yaml.load(content, _Loader)  # noqa: S506
    except yaml.MarkedYAMLError as error:
        # An unclosed quote or bracket is noticed later than the line that has it.
        is_unclosed = any(word in (error.context or "") for word in ("quoted", "flow", "simple"))
        mark = (is_unclosed and error.context_mark) or error.problem_mark
        if error.problem_mark and "escape" in (error.problem or ""):
            mark = error.problem_mark
        index = mark.line if mark else 0
        text = format_value("".join(decode_source(content).splitlines()[index : index + 1]))
        cause = f"{error.problem}".encode(errors="replace").decode()
        return Issue((), "lesson-syntax", {"cause": cause, "value": text}, line=index + 1)
    except yaml.reader.ReaderError as error:
        return Issue((), "lesson-encoding", line=content.count(b"\n", 0, error.position) + 1)


def find_repeated_keys(node: yaml.Node | None, visited_ids: set[int]) -> Iterator[Issue]:
    """PyYAML keeps only the last value of a repeated key."""
    if not isinstance(node, yaml.CollectionNode) or id(node) in visited_ids:
        return
    visited_ids.add(id(node))
    keys = set()
    for item in node.value:
        key, child = item if isinstance(node, yaml.MappingNode) else (None, item)
        if isinstance(key, yaml.ScalarNode):
            if key.value in keys and key.value != "<<":
                values = {"key": format_value(key.value.encode(errors="replace").decode())}
                yield Issue((), "lesson-key-twice", values, True, key.start_mark.line + 1)
            keys.add(key.value)
        yield from find_repeated_keys(child, visited_ids)


def find_line_number(node: yaml.Node | None, path: Sequence[str | int]) -> int:
    """The 1-based line of the deepest element of `path` that exists in the file."""
    line = 0
    for part in path:
        if isinstance(node, yaml.MappingNode):
            matches = [(key, value) for key, value in node.value if key.value == part]
        elif isinstance(node, yaml.SequenceNode) and isinstance(part, int):
            matches = [(item, item) for item in node.value[part : part + 1]]
        else:
            break
        if not matches:
            break
        line, node = matches[-1][0].start_mark.line, matches[-1][1]
    return line + 1
