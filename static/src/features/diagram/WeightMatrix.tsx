/** The weights beside a wide layer: a heat map, or for pixels an image for each neuron. */

import { effect } from "@preact/signals";
import { rgb } from "d3-color";
import { useLayoutEffect, useRef } from "preact/hooks";
import { paintPixels } from "../../components/Canvas";
import { MAX_LEVEL, signedColors } from "../../lib/colors";
import { getPointerPosition } from "../../lib/events";
import { t } from "../../lib/i18n";
import { clamp } from "../../lib/math";
import { getElementSize, toRem } from "../../lib/scale";
import { palette } from "../../lib/theme";
import { getLayerName } from "../network/labels";
import { framePayload } from "../network/serverState";
import {
  displayMode,
  enlargeNeuron,
  hoveredElement,
  type Selection,
  selection,
  setHoveredElement,
} from "../network/viewState";
import { displayValues, getActivations, getSignedIntensity } from "./displayValues";
import type { Column, Layout } from "./layout";

const [GAP_MARGIN, MAX_CELL_SIDE, MIN_MATRIX_SIDE] = [14, 26, 30];

interface Props {
  layer: number;
  layout: Layout;
}

/** A smaller tile widens to this when it shows a number. It must match diagram.css. */
const MIN_TILE_WIDTH = 38;

const getHalfWidth = ({ width, isStrip }: Column) =>
  (isStrip ? width : Math.max(width, MIN_TILE_WIDTH)) / 2;

/** The space between a layer and the one before it. */
function getGap({ layer, layout: { columns } }: Props) {
  const [source, target] = [columns[layer - 1], columns[layer]];
  const [left, right] = [
    source.x + getHalfWidth(source) + GAP_MARGIN,
    target.x - getHalfWidth(target) - GAP_MARGIN,
  ];
  const center = { x: (left + right) / 2, y: target.top + target.height / 2 };
  return {
    center,
    width: Math.max(8, right - left),
    height: Math.max(source.height, target.height),
  };
}

function getBoxStyle({ x, y }: { x: number; y: number }, width: number, height: number) {
  return {
    left: toRem(x - width / 2),
    top: toRem(y - height / 2),
    width: toRem(width),
    height: toRem(height),
  };
}

/** The pointer's position in the element, as fractions of its height and its width. */
function getFractions(event: MouseEvent): [number, number] {
  const [{ x, y }, { width, height }] = [
    getPointerPosition(event),
    getElementSize(event.currentTarget),
  ];
  return [clamp(y / height, 0, 0.9999), clamp(x / width, 0, 0.9999)];
}

function paintMatrix(canvas: HTMLCanvasElement, layer: number): void {
  const [payload, mode, colors] = [framePayload.value, displayMode.value, signedColors.value];
  const { matrix, delta } = payload.layers[layer - 1] ?? {};
  if (!matrix) return;
  const { levels, magnitude, column_count: width, row_stride, column_stride } = matrix;
  const [inputs, { maxMagnitude }] = [getActivations(payload, layer - 1), displayValues.value];
  paintPixels(canvas, { width, height: levels.length / width }, (index) => {
    const root = (2 * levels[index]) / MAX_LEVEL - 1;
    const factor =
      mode === "a"
        ? inputs[(index % width) * column_stride]
        : mode === "delta"
          ? delta[Math.floor(index / width) * row_stride]
          : 1;
    const intensity =
      getSignedIntensity(root * Math.abs(root) * magnitude * factor, maxMagnitude) || 0;
    return colors[Math.round(((intensity + 1) / 2) * MAX_LEVEL)];
  });
}

