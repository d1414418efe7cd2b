/** Computes the positions of the diagram's layers, neurons and edges. */
import type { Size } from "../../components/Canvas";
import { clamp } from "../../lib/math";

/** Beside a wider layer, a heat map replaces the edges. The layer becomes a grid, or a strip. */
export const MAX_TILED_UNITS = 12;
const MIN_SPACING = 86;
/** Enough for a layer's heading, without its controls. */
const COMPACT_MIN_SPACING = 56;
/** The basic layout has no activation to choose. */
const CAPTIONED_MIN_SPACING = 76;
const CONTROLS_HEIGHT = 84;
const COMPACT_CONTROLS_HEIGHT = 22;
const BIAS_ROW_HEIGHT = 28;
const STRIP_WIDTH = 22;
const [MIN_GRID_PITCH, MAX_GRID_PITCH, MIN_MATRIX_WIDTH] = [19, 40, 64];
/** How much wider than the others the gap is that shows the first layer's weights as images. */
const IMAGE_GAP_FACTOR = 2.6;

export interface Point {
  x: number;
  y: number;
}

export interface Column {
  x: number;
  units: number;
  isStrip: boolean;
  /** The side of a neuron, or the width of a strip. */
  size: number;
  top: number;
  /** The distance between adjacent units. */
  pitch: number;
  /** More than 1 for a grid, which is filled row by row. */
  unitsPerRow: number;
  /** The extent of all units. */
  width: number;
  height: number;
}

export interface Layout extends Size {
  columns: Column[];
  spacing: number;
  /** The widths available for input names and for output names. */
  labelWidths: number[];
  /** True at small sizes, where a layer's controls collapse into its heading. */
  isCompact: boolean;
}

export interface LayoutOptions {
  /** Whether each layer has a map for each unit, and so may be a grid. */
  isMapped?: boolean[];
  hasWeightImages?: boolean;
  captionHeight?: number;
  /** Whether the layers' controls collapse if the diagram would otherwise scroll sideways. */
  avoidsScrolling?: boolean;
}

/** `hasBiasUnits` reserves a row above the neurons. `nameWidths` is for the left and right labels. */
export function computeLayout(
  widths: number[],
  availableSize: Size,
  hasBiasUnits: boolean,
  nameWidths: [number, number],
  {
    isMapped = [],
    hasWeightImages = false,
    captionHeight = 0,
    avoidsScrolling = false,
  }: LayoutOptions = {},
): Layout {
  const isNarrow = availableSize.width < 480;
  const minMargins = isNarrow ? [60, 48] : [80, 64];
  const [namePadding, maxFractions] = isNarrow ? [36, [0.27, 0.26]] : [52, [0.3, 0.2]];
  const [left, right] = nameWidths.map((nameWidth, side) =>
    Math.max(
      minMargins[side],
      Math.min(nameWidth + namePadding, availableSize.width * maxFractions[side]),
    ),
  );
  const extraGapCount = hasWeightImages ? IMAGE_GAP_FACTOR - 1 : 0;
  const gapCount = widths.length - 1 + extraGapCount;
  const fittedSpacing = (availableSize.width - left - right) / gapCount;
  const isCompact = availableSize.height < 340 || (avoidsScrolling && fittedSpacing < MIN_SPACING);
  const spacing = Math.max(
    isCompact ? COMPACT_MIN_SPACING : captionHeight ? CAPTIONED_MIN_SPACING : MIN_SPACING,
    fittedSpacing,
  );
  const start =
    (isCompact ? COMPACT_CONTROLS_HEIGHT : CONTROLS_HEIGHT) + (hasBiasUnits ? BIAS_ROW_HEIGHT : 0);
  const height = Math.max(0, availableSize.height - start - 6 - captionHeight);
  const maxCount = Math.max(1, ...widths.filter((units) => units <= MAX_TILED_UNITS));
  const size = Math.floor(Math.max(12, Math.min(76, spacing * 0.46, (height / maxCount) * 0.84)));

  function arrangeUnits(units: number, layer: number) {
    if (units <= MAX_TILED_UNITS)
      return {
        size,
        pitch: Math.min(height / maxCount, size * 1.65),
        unitsPerRow: 1,
        isStrip: false,
      };
    const unitsPerRow = Math.ceil(units / MAX_TILED_UNITS);
    const rowCount = Math.ceil(units / unitsPerRow);
    const pitch = Math.min(
      MAX_GRID_PITCH,
      height / rowCount,
      (spacing - MIN_MATRIX_WIDTH) / unitsPerRow,
    );
    if (isMapped[layer] && pitch >= MIN_GRID_PITCH)
      return { size: Math.floor(0.84 * pitch), pitch, unitsPerRow, isStrip: false };
    return {
      size: STRIP_WIDTH,
      pitch: Math.min(height / units, 40),
      unitsPerRow: 1,
      isStrip: true,
    };
  }

  const columns = widths.map((units, layer) => {
    const arrangement = arrangeUnits(units, layer);
    const columnHeight = arrangement.pitch * Math.ceil(units / arrangement.unitsPerRow);
    return {
      ...arrangement,
      units,
      x: left + (layer && layer + extraGapCount) * spacing,
      top: start + (height - columnHeight) / 2,
      width: arrangement.size + (arrangement.unitsPerRow - 1) * arrangement.pitch,
      height: columnHeight,
    };
  });
  const width = Math.floor(left + right + spacing * gapCount + 0.01);
  const labelWidths = [left, right].map((margin) => margin - size / 2 - 10);
  return {
    columns,
    spacing,
    labelWidths,
    isCompact,
    width,
    height: availableSize.height,
  };
}

/** Unit −1 is the bias unit. */
export function getUnitCenter(column: Column, unit: number): Point {
  if (unit < 0) return { x: column.x, y: column.top - BIAS_ROW_HEIGHT / 2 };
  const { x, top, pitch, unitsPerRow } = column;
  return {
    x: x + ((unit % unitsPerRow) - (unitsPerRow - 1) / 2) * pitch,
    y: top + (Math.floor(unit / unitsPerRow) + 0.5) * pitch,
  };
}

export function findUnitIndex(column: Column, y: number): number {
  return clamp(Math.floor((y - column.top) / column.pitch), 0, column.units - 1);
}

export interface Edge {
  from: Point;
  to: Point;
}

/** Endpoints are distributed along the target's side, so that each edge is clickable. */
export function getEdgeEndpoints(
  { columns }: Layout,
  layer: number,
  unit: number,
  input: number,
): Edge {
  const [source, target] = [columns[layer - 1], columns[layer]];
  const spread = Math.max(-0.75, (input + 0.5) / source.units - 0.5) * target.size * 0.5;
  return {
    from: {
      x: source.x + (input < 0 ? BIAS_ROW_HEIGHT - 4 : source.size) / 2,
      y: getUnitCenter(source, input).y,
    },
    to: { x: target.x - target.size / 2, y: getUnitCenter(target, unit).y + spread },
  };
}

// Control points at thirds of the width make x linear in t, which simplifies hit testing.
export function traceEdge(path: CanvasPath, { from, to }: Edge): void {
  const third = (to.x - from.x) / 3;
  path.moveTo(from.x, from.y);
  path.bezierCurveTo(from.x + third, from.y, to.x - third, to.y, to.x, to.y);
}

export function interpolateEdge({ from, to }: Edge, t: number): Point {
  return { x: from.x + (to.x - from.x) * t, y: from.y + (to.y - from.y) * t * t * (3 - 2 * t) };
}
