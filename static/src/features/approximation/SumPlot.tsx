/** f with its ε band, and F. */

import { computed } from "@preact/signals";
import { useRef } from "preact/hooks";
import { traceCircle } from "../../components/axes";
import { Canvas, type DrawFunction } from "../../components/Canvas";
import { type Axes, createScales, drawPlot, PlotLegend } from "../../components/Plot";
import { getPointerPosition } from "../../lib/events";
import { t } from "../../lib/i18n";
import { getElementSize } from "../../lib/scale";
import { palette } from "../../lib/theme";
import {
  drawLine,
  type FunctionPoint,
  keyboardCursor,
  moveKeyboardCursor,
} from "./functionDrawing";
import { approximation, drawnValues, epsilon, hasSum } from "./store";

/** The domain depends only on f, so that it stays fixed while F changes. */
export const axes = computed<Axes>(() => {
  const f = drawnValues.value || !approximation.value ? [-1, 1] : approximation.value.f;
  const [low, high] = [Math.min(0, ...f), Math.max(0, ...f)];
  const margin = 0.15 * (high - low) || 1;
  return { xDomain: [0, 1], yDomain: [low - margin, high + margin] };
});

const drawSum: DrawFunction = (context, size) => {
  if (!approximation.value) return;
  const { x: xs, f, F, worst_x } = approximation.value;
  const { foreground, accent, line, warning } = palette.value;
  const { x, y } = createScales(axes.value, size);
  const series = [
    { x: xs, y: f, color: foreground },
    ...(hasSum.value ? [{ x: xs, y: F, color: accent, width: 2.5 }] : []),
  ];
  drawPlot(context, size, axes.value, series, () => {
    context.beginPath();
    for (const [index, value] of f.entries())
      context.lineTo(x(xs[index]), y(value + epsilon.value));
    for (const [index, value] of [...f.entries()].reverse())
      context.lineTo(x(xs[index]), y(value - epsilon.value));
    context.fillStyle = line;
    context.fill();
    const maxErrorIndex = Math.round(worst_x * (xs.length - 1));
    context.fillStyle = warning;
    if (hasSum.value)
      context.fillRect(
        x(xs[maxErrorIndex]) - 1.5,
        y(f[maxErrorIndex]),
        3,
        y(F[maxErrorIndex]) - y(f[maxErrorIndex]),
      );
  });
  if (!keyboardCursor.value || !drawnValues.value) return;
  context.beginPath();
  traceCircle(
    context,
    x(keyboardCursor.value[0] / (drawnValues.value.length - 1)),
    y(keyboardCursor.value[1]),
    6,
  );
  context.fillStyle = accent;
  context.fill();
};

export function SumPlot() {
  const lastPoint = useRef<FunctionPoint | null>(null);

  function drawAtPointer(event: PointerEvent) {
    const [canvas, values] = [event.currentTarget as Element, drawnValues.value];
    if (!values || !canvas.hasPointerCapture(event.pointerId)) return;
    const [{ x, y }, pointer] = [
      createScales(axes.value, getElementSize(canvas)),
      getPointerPosition(event),
    ];
    const index = Math.round(x.clamp(true).invert(pointer.x) * (values.length - 1));
    const point: FunctionPoint = [index, y.clamp(true).invert(pointer.y)];
    drawLine(lastPoint.current ?? point, point);
    lastPoint.current = point;
  }

  const { foreground, accent, line, warning } = palette.value;
  return (
    <figure class="figure">
      <PlotLegend
        series={[
          { name: "f", color: foreground },
          { name: "F", color: accent },
          { name: "f ± ε", color: line },
          { name: t("largest-error"), color: warning },
        ]}
      />
      <div class="surface">
        <Canvas
          id="sum"
          class={drawnValues.value ? "drawing" : undefined}
          draw={drawSum}
          role={drawnValues.value ? "application" : "img"}
          tabIndex={drawnValues.value ? 0 : undefined}
          aria-label={t(drawnValues.value ? "drawing-description" : "sum-title")}
          onKeyDown={moveKeyboardCursor}
          onBlur={() => {
            keyboardCursor.value = null;
          }}
          onPointerDown={(event) => {
            if (drawnValues.value) event.currentTarget.setPointerCapture(event.pointerId);
            lastPoint.current = null;
            drawAtPointer(event);
          }}
          onPointerMove={drawAtPointer}
        />
      </div>
    </figure>
  );
}
