"""The NumPy and PyTorch exports. Users' text reaches them only through repr()."""

import inspect
from dataclasses import fields

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from app import assets
from app.domain.experiment import Experiment
from app.jobs.export.operator_templates import ACTIVATIONS, FEATURES
from app.jobs.inspection import split_by_layer
from app.jobs.tables.rows import list_ignored_columns, list_input_columns
from engine.data import cells

_templates = Environment(  # noqa: S701 - these write Python, not HTML
    loader=FileSystemLoader(assets.TEMPLATES / "export"),
    undefined=StrictUndefined,
    trim_blocks=True,
    keep_trailing_newline=True,
)


def _format_arguments(cell_format: cells.CellFormat) -> str:
    values = {field: getattr(cell_format, field.name) for field in fields(cell_format)}
    return ", ".join(
        f"{field.name}={value!r}" for field, value in values.items() if value != field.default
    )


_templates.filters |= {"repr": repr, "arguments": _format_arguments}


def export_numpy(experiment: Experiment) -> bytes:
    return _render_script("numpy", experiment)


def export_pytorch(experiment: Experiment) -> bytes:
    return _render_script("pytorch", experiment)


def _render_script(library: str, experiment: Experiment) -> bytes:
    network, data = experiment.run.network, experiment.data
    columns, target = list_input_columns(data), data.preprocessor and data.preprocessor.target
    has_default_features = data.features in ((), ("x1", "x2"))
    script = _templates.get_template(f"{library}.py.jinja").render(
        network=network,
        activations={layer.activation: ACTIVATIONS[layer.activation] for layer in network.layers},
        weights=[
            (layer.W, layer.b)
            for layer in split_by_layer(experiment.run, experiment.run.parameters)
        ],
        columns=columns,
        has_preprocessor=data.preprocessor is not None,
        ignored_columns=list_ignored_columns(data),
        cell_parser=inspect.getsource(cells).split('"""', 2)[2].strip(),
        features=None if has_default_features else [FEATURES[name][0] for name in data.features],
        target=None if data.classes else target,
        labels=list(target.labels if target else range(data.classes)),
    )
    return script.encode()
