/** Plots a neuron's activation function, with the tangent at its z. */
import { scaleLinear } from "d3-scale";
import type { FocusPayload } from "../../api/frames";
import { drawAxes, traceCircle } from "../../components/axes";
import { Canvas, type DrawFunction } from "../../components/Canvas";
import { formatNumber, formatTrimmed } from "../../lib/format";
import { t } from "../../lib/i18n";
import { palette } from "../../lib/theme";
import { renderActivation, renderLayerValue } from "../network/notation";
import { framePayload } from "../network/serverState";

const drawActivation: DrawFunction = (context, { width, height }) => {
  const { focus, layers } = framePayload.value;
  if (!focus) return;
  const { response, da_dz, unit } = focus;
  const layer = layers[focus.layer - 1];
  const [z, a] = [layer.z[unit], (layer.undropped_a ?? layer.a)[unit]];
  const y = scaleLinear(
    [Math.min(0, ...response.a), Math.max(...response.a)],
    [height - 20, 8],
  ).nice(2);
  const formatTick = (tick: number) => formatTrimmed(tick, 2);
  const labelWidths = y.ticks(2).map((tick) => context.measureText(formatTick(tick)).width);
  const left = Math.max(30, 7 + Math.max(...labelWidths));
  const lastLabelWidth = context.measureText(formatTick(-response.z[0])).width;
  const x = scaleLinear([response.z[0], -response.z[0]], [left, width - 4 - lastLabelWidth / 2]);
  drawAxes(
    context,
    { scale: x, ticks: x.ticks(3), formatTick },
    { scale: y, ticks: y.ticks(2), formatTick },
    true,
  );

  context.lineWidth = 2;
  context.strokeStyle = palette.value.foreground;
  context.beginPath();
  response.z.forEach((zValue, index) => {
    context.lineTo(x(zValue), y(response.a[index]));
  });
  context.stroke();

  const angle = Math.atan2(y(a + da_dz) - y(a), x(z + 1) - x(z));
  context.strokeStyle = context.fillStyle = palette.value.accent;
  context.beginPath();
  for (const offset of [-34, 34])
    context.lineTo(x(z) + offset * Math.cos(angle), y(a) + offset * Math.sin(angle));
  context.stroke();
  context.beginPath();
  traceCircle(context, x(z), y(a), 4);
  context.fill();
};

export function ActivationPlot({ focus: { layer, unit, da_dz } }: { focus: FocusPayload }) {
  const { z, a, delta } = framePayload.value.layers[layer - 1];
  const rows = [
    [renderLayerValue("z", layer, unit), z[unit]],
    [renderLayerValue("a", layer, unit), a[unit]],
    [renderActivation(<i>z</i>, true), da_dz],
    [renderLayerValue("δ", layer, unit), delta[unit]],
  ] as const;
  return (
    <div class="response">
      <Canvas draw={drawActivation} role="img" aria-label={t("response-description")} />
      <dl>
        {rows.map(([name, value], index) => (
          <div key={index}>
            <dt>{name}</dt>
            <dd>{formatNumber(value)}</dd>
          </div>
        ))}
      </dl>
    </div>
  );
}
