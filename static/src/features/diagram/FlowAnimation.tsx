/** Animates the selected sample's forward and backward passes, or the selected stage. */
import { computed, useSignal, useSignalEffect } from "@preact/signals";
import { useCallback, useRef } from "preact/hooks";
import type { Stage } from "../../api/frames";
import { traceCircle } from "../../components/axes";
import { Canvas, type CanvasContext, type DrawFunction } from "../../components/Canvas";
import { getMaxMagnitude } from "../../lib/colors";
import { t } from "../../lib/i18n";
import { palette, reducedMotion } from "../../lib/theme";
import { framePayload, network, networkStatus } from "../network/serverState";
import { isPlayingSlowly } from "../network/speeds";
import { selectedStage } from "../network/viewState";
import { computeEdgeValues, getIntensity } from "./displayValues";
import { getEdgeEndpoints, getUnitCenter, interpolateEdge, type Layout } from "./layout";

const step = computed(() => network.value.step);

export function FlowAnimation({ layout }: { layout: Layout }) {
  /** From 0 to 1 over one animation cycle; null when idle. */
  const progress = useSignal<number | null>(null);
  const lastStep = useRef(step.peek());

  useSignalEffect(() => {
    const [hasStage, isLooping] = [selectedStage.value !== null, isPlayingSlowly.value];
    const hasStepped =
      !hasStage &&
      !isLooping &&
      step.value === lastStep.current + 1 &&
      networkStatus.peek() === "paused";
    lastStep.current = step.peek();
    const cycleCount = hasStage ? 3 : isLooping ? Number.POSITIVE_INFINITY : hasStepped ? 1 : 0;
    if (reducedMotion.matches || !cycleCount) return;
    const [start, duration] = [performance.now(), hasStage ? 1100 : 2400];
    let animationFrameId = requestAnimationFrame(function tick() {
      const elapsedCycles = (performance.now() - start) / duration;
      progress.value = elapsedCycles < cycleCount ? elapsedCycles % 1 : null;
      if (progress.value !== null) animationFrameId = requestAnimationFrame(tick);
    });
    return () => {
      cancelAnimationFrame(animationFrameId);
      progress.value = null;
    };
  });

  const draw = useCallback<DrawFunction>(
    (context) => {
      const depth = layout.columns.length - 1;
      if (progress.value === null || depth !== framePayload.value.layers.length) return;
      if (!selectedStage.value) drawBothPasses(context, layout, progress.value);
      else if (selectedStage.value.layer <= depth)
        drawStage(context, layout, selectedStage.value, progress.value);
    },
    [layout, progress],
  );
  return <Canvas class="flow" draw={draw} aria-hidden />;
}

/** The first and last diagram columns that `stage` involves. */
export function getStageColumns({ stage, layer }: { stage: Stage; layer: number }, depth: number) {
  if (stage === "delta") return [layer, Math.min(layer + 1, depth)];
  return stage === "a" || stage === "loss" ? [layer, layer] : [layer - 1, layer];
}

function drawBothPasses(context: CanvasContext, layout: Layout, progress: number): void {
  const depth = layout.columns.length - 1;
  const isForward = progress < 0.5;
  const layerPosition = 2 * depth * (isForward ? progress : 1 - progress);
  const layer = Math.min(depth, Math.floor(layerPosition) + 1);
  drawPulses(context, layout, layer, isForward ? "a" : "delta", layerPosition - layer + 1);
  context.fillStyle = palette.value.muted;
  context.textAlign = "center";
  context.fillText(
    t(isForward ? "flow-forward" : "flow-backward"),
    layout.width / 2,
    layout.height - 4,
  );
}

function drawStage(
  context: CanvasContext,
  layout: Layout,
  position: { stage: Stage; layer: number },
  progress: number,
) {
  const [first, last] = getStageColumns(position, layout.columns.length - 1);
  if (first === last) drawHalos(context, layout, last, progress);
  else if (position.stage === "z") drawPulses(context, layout, last, "a", progress);
  else if (position.stage === "delta") drawPulses(context, layout, last, "delta", 1 - progress);
  else if (position.stage === "gradient") {
    // a from the left and δ from the right meet on the edge.
    drawPulses(context, layout, last, "a", progress / 2);
    drawPulses(context, layout, last, "delta", 1 - progress / 2);
  } else {
    context.globalAlpha = Math.sin(Math.PI * progress);
    drawPulses(context, layout, last, "weights", 0.5);
  }
}

/** Draws a dot on each edge into `layer`, at `fraction` of its length, sized by its value. */
function drawPulses(
  context: CanvasContext,
  layout: Layout,
  layer: number,
  mode: "a" | "delta" | "weights",
  fraction: number,
) {
  const edges = computeEdgeValues(framePayload.value, layer, mode);
  const maxMagnitude = getMaxMagnitude(edges.map((edge) => edge.value));
  context.strokeStyle = palette.value.card;
  context.lineWidth = 1.5;
  for (const { unit, input, value } of edges.filter((edge) => edge.value)) {
    const { x, y } = interpolateEdge(getEdgeEndpoints(layout, layer, unit, input), fraction);
    context.fillStyle = value > 0 ? palette.value.positive : palette.value.negative;
    context.beginPath();
    traceCircle(
      context,
      x,
      y,
      1.5 + (edges.length > 30 ? 3 : 5) * getIntensity(value, maxMagnitude),
    );
    context.fill();
    context.stroke();
  }
}

function drawHalos(
  context: CanvasContext,
  { columns }: Layout,
  layer: number,
  progress: number,
): void {
  const column = columns[layer];
  const side = column.size + 16 * progress;
  context.strokeStyle = palette.value.accent;
  context.lineWidth = 3;
  context.globalAlpha = 1 - progress;
  context.beginPath();
  if (column.isStrip)
    context.roundRect(column.x - side / 2, column.top, side, column.units * column.pitch, 6);
  for (let unit = 0; !column.isStrip && unit < column.units; unit++) {
    const { x, y } = getUnitCenter(column, unit);
    context.roundRect(x - side / 2, y - side / 2, side, side, side / 4);
  }
  context.stroke();
}
