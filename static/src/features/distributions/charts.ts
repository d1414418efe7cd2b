import { computed } from "@preact/signals";
import { scaleLinear } from "d3-scale";
import type { Schemas } from "../../api/client";
import { drawAxes, traceCircle } from "../../components/axes";
import type { CanvasContext, DrawFunction } from "../../components/Canvas";
import { getLogDomain } from "../../components/Plot";
import { formatPowerOfTen, formatTrimmed } from "../../lib/format";
import { t } from "../../lib/i18n";
import { palette } from "../../lib/theme";
import { getLayerName } from "../network/labels";
import { applyNotation, getLayerNumber } from "../network/notation";
import { framePayload } from "../network/serverState";
import { hasSharedRange } from "../network/viewState";

type Box = [left: number, top: number, width: number, height: number];

const [LABEL_WIDTH, HEADING_HEIGHT, CAPTION_HEIGHT] = [56, 20, 16];
const [MIN_NAMED_COLUMN_WIDTH, MIN_CAPTIONED_COLUMN_WIDTH] = [72, 50];

export const histograms = computed(() => framePayload.value.histograms);

export function listQuantities() {
  const { positive, comparison, negative, muted } = palette.value;
  return [
    { key: "z", name: "z", color: positive },
    { key: "a", name: "a", color: comparison },
    { key: "delta", name: "δ", color: negative },
    { key: "W", name: applyNotation("W"), color: muted, dash: [4, 3] },
  ];
}

/** A row for each quantity, and a column for each layer. */
export const drawHistograms: DrawFunction = (context, { width, height }) => {
  const [layers, quantities] = [histograms.value?.layers ?? [], listQuantities()];
  const columnWidth = (width - LABEL_WIDTH) / layers.length;
  const rowHeight = (height - HEADING_HEIGHT) / quantities.length;
  const hasCaptions = columnWidth >= MIN_CAPTIONED_COLUMN_WIDTH && rowHeight > 44;
  const [gap, font] = [Math.min(8, columnWidth / 8), context.font];
  context.textAlign = "center";
  context.textBaseline = "top";
  layers.forEach((layer, index) => {
    const left = LABEL_WIDTH + index * columnWidth;
    const drawText = (text: string, top: number) => {
      context.fillStyle = palette.value.muted;
      context.fillText(text, left + (columnWidth - gap) / 2, top);
    };
    if (columnWidth >= MIN_NAMED_COLUMN_WIDTH) drawText(getLayerName(index + 1), 2);
    else if (index % Math.ceil(18 / columnWidth) === 0)
      drawText(String(getLayerNumber(index + 1)), 2);
    quantities.forEach(({ key, color }, row) => {
      const top = HEADING_HEIGHT + row * rowHeight;
      const barHeight = rowHeight - 5 - (hasCaptions ? CAPTION_HEIGHT : 0);
      drawBars(context, layer[key], [left, top, columnWidth - gap, barHeight], color);
      const { variance, extent } = layer[key];
      const caption = hasSharedRange.value
        ? `σ ${formatTrimmed(Math.sqrt(variance), 2)}`
        : `±${formatTrimmed(extent, 2)}`;
      if (hasCaptions) drawText(caption, top + barHeight + 3);
    });
  });
  quantities.forEach(({ key, name }, row) => {
    const top = HEADING_HEIGHT + (row + 0.5) * rowHeight - 26;
    context.fillStyle = palette.value.foreground;
    context.font = 'italic 18px Cambria, "STIX Two Text", "Times New Roman", serif';
    context.fillText(name, LABEL_WIDTH / 2 - 2, top);
    context.font = font;
    context.fillStyle = palette.value.muted;
    if (hasSharedRange.value && layers.length)
      context.fillText(
        `±${formatTrimmed(layers[0][key].extent, 2)}`,
        LABEL_WIDTH / 2 - 2,
        top + 20,
      );
  });
};

function drawBars(
  context: CanvasContext,
  { counts }: Schemas["HistogramPayload"],
  [left, top, width, height]: Box,
  color: string,
): void {
  context.fillStyle = `${palette.value.line}66`;
  context.beginPath();
  context.roundRect(left, top, width, height, 4);
  context.fill();
  const [barWidth, scale] = [width / counts.length, (height - 3) / Math.max(...counts)];
  context.fillStyle = color;
  context.beginPath();
  counts.forEach((count, bin) => {
    const barHeight = count && Math.max(1, count * scale);
    context.rect(left + bin * barWidth, top + height - barHeight, barWidth, barHeight);
  });
  context.fill();
}

export const drawVariances: DrawFunction = (context, { width, height }) => {
  const layers = histograms.value?.layers ?? [];
  const variances = layers.flatMap((layer) => Object.values(layer).map(({ variance }) => variance));
  const [first, last] = [getLayerNumber(1), getLayerNumber(layers.length)];
  const x = scaleLinear([first - 0.3, last + 0.3], [46, width - 8]);
  const y = scaleLinear(getLogDomain(variances.filter(Number.isFinite)), [height - 36, 8]).clamp(
    true,
  );
  drawAxes(
    context,
    { scale: x, ticks: x.ticks(width / 40).filter(Number.isInteger), formatTick: String },
    {
      scale: y,
      ticks: y.ticks(Math.min(6, height / 30)).filter(Number.isInteger),
      formatTick: formatPowerOfTen,
    },
    true,
  );
  context.textAlign = "center";
  context.fillText(t("axis-layer"), x((first + last) / 2), height - 8);
  for (const { key, color, dash } of listQuantities()) {
    const positions = layers.map(
      (layer, index) => [x(first + index), y(Math.log10(layer[key].variance || 1e-320))] as const,
    );
    context.strokeStyle = context.fillStyle = color;
    context.lineWidth = 2;
    context.setLineDash(dash ?? []);
    context.beginPath();
    for (const position of positions) context.lineTo(...position);
    context.stroke();
    context.beginPath();
    for (const position of positions) traceCircle(context, ...position, 2.5);
    context.fill();
  }
};
