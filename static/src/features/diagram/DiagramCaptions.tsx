/** Says in plain words what the neurons and the weights are, with a line to an example of each. */
import { computed } from "@preact/signals";
import { traceCircle } from "../../components/axes";
import { Canvas, type DrawFunction } from "../../components/Canvas";
import { t } from "../../lib/i18n";
import { toRem } from "../../lib/scale";
import { palette } from "../../lib/theme";
import { hasPositionInputs } from "../network/labels";
import { maps } from "../network/maps";
import { settings } from "../network/serverState";
import {
  getEdgeEndpoints,
  getUnitCenter,
  interpolateEdge,
  type Layout,
  MAX_TILED_UNITS,
  type Point,
} from "./layout";

interface Caption extends Point {
  title: string;
  detail: string;
}

const tileDescriptionId = computed(() => {
  const { curves, neurons } = maps.value;
  if (!(curves?.neurons ?? neurons)[1]) return "caption-neuron-value";
  return hasPositionInputs.value ? "caption-neuron-detail" : "caption-neuron-inputs";
});

function buildNeuronCaption({ columns: [, column] }: Layout): Caption {
  const { x, y } = getUnitCenter(column, column.units - 1);
  const detail = t(column.isStrip ? "caption-strip-detail" : tileDescriptionId.value);
  const action = t(matchMedia("(hover: none)").matches ? "caption-tap" : "caption-click");
  return {
    x,
    y: y + (column.isStrip ? column.pitch : column.size) / 2 + 2,
    title: t(column.isStrip ? "caption-strip" : "caption-neuron"),
    detail: `${detail} ${action}`,
  };
}

/** Describes the first heat map if there is one, and otherwise an edge of the last layer. */
function buildWeightCaption(layout: Layout): Caption {
  const { columns } = layout;
  const wideIndex = columns.findIndex(({ units }) => units > MAX_TILED_UNITS);
  const layer = wideIndex < 0 ? columns.length - 1 : Math.max(1, wideIndex);
  const [source, target] = [columns[layer - 1], columns[layer]];
  if (wideIndex < 0) {
    const edge = getEdgeEndpoints(layout, layer, target.units - 1, source.units - 1);
    const [title, detail] = [t("caption-edge"), t("caption-edge-detail")];
    return { ...interpolateEdge(edge, 0.5), title, detail };
  }
  return {
    x: (source.x + source.width / 2 + target.x - target.width / 2) / 2,
    y: target.top + 0.75 * target.height,
    title: t("caption-matrix"),
    detail: t(settings.value.data.prepared?.image_side ? "paint-images" : "caption-matrix-detail"),
  };
}

export function DiagramCaptions({ layout, height }: { layout: Layout; height: number }) {
  // Sorted, so that the two lines do not cross.
  const captions = [buildNeuronCaption(layout), buildWeightCaption(layout)].sort(
    (first, second) => first.x - second.x,
  );
  const drawLeaders: DrawFunction = (context, size) => {
    const top = size.height - height;
    context.strokeStyle = context.fillStyle = palette.value.muted;
    context.lineWidth = 1.5;
    context.setLineDash([2, 3]);
    captions.forEach(({ x, y }, index) => {
      // Each caption has one half of the width.
      const startX = index ? Math.max(x, size.width / 2 + 30) : Math.min(x, size.width / 2 - 30);
      if (x > size.width) return;
      context.beginPath();
      context.moveTo(startX, top);
      context.lineTo(x, y);
      context.stroke();
      context.beginPath();
      traceCircle(context, x, y, 3);
      context.fill();
    });
  };
  return (
    <>
      <Canvas class="caption-leaders" draw={drawLeaders} aria-hidden />
      <div class="diagram-captions" style={{ height: toRem(height - 10) }}>
        {captions.map(({ title, detail }) => (
          <p key={title}>
            <b>{title}</b> {detail}
          </p>
        ))}
      </div>
    </>
  );
}
