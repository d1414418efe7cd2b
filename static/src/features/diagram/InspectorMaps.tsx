/** The neuron's map and the output map, for an inspector that hides them or is far from them. */
import type { Neuron } from "../../api/frames";
import { Canvas, type DrawFunction } from "../../components/Canvas";
import { createPlane, drawMap } from "../../components/plane";
import { QuantizedImage } from "../../components/QuantizedImage";
import { t } from "../../lib/i18n";
import { maps } from "../network/maps";
import { points, settings } from "../network/serverState";
import { displayedEnlargedNeuron, isSameSelection } from "../network/viewState";
import { CurveImage } from "./CurveImage";

const CURVE_SIZE = 88;

const drawOutput: DrawFunction = (context, size) => {
  const { output } = maps.value;
  const plane = { ...createPlane(size, points.value), left: 0, top: 0, side: size.width };
  plane.y.range([plane.side, 0]);
  if (output) drawMap(context, plane, output, settings.value.data.classes);
};

function renderNeuronMap({ layer, unit }: Neuron) {
  const { neurons, enlarged, curves } = maps.value;
  const [layerMaps, layerCurves] = [neurons[layer], curves?.neurons[layer]];
  if (layerCurves) {
    const nodeCount = layerCurves.length / settings.value.layers[layer - 1].units;
    const values = layerCurves.subarray(unit * nodeCount, (unit + 1) * nodeCount);
    return <CurveImage values={values} size={CURVE_SIZE} />;
  }
  if (enlarged && isSameSelection(enlarged, { layer, unit }))
    return <QuantizedImage map={enlarged} index={0} />;
  if (layerMaps && (unit + 1) * layerMaps.size ** 2 <= layerMaps.levels.length)
    return <QuantizedImage map={layerMaps} index={unit} />;
  if (curves?.enlarged && isSameSelection(displayedEnlargedNeuron.value, { layer, unit }))
    return <CurveImage values={curves.enlarged} size={CURVE_SIZE} />;
  return null;
}

export function InspectorMaps({ neuron }: { neuron: Neuron }) {
  const { output, curves } = maps.value;
  const neuronMap = renderNeuronMap(neuron);
  return (
    <div class="inspector-maps">
      {neuronMap && (
        <figure>
          {neuronMap}
          <figcaption>{t("this-neuron")}</figcaption>
        </figure>
      )}
      {(curves || output) && (
        <figure>
          {curves ? (
            <CurveImage values={curves.output} size={CURVE_SIZE} />
          ) : (
            <Canvas draw={drawOutput} />
          )}
          <figcaption>{t("output")}</figcaption>
        </figure>
      )}
    </div>
  );
}
