/** The data and the input grid, mapped into one layer's space. */
import { computed } from "@preact/signals";
import { interpolateRgb } from "d3-interpolate";
import { Canvas, type CanvasContext, type DrawFunction } from "../../components/Canvas";
import { SegmentedControl, Select } from "../../components/controls";
import * as plane from "../../components/plane";
import { getClassColor } from "../../lib/colors";
import { t } from "../../lib/i18n";
import { range } from "../../lib/math";
import { palette } from "../../lib/theme";
import { getLayerName } from "../network/labels";
import { framePayload, points, settings } from "../network/serverState";
import { selectedHiddenSpace, showsTestPoints } from "../network/viewState";

function tracePolyline(context: CanvasContext, { x, y }: plane.Plane, pairs: Float64Array): void {
  for (let index = 0; index < pairs.length; index += 2)
    context[index ? "lineTo" : "moveTo"](x(pairs[index]), y(pairs[index + 1]));
}

const drawHiddenSpace: DrawFunction = (context, size) => {
  const hiddenSpace = framePayload.value.hidden_space;
  if (!hiddenSpace) return;
  const { foreground, muted, zero } = palette.value;
  const dataPlane = plane.createPlane(size, hiddenSpace);
  plane.drawPlaneAxes(context, dataPlane, hiddenSpace.unit_count > 1);
  plane.clipToPlane(context, dataPlane);
  context.fillStyle = zero;
  context.fill();

  hiddenSpace.regions?.forEach((outline, label) => {
    context.beginPath();
    tracePolyline(context, dataPlane, outline);
    context.closePath();
    context.fillStyle = interpolateRgb(zero, getClassColor(label))(0.24);
    context.fill();
  });
  context.beginPath();
  for (let index = 0; index < hiddenSpace.lines.length; index += 2 * hiddenSpace.node_count) {
    tracePolyline(
      context,
      dataPlane,
      hiddenSpace.lines.subarray(index, index + 2 * hiddenSpace.node_count),
    );
  }
  context.strokeStyle = muted;
  context.globalAlpha = 0.4;
  context.lineWidth = 1;
  context.stroke();
  context.globalAlpha = 1;
  if (hiddenSpace.regions) drawBoundaries(context, dataPlane, hiddenSpace.regions, foreground);

  const projectedPoints = { ...points.value, positions: hiddenSpace.positions };
  plane.drawPoints(
    context,
    dataPlane,
    projectedPoints,
    settings.value.data.classes,
    showsTestPoints.value,
  );
  plane.drawRing(
    context,
    [dataPlane.x(hiddenSpace.selected_position[0]), dataPlane.y(hiddenSpace.selected_position[1])],
    plane.getPointRadius(dataPlane, projectedPoints) + 4,
    foreground,
  );
};

/** Draws the edges of `regions`, except those on the plot's border. */
function drawBoundaries(
  context: CanvasContext,
  { x, y }: plane.Plane,
  regions: Float64Array[],
  color: string,
) {
  context.beginPath();
  for (const outline of regions) {
    for (let index = 0; index < outline.length; index += 2) {
      const next = (index + 2) % outline.length;
      const isOnBorder = [x, y].some((scale, axis) =>
        scale.domain().some((end) => outline[index + axis] === end && outline[next + axis] === end),
      );
      if (isOnBorder) continue;
      context.moveTo(x(outline[index]), y(outline[index + 1]));
      context.lineTo(x(outline[next]), y(outline[next + 1]));
    }
  }
  context.strokeStyle = color;
  context.lineWidth = 1.75;
  context.stroke();
}

const caption = computed(() => {
  const hiddenSpace = framePayload.value.hidden_space;
  if (!hiddenSpace) return "";
  if (hiddenSpace.regions) return t("space-logistic");
  if (hiddenSpace.unit_count > 2)
    return t("space-components", { percent: Math.round(100 * hiddenSpace.explained_variance) });
  return t(hiddenSpace.unit_count === 1 ? "space-one-unit" : "space-two-units");
});

export function HiddenSpace({ layer, side }: { layer: number; side: "z" | "a" }) {
  return (
    <>
      <div class="plot">
        <Canvas
          id="hidden-space"
          draw={drawHiddenSpace}
          role="img"
          aria-label={t("space-description")}
        />
      </div>
      <p class="secondary-text caption">{caption}</p>
      <footer>
        <Select
          label={t("space-layer")}
          value={layer}
          options={range(0, settings.value.layers.length + 1)}
          formatOption={getLayerName}
          onChange={(layer) => {
            selectedHiddenSpace.value = { layer, side };
          }}
        />
        {layer > 0 && (
          <SegmentedControl
            label={t("space-side")}
            value={side}
            options={["z", "a"] as const}
            formatOption={(option) => (
              <>
                {t(`space-${option}`)} <i>{option}</i>
              </>
            )}
            onChange={(side) => {
              selectedHiddenSpace.value = { layer, side };
            }}
          />
        )}
      </footer>
    </>
  );
}
