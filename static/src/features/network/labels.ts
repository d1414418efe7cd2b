/** Display names of inputs, classes, layers and stages. */
import { computed } from "@preact/signals";
import type { Neuron, Stage } from "../../api/frames";
import { subscriptDigits } from "../../lib/format";
import { t } from "../../lib/i18n";
import { isBasic } from "../layout/visibility";
import { getLayerNumber } from "./notation";
import { points, settings } from "./serverState";
import { selectedStage } from "./viewState";

/** "sin(x1)" → "sin x₁", "x1*x2" → "x₁x₂" */
export function formatFeatureName(feature: string): string {
  return feature
    .replace(/x\d+/g, subscriptDigits)
    .replace("^2", "²")
    .replace(/[*)]/g, "")
    .replace("(", " ");
}

const tableInputNames = computed(() =>
  points.value.columns.flatMap(({ name, categories }) =>
    categories.length ? categories.map((category) => `${name}: ${category}`) : [name],
  ),
);

/** Whether the network's inputs are exactly the two coordinates of a dot on the output map. */
export const hasPositionInputs = computed(() => settings.value.data.features.join() === "x1,x2");

export function getInputName(unit: number): string {
  const feature = settings.value.data.features[unit];
  if (isBasic.value && !selectedStage.value && /^x[12]$/.test(feature))
    return t(`basic-${feature}`);
  return (
    tableInputNames.value[unit] ??
    formatFeatureName(settings.value.data.features[unit] ?? `x${unit + 1}`)
  );
}

export function getColumnName(column: number): string {
  return points.value.columns[column]?.name ?? subscriptDigits(`x${column + 1}`);
}

export function getClassName(label: number): string {
  return String(settings.value.data.prepared?.labels[label] ?? label);
}

/** The class or target name of output `unit`. A single output represents class 1. */
export function getOutputName(unit: number): string | undefined {
  const { prepared, classes, outputs } = settings.value.data;
  return prepared && classes ? getClassName(outputs === 1 ? 1 : unit) : prepared?.target;
}

export function getLayerName(layer: number): string {
  const role = layer === 0 ? "input" : layer === settings.value.layers.length ? "output" : "hidden";
  if (isBasic.value && role === "input" && !hasPositionInputs.value) return t("basic-inputs");
  if (isBasic.value && role !== "hidden") return t(`basic-layer-${role}`);
  return t(`layer-${role}`, { layer: getLayerNumber(layer) });
}

export function getNeuronName({ layer, unit }: Neuron): string {
  if (layer === 0) return t("input-named", { name: getInputName(unit) });
  return t("neuron-named", { layer: getLayerName(layer), unit: unit + 1 });
}

export function getStageName(stage: Stage, layer: number): string {
  return t(`stage-${stage}`, { layer: getLayerNumber(layer) });
}
