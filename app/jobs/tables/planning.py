"""Selects a table's inputs, target and task, inferring whatever the user did not specify."""

import re

from app import limits
from app.schemas.data import TableData
from engine.data.preprocessing import LeftOut, Reason
from engine.data.table import Column, ColumnSelection, Table, is_numbered_target
from engine.errors import FieldPath, InputError

MAX_INFERRED_CLASSES = 20
_TARGET_NAME = re.compile(
    r"(?i)target|label|class|y1?|outcome|diagnosis|species|survived|类别|标签"
)


def infer_target(table: Table) -> Column:
    candidates = [column for column in table.columns if not column.left_out] or table.columns
    candidates = [column for column in candidates if len(column.distinct_values) > 1] or candidates
    names = {column.name.lower() for column in candidates}
    # Beside x and z, y is a coordinate.
    name_matches = [
        column
        for column in candidates
        if _TARGET_NAME.fullmatch(column.name) and not (column.name.lower() == "y" and "x" in names)
    ]
    return (name_matches or candidates)[-1]


def is_classification_target(column: Column) -> bool:
    """True for labels, two values, or a few recurring, nearly consecutive integers from 0 or 1."""
    if column.kind != "number":
        return True
    values = column.distinct_values
    if not _has_few_integers(column):
        return len(values) == 2
    is_dense = values[-1] - values[0] < max(len(values), min(10, 1.5 * len(values)))
    return bool(values[0] in (0, 1) and is_dense)


def is_task_uncertain(column: Column) -> bool:
    """A few integers other than 0, 1, 2 … or 1, 2, 3 … could be classes or quantities."""
    if column.kind != "number" or not _has_few_integers(column):
        return False
    values = column.distinct_values
    return bool(values[0] not in (0, 1) or values[-1] - values[0] >= len(values))


def _has_few_integers(column: Column) -> bool:
    values = column.distinct_values
    is_few = 2 < len(values) <= min(MAX_INFERRED_CLASSES, len(column.values) / 3)
    return is_few and not (values % 1).any()


def select_columns(table: Table, spec: TableData) -> ColumnSelection:
    field = ("data", "target")
    target = (
        infer_target(table)
        if spec.target is None
        else _get_column_or_raise(table, spec.target, field)
    )
    if target.kind == "text":
        raise InputError(field, "text-column", name=target.name)
    is_classification = (
        spec.task == "classification" if spec.task else is_classification_target(target)
    )
    if target.kind != "number" and not is_classification:
        raise InputError(("data", "task"), "regression-on-labels", name=target.name)
    if len(target.distinct_values) < 2:
        raise InputError(field, "one-value", name=target.name)
    if is_classification:
        limits.require_at_most(limits.CLASSES, len(target.distinct_values), field, "classes")

    other_columns = [column for column in table.columns if column is not target]
    if spec.inputs is None:
        inputs = [column for column in other_columns if not _get_exclusion_reason(column, target)]
        # If no other input remains, use the numeric columns that were excluded as ids.
        inputs = inputs or [column for column in other_columns if column.kind == "number"]
    else:
        inputs = _resolve_inputs(table, spec.inputs, target)
    if not inputs:
        raise InputError(("data", "inputs"), "no-inputs")
    left_out = tuple(
        LeftOut(column.name, _get_exclusion_reason(column, target) or "not_chosen")
        for column in other_columns
        if column not in inputs
    )
    return ColumnSelection(inputs, target, is_classification, left_out)


def _get_exclusion_reason(column: Column, target: Column) -> Reason | None:
    are_numbered_targets = all(is_numbered_target(candidate.name) for candidate in (column, target))
    return column.left_out or ("other_target" if are_numbered_targets else None)


def _resolve_inputs(table: Table, names: list[str], target: Column) -> list[Column]:
    inputs = []
    for index, name in enumerate(dict.fromkeys(names)):
        field = ("data", "inputs", index)
        inputs.append(_get_column_or_raise(table, name, field))
        if inputs[-1] is target:
            raise InputError(field, "target-as-input", name=name)
        if inputs[-1].kind == "text":
            raise InputError(field, "text-column", name=name)
    return inputs


def _get_column_or_raise(table: Table, name: str, field: FieldPath) -> Column:
    for column in table.columns:
        if column.name == name:
            return column
    raise InputError(field, "no-column", name=name)
