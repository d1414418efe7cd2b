/** Server state: what socket frames and REST responses last delivered. */

import { computed, signal } from "@preact/signals";
import type { NetworkSummary, Schemas } from "../../api/client";
import type { DiagnosisPayload, ForwardGraphPayload, Frame, PointsPayload } from "../../api/frames";

export const SETTING_KEYS = [
  ...["id", "name", "stored", "can_undo", "data", "parameters"],
  ...["layers", "loss", "training", "init", "init_scale", "seed", "dtype"],
] as const;
export type NetworkSettings = Pick<NetworkSummary, (typeof SETTING_KEYS)[number]>;

// The views mount only after the first frame has set these.
export const catalogue = signal(undefined as unknown as Schemas["Catalogue"]);
export const frame = signal(undefined as unknown as Frame);
/** The summary's fields that training does not change, so that controls skip most frames. */
export const settings = signal(undefined as unknown as NetworkSettings);
export const points = signal(undefined as unknown as PointsPayload);
export const diagnosis = signal(undefined as unknown as DiagnosisPayload);
/** Set by the first frame that has `parameters` instead of `maps`. */
export const forwardGraph = signal(undefined as unknown as ForwardGraphPayload);
/** The displayed keyframe's parameters. They are rounded, so they are drawn but never printed. */
export const keyframeParameters = signal<Float32Array | undefined>(undefined);
export const curve = signal<Float64Array>(new Float64Array());
export const comparedCurve = signal<Float64Array>(new Float64Array());
export const changes = signal<Schemas["Change"][]>([]);
/** The progress of a long replay, from 0 to 1. */
export const replayProgress = signal<number | null>(null);

export const isReady = computed(() => frame.value !== undefined);
export const network = computed(() => frame.value.network);
export const comparedNetwork = computed(() => frame.value.comparison?.network);
export const framePayload = computed(() => frame.value.payload);
export const networkStatus = computed(() => network.value.status);
export const displayedSampleIndex = computed(() => framePayload.value.sample);

export const hasProximalL1 = computed(
  () => settings.value.training.l1 > 0 && settings.value.training.l1_update === "proximal",
);

export function getLayerWidths({
  data,
  layers,
}: Pick<NetworkSummary, "data" | "layers">): number[] {
  return [data.inputs, ...layers.map((layer) => layer.units)];
}
