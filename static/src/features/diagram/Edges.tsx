import { useSignal } from "@preact/signals";
import { useCallback } from "preact/hooks";
import { traceCircle } from "../../components/axes";
import { Canvas, type CanvasContext, type DrawFunction } from "../../components/Canvas";
import { getSignedColor } from "../../lib/colors";
import { getPointerPosition } from "../../lib/events";
import { formatNumber } from "../../lib/format";
import { t } from "../../lib/i18n";
import { palette } from "../../lib/theme";
import { applyNotation } from "../network/notation";
import { framePayload, hasProximalL1 } from "../network/serverState";
import {
  displayMode,
  hoveredElement,
  markedParameters,
  type Selection,
  selection,
  setHoveredElement,
} from "../network/viewState";
import { computeEdgeValues, displayValues, type EdgeValue, getIntensity } from "./displayValues";
import { isDropped } from "./dropout";
import { getEdgeEndpoints, interpolateEdge, type Layout, type Point, traceEdge } from "./layout";

const EDGE_NAMES = { a: "w·a", delta: "w·δ", weights: "w", gradients: "∂R/∂w" };
const HIT_RADIUS = 9;

export function Edges({ layout }: { layout: Layout }) {
  const hovered = useSignal<(Selection & Point) | null>(null);
  const draw = useCallback<DrawFunction>(
    (context) => {
      const highlighted =
        hoveredElement.value?.column === undefined ? selection.value : hoveredElement.value;
      drawEdges(context, layout, highlighted);
      if (hovered.value) drawValue(context, hovered.value);
    },
    [layout, hovered],
  );
  return (
    <Canvas
      class="edges"
      draw={draw}
      role="img"
      aria-label={t("edges-description")}
      onPointerMove={(event) => {
        const pointer = getPointerPosition(event);
        const edge = event.pointerType === "mouse" ? findNearestEdge(layout, pointer) : null;
        hovered.value = edge && { ...edge, ...pointer };
        setHoveredElement(edge);
        event.currentTarget.style.cursor = edge ? "pointer" : "";
      }}
      onPointerLeave={() => {
        hovered.value = null;
        setHoveredElement(null);
      }}
      onClick={(event) => {
        selection.value = findNearestEdge(layout, getPointerPosition(event));
      }}
    />
  );
}

function isHighlighted(edge: EdgeValue, highlighted: Selection | null): boolean {
  return (
    edge.layer === highlighted?.layer &&
    edge.unit === highlighted.unit &&
    edge.input + 1 === highlighted.column
  );
}

/** Omits layers missing from `layout`, which can lag behind the frame. */
function getVisibleEdges(layout: Layout): EdgeValue[] {
  return displayValues.value.edges.filter((edge) => edge.layer < layout.columns.length);
}

function drawEdges(context: CanvasContext, layout: Layout, highlighted: Selection | null): void {
  const { maxMagnitude } = displayValues.value;
  const edges = getVisibleEdges(layout).sort((a, b) => Math.abs(a.value) - Math.abs(b.value));
  const maxLineWidth = Math.max(2.5, Math.min(7, 70 / Math.sqrt(edges.length)));
  const strokeEdge = (edge: EdgeValue, color: string, extraWidth: number) => {
    context.strokeStyle = color;
    context.lineWidth =
      Math.max(1, maxLineWidth * getIntensity(edge.value, maxMagnitude) ** 2) + extraWidth;
    context.beginPath();
    traceEdge(context, getEdgeEndpoints(layout, edge.layer, edge.unit, edge.input));
    context.stroke();
  };
  const getColor = ({ value }: EdgeValue) =>
    value
      ? getSignedColor(Math.sign(value) * (0.2 + 0.8 * getIntensity(value, maxMagnitude)), 1)
      : palette.value.line;
  // With a penalty that makes exact zeros, an edge of weight 0 has been pruned.
  const hidesZeros = displayMode.value === "weights" && hasProximalL1.value;
  for (const edge of edges.filter(({ value }) => value || !hidesZeros)) {
    const isCut = isDropped(edge.layer, edge.unit) || isDropped(edge.layer - 1, edge.input);
    context.globalAlpha = isCut ? 0.18 : 1;
    strokeEdge(edge, getColor(edge), 0);
  }
  context.globalAlpha = 1;
  markedParameters.value.forEach((parameter, index) => {
    const hasEdges =
      parameter.layer < layout.columns.length &&
      !framePayload.value.layers[parameter.layer - 1]?.matrix;
    if (hasEdges) drawAxisMark(context, layout, parameter, index);
  });
  for (const edge of edges.filter((candidate) => isHighlighted(candidate, highlighted))) {
    strokeEdge(edge, palette.value.foreground, 4);
    strokeEdge(edge, getColor(edge), 1);
  }
}

/** Marks a weight or a bias as the landscape's horizontal or vertical axis. */
function drawAxisMark(
  context: CanvasContext,
  layout: Layout,
  { layer, unit, column = 0 }: Selection,
  index: number,
) {
  const edge = getEdgeEndpoints(layout, layer, unit, Math.max(column - 1, 0));
  const biasPosition = { x: edge.to.x - 16, y: edge.to.y + layout.columns[layer].size / 2 + 4 };
  const { x, y } = column ? interpolateEdge(edge, 0.62) : biasPosition;
  context.strokeStyle = context.fillStyle = palette.value.accent;
  context.lineWidth = 2.5;
  context.beginPath();
  if (column) traceEdge(context, edge);
  context.stroke();
  context.beginPath();
  traceCircle(context, x, y, 10);
  context.fill();
  context.fillStyle = palette.value.card;
  context.textAlign = "center";
  context.textBaseline = "middle";
  context.fillText(index ? "↕" : "↔", x, y);
  context.textBaseline = "alphabetic";
}

function drawValue(context: CanvasContext, pointer: Selection & Point): void {
  // Read the frame, because `displayValues` can hold a keyframe's rounded weights.
  const payload = framePayload.value;
  if (pointer.layer > payload.layers.length) return;
  const edge = computeEdgeValues(payload, pointer.layer, displayMode.value).find((candidate) =>
    isHighlighted(candidate, pointer),
  );
  if (!edge) return;
  const text = `${applyNotation(EDGE_NAMES[displayMode.value])} = ${formatNumber(edge.value)}`;
  const width = context.measureText(text).width + 14;
  context.fillStyle = palette.value.foreground;
  context.beginPath();
  context.roundRect(pointer.x - width / 2, pointer.y - 34, width, 22, 6);
  context.fill();
  context.fillStyle = palette.value.card;
  context.textAlign = "center";
  context.fillText(text, pointer.x, pointer.y - 19);
}

function findNearestEdge(layout: Layout, { x, y }: Point): Selection | null {
  let [nearest, minDistance] = [null as Selection | null, HIT_RADIUS];
  for (const { layer, unit, input } of getVisibleEdges(layout)) {
    const edge = getEdgeEndpoints(layout, layer, unit, input);
    const t = (x - edge.from.x) / (edge.to.x - edge.from.x);
    if (t < 0 || t > 1) continue;
    const slope = (6 * t * (1 - t) * (edge.to.y - edge.from.y)) / (edge.to.x - edge.from.x);
    const distance = Math.abs(interpolateEdge(edge, t).y - y) / Math.hypot(1, slope);
    if (distance < minDistance)
      [nearest, minDistance] = [{ layer, unit, column: input + 1 }, distance];
  }
  return nearest;
}
