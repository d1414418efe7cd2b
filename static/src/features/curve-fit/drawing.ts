import { computed } from "@preact/signals";
import type { Interval } from "../../api/frames";
import { traceCircle } from "../../components/axes";
import type { CanvasContext, DrawFunction, Size } from "../../components/Canvas";
import { type Axes, createScales, drawPlot, type Series } from "../../components/Plot";
import { drawRing } from "../../components/plane";
import { getMaxMagnitude } from "../../lib/colors";
import { palette } from "../../lib/theme";
import { maps } from "../network/maps";
import { displayedSampleIndex, points, settings } from "../network/serverState";
import {
  enlargedNeuron,
  hasFixedRange,
  selection,
  showsTerms,
  showsTestPoints,
} from "../network/viewState";

const MIN_FIXED_EXTENT = 1.6;

const curves = computed(() => maps.value.curves);
const xLimits = [0, 1].map((end) => computed(() => curves.value?.x_range[end] ?? end));
/** Rounded up, so that the axis changes rarely while the network trains. */
const termExtent = computed(() =>
  showsTerms.value && curves.value && hasFixedRange.value
    ? Math.ceil(getMaxMagnitude(curves.value.terms))
    : 0,
);

export const axes = computed<Axes>(() => {
  const { y_range, value_range } = points.value;
  const extent = Math.max(MIN_FIXED_EXTENT, getMaxMagnitude(value_range), termExtent.value);
  const [low, high] = y_range;
  // Terms are near 0 even if the targets are not.
  const dataDomain: Interval = showsTerms.value
    ? [Math.min(low, low - high), Math.max(high, high - low)]
    : y_range;
  return {
    xDomain: [xLimits[0].value, xLimits[1].value],
    yDomain: hasFixedRange.value ? [-extent, extent] : dataDomain,
  };
});

function createSeries(y: Float32Array, color: string, width: number, dash?: number[]): Series {
  const [low, high] = axes.value.xDomain;
  const x = Array.from(y, (_, node) => low + ((high - low) * node) / (y.length - 1));
  return { x, y, color, width, dash };
}

export const drawFit: DrawFunction = (context, size) => {
  if (!curves.value) return;
  const { output, terms, term_units } = curves.value;
  const { foreground, muted, accent, comparison } = palette.value;
  const neuron = enlargedNeuron.value ?? selection.value;
  const highlightedUnit = neuron?.layer === settings.value.layers.length - 1 ? neuron.unit : -1;
  const series = Array.from(term_units).flatMap((unit, index) => {
    const term = terms.subarray(index * output.length, (index + 1) * output.length);
    if (unit === highlightedUnit) return [createSeries(term, accent, 2.5)];
    return showsTerms.value ? [createSeries(term, `${muted}aa`, 1.1)] : [];
  });
  if (points.value.true_curve)
    series.push(createSeries(points.value.true_curve, comparison, 2, [5, 4]));
  drawPlot(context, size, axes.value, [...series, createSeries(output, foreground, 2.5)]);
};

export function getSamplePosition(
  { x, y }: ReturnType<typeof createScales>,
  index: number,
): [number, number] {
  const { positions } = points.value;
  return [x(positions[2 * index]), y(positions[2 * index + 1])];
}

/** Training points are solid; test points are rings. */
export function drawSamples(
  context: CanvasContext,
  size: Size,
  cursor: [number, number] | null,
): void {
  const [scales, { train_count, values }] = [createScales(axes.value, size), points.value];
  const radius = train_count <= 100 ? 3.2 : 2;
  context.fillStyle = `${palette.value.positive}bb`;
  context.beginPath();
  for (let index = 0; index < train_count; index++)
    traceCircle(context, ...getSamplePosition(scales, index), radius);
  context.fill();
  for (let index = train_count; showsTestPoints.value && index < values.length; index++)
    drawRing(context, getSamplePosition(scales, index), radius, palette.value.test, 1.3);
  const selectedIndex = displayedSampleIndex.value;
  if (selectedIndex !== null && selectedIndex < train_count)
    drawRing(
      context,
      getSamplePosition(scales, selectedIndex),
      radius + 4,
      palette.value.foreground,
    );
  if (cursor) drawRing(context, cursor, 10, palette.value.accent);
}
