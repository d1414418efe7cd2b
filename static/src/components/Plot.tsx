/** Lines on linear or logarithmic axes. */
import { scaleLinear } from "d3-scale";
import { formatPowerOfTen, formatTrimmed } from "../lib/format";
import { drawAxes, traceCircle } from "./axes";
import { Canvas, type CanvasContext, type Size } from "./Canvas";

export interface Series {
  x: ArrayLike<number>;
  /** null leaves a gap. */
  y: ArrayLike<number | null>;
  color: string;
  name?: string;
  width?: number;
  dash?: number[];
  hasMarkers?: boolean;
}

export interface Axes {
  /** On a logarithmic axis, powers of ten. */
  xDomain: [number, number];
  yDomain: [number, number];
  isLogX?: boolean;
  isLogY?: boolean;
}

export function createScales({ xDomain, yDomain }: Axes, { width, height }: Size) {
  return { x: scaleLinear(xDomain, [46, width - 18]), y: scaleLinear(yDomain, [height - 22, 10]) };
}

/** The powers of ten that enclose the positive values. */
export function getLogDomain(values: (number | null)[]): [number, number] {
  const exponents = values.flatMap((value) => (value && value > 0 ? [Math.log10(value)] : []));
  if (!exponents.length) return [-16, 0];
  const top = Math.ceil(Math.max(...exponents));
  return [Math.min(top - 1, Math.floor(Math.min(...exponents))), top];
}

export function drawPlot(
  context: CanvasContext,
  size: Size,
  axes: Axes,
  series: Series[],
  drawBackground?: () => void,
) {
  const { x, y } = createScales(axes, size);
  const buildAxis = (scale: typeof x, count: number, isLog?: boolean) => ({
    scale,
    ticks: scale.ticks(count).filter((tick) => !isLog || Number.isInteger(tick)),
    formatTick: isLog ? formatPowerOfTen : (tick: number) => formatTrimmed(tick, 3),
  });
  drawAxes(
    context,
    buildAxis(x, Math.min(8, size.width / 70), axes.isLogX),
    buildAxis(y, 4, axes.isLogY),
    true,
  );
  context.save();
  context.beginPath();
  context.rect(40, 4, size.width - 40, size.height - 22);
  context.clip();
  drawBackground?.();
  context.lineJoin = "round";
  for (const line of series) {
    const positions = Array.from(line.x, (xValue, index) => [
      x(axes.isLogX ? Math.log10(xValue) : xValue),
      y(axes.isLogY ? Math.log10(line.y[index] ?? Number.NaN) : (line.y[index] ?? Number.NaN)),
    ]);
    context.strokeStyle = context.fillStyle = line.color;
    context.lineWidth = line.width ?? 2;
    context.setLineDash(line.dash ?? []);
    context.beginPath();
    positions.forEach(([left, top], index) => {
      context[Number.isFinite(positions[index - 1]?.[1]) ? "lineTo" : "moveTo"](left, top);
    });
    context.stroke();
    context.beginPath();
    for (const [left, top] of line.hasMarkers ? positions : []) traceCircle(context, left, top, 3);
    context.fill();
  }
  context.restore();
}

export function PlotLegend({ series }: { series: Pick<Series, "name" | "color" | "dash">[] }) {
  return (
    <p class="plot-legend">
      {series
        .filter(({ name }) => name)
        .map(({ name, color, dash }) => (
          <span key={name}>
            <span style={{ borderTop: `2.5px ${dash ? "dashed" : "solid"} ${color}` }} />
            {name}
          </span>
        ))}
    </p>
  );
}

export function Plot({
  axes,
  series,
  label,
  xLabel,
}: {
  axes: Axes;
  series: Series[];
  label: string;
  xLabel: string;
}) {
  return (
    <figure class="figure">
      <PlotLegend series={series} />
      <div class="surface">
        <Canvas
          draw={(context, size) => drawPlot(context, size, axes, series)}
          role="img"
          aria-label={label}
        />
      </div>
      <figcaption class="secondary-text">{xLabel}</figcaption>
    </figure>
  );
}
