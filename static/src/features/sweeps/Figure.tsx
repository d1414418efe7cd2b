/** The frame that the sweep's plots share: a legend, an SVG of known size, and grid lines. */
import type { ComponentChildren } from "preact";
import { useRef } from "preact/hooks";
import { type Size, useSize } from "../../components/Canvas";
import { formatTrimmed } from "../../lib/format";

export const PLOT_LEFT = 50;

export interface LineStyle {
  name: string;
  color: string;
  isDashed?: boolean;
  hasMarker?: boolean;
}

export function Swatch({ color, isDashed, hasMarker }: Omit<LineStyle, "name">) {
  return (
    <svg class="swatch" style={{ color }} aria-hidden="true">
      <line x2={24} y1={5} y2={5} stroke-dasharray={isDashed ? "6 3" : undefined} />
      {hasMarker && (
        <circle cx={12} cy={5} r={3} fill={isDashed ? "var(--card)" : "currentColor"} />
      )}
    </svg>
  );
}

export function Figure({
  label,
  legend,
  render,
}: {
  label: string;
  legend: LineStyle[];
  render: (size: Size) => ComponentChildren;
}) {
  const element = useRef<HTMLDivElement>(null);
  const size = useSize(element).value;
  return (
    <figure class="sweep-figure">
      <figcaption>
        {legend.map(({ name, ...style }) => (
          <span key={name}>
            <Swatch {...style} />
            {name}
          </span>
        ))}
      </figcaption>
      <div ref={element}>
        <svg role="img" aria-label={label}>
          {size.width > 0 && render(size)}
        </svg>
      </div>
    </figure>
  );
}

export function GridLines(props: {
  ticks: number[];
  getY: (tick: number) => number;
  right: number;
}) {
  return props.ticks.map((tick) => (
    <g key={tick} transform={`translate(0 ${Math.round(props.getY(tick)) + 0.5})`}>
      <line class="grid-line" x1={PLOT_LEFT} x2={props.right} />
      <text x={PLOT_LEFT - 6} dy="0.35em" text-anchor="end">
        {formatTrimmed(tick, 4)}
      </text>
    </g>
  ));
}

/** An SVG path through `points`, with a gap at each null. */
export function buildPath(points: (number[] | null)[]): string {
  return points
    .map((point, index) => (point ? `${points[index - 1] ? "L" : "M"}${point}` : ""))
    .join("");
}
