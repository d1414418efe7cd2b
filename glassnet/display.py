"""HTML for notebooks: tables, a plot of the history, and the live page."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from html import escape

import numpy as np

from glassnet.arrays import Array

MAX_SHOWN_VALUES = 5
PLOT_WIDTH, PLOT_HEIGHT = 520, 220
PLOT_LEFT, PLOT_RIGHT, PLOT_TOP, PLOT_BOTTOM = 64, 508, 28, 186
LINE_COLORS = {"train_loss": "#1f77d0", "test_loss": "#e8820c", "validation_loss": "#2a9d6a"}


def render_table(header: Sequence[str], rows: Iterable[Iterable[object]], caption: str = "") -> str:
    def render_row(cells: Iterable[object], tag: str) -> str:
        return (
            "<tr>"
            + "".join(f"<{tag}>{escape(format_value(cell))}</{tag}>" for cell in cells)
            + "</tr>"
        )

    body = "".join(render_row(row, "td") for row in rows)
    table = f"<table><thead>{render_row(header, 'th')}</thead><tbody>{body}</tbody></table>"
    return f"<p>{escape(caption)}</p>{table}"


def format_value(value: object) -> str:
    if isinstance(value, np.ndarray):
        shown = ",  ".join(map(format_value, value[:MAX_SHOWN_VALUES].tolist()))
        return shown + (", …" if len(value) > MAX_SHOWN_VALUES else "")
    if isinstance(value, float):
        return "" if np.isnan(value) else f"{value:.4g}"
    return "" if value is None else str(value)


def render_frame(embed_url: str, title: str, height: int) -> str:
    style = "width: 100%; max-width: 1000px; border: 1px solid #8884; border-radius: 8px"
    attributes = f'src="{escape(embed_url)}" title="{escape(title)}" height="{height}"'
    return f'<iframe {attributes} style="{style}"></iframe>'


def render_loss_plot(columns: Mapping[str, Array]) -> str:
    """An SVG of each loss against the step, on a log scale if they span two decades."""
    losses = {name: columns[name] for name in LINE_COLORS if not np.isnan(columns[name]).all()}
    steps, values = columns["step"], np.concatenate(list(losses.values()))
    is_log = values.min() > 0 and values.max() > 100 * values.min()
    transform = np.log10 if is_log else np.asarray
    low, high = values.min() if is_log else 0, values.max() or 1

    def get_y(loss: Array) -> Array:
        return np.interp(transform(loss), transform([low, high]), [PLOT_BOTTOM, PLOT_TOP])

    def render_text(x: float, y: float, text: str, anchor: str, color: str = "currentColor") -> str:
        return f'<text x="{x}" y="{y}" text-anchor="{anchor}" fill="{color}">{text}</text>'

    ticks = (np.geomspace if is_log else np.linspace)(low, high, 3)
    parts = []
    for tick, y in zip(ticks, get_y(ticks), strict=True):
        parts.append(f'<path d="M{PLOT_LEFT} {y}H{PLOT_RIGHT}" stroke="#8884"/>')
        parts.append(render_text(PLOT_LEFT - 6, y + 4, f"{tick:.3g}", "end"))
    x = np.interp(steps, [steps[0], max(steps[-1], steps[0] + 1)], [PLOT_LEFT, PLOT_RIGHT])
    for index, (name, loss) in enumerate(losses.items()):
        points = " ".join(f"{a:.1f},{b:.1f}" for a, b in zip(x, get_y(loss), strict=True))
        stroke = f'stroke="{LINE_COLORS[name]}" stroke-width="2"'
        parts.append(f'<polyline points="{points}" fill="none" {stroke}/>')
        parts.append(render_text(PLOT_LEFT + 90 * index, 16, name, "start", LINE_COLORS[name]))
    parts.append(render_text(PLOT_RIGHT, 16, "log scale" if is_log else "", "end"))
    parts.append(render_text(PLOT_LEFT, PLOT_BOTTOM + 18, f"{steps[0]:,}", "start"))
    parts.append(render_text(PLOT_RIGHT, PLOT_BOTTOM + 18, f"step {steps[-1]:,}", "end"))
    size = f'width="{PLOT_WIDTH}" viewBox="0 0 {PLOT_WIDTH} {PLOT_HEIGHT}" style="max-width: 100%"'
    label = 'role="img" aria-label="The loss at each step"'
    return f'<svg {size} {label} font-size="12">{"".join(parts)}</svg>'


@dataclass(frozen=True)
class Html:
    html: str

    def _repr_html_(self) -> str:
        return self.html
