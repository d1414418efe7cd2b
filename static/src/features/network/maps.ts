/** The maps to draw: the frame's own, or those computed from a small network's parameters. */
import { computed } from "@preact/signals";
import type { MapsPayload } from "../../api/frames";
import { chooseGridSize, createGridEvaluator } from "./gridEvaluator";
import { buildClassMap, buildNeuronMaps, buildValueMap } from "./quantizedMaps";
import {
  forwardGraph,
  framePayload,
  getLayerWidths,
  keyframeParameters,
  networkStatus,
  points,
  settings,
} from "./serverState";
import { displayedEnlargedNeuron, isScrubbing, weightPreview } from "./viewState";

const isPreviewing = computed(() => weightPreview.value !== null);
const gridSize = computed(() =>
  chooseGridSize(
    forwardGraph.value,
    networkStatus.value === "playing" || isScrubbing.value || isPreviewing.value,
  ),
);
const gridEvaluator = computed(() =>
  createGridEvaluator(
    forwardGraph.value,
    getLayerWidths(settings.value),
    points.value,
    gridSize.value,
  ),
);

// Separate from `maps`, so that enlarging a neuron does not evaluate the grid again.
const gridMaps = computed(() => {
  const parameters = keyframeParameters.value ?? framePayload.value.parameters ?? [];
  const [values, size] = [gridEvaluator.value(parameters), gridSize.value];
  const outputs = values[values.length - 1];
  return {
    values,
    neurons: forwardGraph.value.layers.map(({ is_mapped, value_range }, layer) =>
      is_mapped ? buildNeuronMaps(values[layer], size, value_range) : null,
    ),
    output: settings.value.data.classes
      ? buildClassMap(outputs, size)
      : buildValueMap(outputs[0], size, points.value.value_range),
  };
});

export const maps = computed<MapsPayload>(() => {
  if (framePayload.value.maps) return framePayload.value.maps;
  const [{ values, neurons, output }, neuron] = [gridMaps.value, displayedEnlargedNeuron.value];
  const a = neuron && values[neuron.layer]?.[neuron.unit];
  if (!a) return { neurons, output };
  const range = forwardGraph.value.layers[neuron.layer].value_range;
  return { neurons, output, enlarged: { ...neuron, ...buildValueMap(a, output.size, range) } };
});