export function WeightMatrix({ layer, layout }: Props) {
  const canvas = useRef<HTMLCanvasElement>(null);
  useLayoutEffect(
    () => effect(() => void (canvas.current && paintMatrix(canvas.current, layer))),
    [layer],
  );
  const [inputs, units] = [layout.columns[layer - 1].units, layout.columns[layer].units];
  const gap = getGap({ layer, layout });
  const width = Math.min(gap.width, Math.max(MIN_MATRIX_SIDE, MAX_CELL_SIDE * inputs));
  const height = Math.min(gap.height, Math.max(MIN_MATRIX_SIDE, MAX_CELL_SIDE * units));

  function findWeight(event: MouseEvent): Selection | null {
    const { matrix } = framePayload.peek().layers[layer - 1] ?? {};
    if (!matrix) return null;
    const [down, across] = getFractions(event);
    const [rowCount, columnCount] = [
      matrix.levels.length / matrix.column_count,
      matrix.column_count,
    ];
    const unit = Math.floor(down * rowCount) * matrix.row_stride;
    return { layer, unit, column: 1 + Math.floor(across * columnCount) * matrix.column_stride };
  }

  const marked = [hoveredElement.value, selection.value].find(
    (cell) => cell?.layer === layer && cell.column,
  );
  return (
    <button
      type="button"
      class="weight-matrix"
      style={getBoxStyle(gap.center, width, height)}
      aria-label={t("matrix-of", { layer: getLayerName(layer), units, inputs })}
      onPointerMove={(event) => setHoveredElement(findWeight(event))}
      onPointerLeave={() => setHoveredElement(null)}
      onClick={(event) => {
        selection.value = findWeight(event);
      }}
    >
      <canvas ref={canvas} />
      {marked?.column && (
        <span
          style={{
            left: `${(100 * (marked.column - 0.5)) / inputs}%`,
            top: `${(100 * (marked.unit + 0.5)) / units}%`,
          }}
        />
      )}
    </button>
  );
}

/** The server sends the first 100 images at most. */
export function FirstLayerImages({ layout }: { layout: Layout }) {
  const canvas = useRef<HTMLCanvasElement>(null);
  const [gap, count] = [getGap({ layer: 1, layout }), Math.min(layout.columns[1].units, 100)];
  const getSide = (columnCount: number) =>
    Math.min(gap.width / columnCount, gap.height / Math.ceil(count / columnCount));
  let columnCount = 1;
  for (let candidate = 2; candidate <= count; candidate++)
    if (getSide(candidate) > getSide(columnCount)) columnCount = candidate;
  const [rowCount, side] = [Math.ceil(count / columnCount), getSide(columnCount)];
  useLayoutEffect(
    () =>
      effect(() => {
        const [{ weights }, colors] = [framePayload.value, signedColors.value];
        if (!weights || !canvas.current) return;
        const { size, levels } = weights;
        const [pitch, background] = [size + 1, rgb(palette.value.card)];
        const width = columnCount * pitch - 1;
        paintPixels(canvas.current, { width, height: rowCount * pitch - 1 }, (index) => {
          const [x, y] = [index % width, Math.floor(index / width)];
          const unit = Math.floor(y / pitch) * columnCount + Math.floor(x / pitch);
          const isGap = x % pitch === size || y % pitch === size;
          return (
            (!isGap && colors[levels[(unit * size + (y % pitch)) * size + (x % pitch)]]) ||
            background
          );
        });
      }),
    [columnCount, rowCount],
  );

  function findNeuron(event: MouseEvent): Selection | null {
    const [down, across] = getFractions(event);
    const unit = Math.floor(down * rowCount) * columnCount + Math.floor(across * columnCount);
    return unit < count ? { layer: 1, unit } : null;
  }

  return (
    <button
      type="button"
      class="weight-matrix images"
      style={getBoxStyle(gap.center, side * columnCount, side * rowCount)}
      aria-label={t("first-layer-images", { count })}
      onPointerMove={(event) => enlargeNeuron(findNeuron(event))}
      onPointerLeave={() => enlargeNeuron(null)}
      onClick={(event) => {
        selection.value = findNeuron(event);
      }}
    >
      <canvas ref={canvas} />
    </button>
  );
}
