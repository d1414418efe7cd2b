/** The value of each edge, bias and neuron in the selected display mode. */
import { computed } from "@preact/signals";
import type { FramePayload } from "../../api/frames";
import { getMaxMagnitude } from "../../lib/colors";
import { isThetaNotation } from "../network/notation";
import { framePayload, keyframeParameters } from "../network/serverState";
import { type DisplayMode, displayMode } from "../network/viewState";

export interface EdgeValue {
  layer: number;
  unit: number;
  /** −1 is the bias unit, which only the Θ notation draws. */
  input: number;
  value: number;
}

export function getActivations(payload: FramePayload, layer: number): Float64Array {
  return payload.layers[layer - 1]?.a ?? payload.input;
}

/** An edge's value is w·a in mode "a", and w·δ in mode "delta". */
export function computeEdgeValues(
  payload: FramePayload,
  layer: number,
  mode: DisplayMode,
): EdgeValue[] {
  const { matrix, weights, biases, dW, db, delta } = payload.layers[layer - 1];
  const previousActivations = getActivations(payload, layer - 1);
  const buildEdge = (unit: number, input: number, weight: number, gradient = 0) => {
    const factor =
      mode === "a" ? (previousActivations[input] ?? 1) : mode === "delta" ? delta[unit] : 1;
    // δ does not flow back into a bias unit.
    if (mode === "delta" && input < 0) return { layer, unit, input, value: 0 };
    return { layer, unit, input, value: mode === "gradients" ? gradient : weight * factor };
  };
  const drawnBiases = isThetaNotation.value && !matrix ? biases : [];
  return [
    ...Array.from(weights, (weight, index) =>
      buildEdge(
        Math.floor(index / previousActivations.length),
        index % previousActivations.length,
        weight,
        dW?.[index],
      ),
    ),
    ...Array.from(drawnBiases, (bias, unit) => buildEdge(unit, -1, bias, db?.[unit])),
  ];
}

/** `flat` holds each layer's [b | W], row by row. */
function replaceParameters(payload: FramePayload, flat: Float32Array): FramePayload {
  let [start, inputCount] = [0, payload.input.length];
  const layers = payload.layers.map((layer) => {
    const biases = layer.biases.map((_, unit) => flat[start + unit * (1 + inputCount)]);
    const weights = layer.weights.map(
      (_, index) => flat[start + index + Math.floor(index / inputCount) + 1],
    );
    [start, inputCount] = [start + biases.length * (1 + inputCount), biases.length];
    return { ...layer, biases, weights };
  });
  return { ...payload, layers };
}

export const displayValues = computed(() => {
  const mode = displayMode.value;
  // The other modes display values derived from the weights, so they need a frame.
  const parameters = mode === "weights" && keyframeParameters.value;
  const payload = parameters
    ? replaceParameters(framePayload.value, parameters)
    : framePayload.value;
  const edges = payload.layers.flatMap((_, index) => computeEdgeValues(payload, index + 1, mode));
  const biases = payload.layers.map((layer) => (mode === "gradients" ? layer.db : layer.biases));
  // Strips have no maps, so they also display a in the "weights" and "gradients" modes.
  const neurons =
    mode === "delta"
      ? [undefined, ...payload.layers.map((layer) => layer.delta)]
      : [payload.input, ...payload.layers.map((layer) => layer.a)];
  const isPerSample = mode === "a" || mode === "delta";
  const maxMagnitude =
    getMaxMagnitude(
      edges.map((edge) => edge.value),
      isPerSample ? [] : payload.layers.map(({ matrix }) => matrix?.magnitude ?? 0),
      ...(isPerSample ? neurons : biases),
    ) || 1;
  return {
    edges,
    biases,
    neurons,
    isPerSample,
    /** One scale for all layers, so that a vanishing δ is visible. */
    maxMagnitude: mode === "weights" ? Math.max(1, maxMagnitude) : maxMagnitude,
  };
});

/** From 0 to 1. The square root keeps small values visible beside large ones. */
export function getIntensity(value: number, maxMagnitude: number): number {
  return Math.min(1, Math.sqrt(Math.abs(value) / maxMagnitude)) || 0;
}

/** The position of `value` on the colour scale, from −1 to 1. */
export function getSignedIntensity(value: number, maxMagnitude: number): number {
  return Math.sign(value) * getIntensity(value, maxMagnitude);
}
