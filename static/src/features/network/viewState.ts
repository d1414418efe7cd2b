/** View state: what the user has selected, and the subscription derived from it. */

import { batch, computed, signal } from "@preact/signals";
import { isGuest } from "../../api/currentUser";
import type { Neuron, Stage, Subscription } from "../../api/frames";
import type { RequestStatus } from "../../api/requestState";
import { framePayload, settings } from "./serverState";

export const DISPLAY_MODES = ["a", "delta", "weights", "gradients"] as const;
export const CURVE_METRICS = ["loss", "accuracy", "delta"] as const;
export const DECIMAL_PLACES = [2, 4, 6, 9];
export const PANELS = ["results", "worst", "map", "weights", "try"] as const;
export type Panel = (typeof PANELS)[number];
export type DisplayMode = (typeof DISPLAY_MODES)[number];

/** A neuron, or one number in it: `column` 0 is its bias, and j + 1 its weight from input j. */
export type Selection = Neuron & { column?: number };
/** `row` and `column` are the offset of the visible part of W. */
type SelectedStage = { stage: Stage; layer: number; row?: number; column?: number };

export const networkId = signal<string | null>(null);
export const compareId = signal<string | null>(null);
export const notice = signal<string | null>(null);
export const speedIndex = signal(6);
export const targetLoss = signal<number | null>(null);
export const notation = signal<"W" | "theta">("W");
export const decimals = signal(4);
export const displayMode = signal<DisplayMode>("weights");
export const viewedStep = signal<number | null>(null);
export const isScrubbing = signal(false);
export const selectedSampleIndex = signal<number | null>(null);
export const customSample = signal<Subscription["custom_sample"]>(null);
export const strokes = signal<Subscription["strokes"]>([]);
export const selectedAxes = signal<Subscription["axes"]>(null);
export const selectedPanel = signal<Panel | null>(null);
export const split = signal<Subscription["split"]>("test");
export const selectedStage = signal<SelectedStage | null>(null);
export const selectedHiddenSpace = signal<Subscription["hidden_space"]>(null);
/** The `landscape` URL parameter, which features/landscape parses. Null closes the landscape. */
export const landscapeParameter = signal<string | null>(null);
/** The parameters that the diagram marks as the landscape's first and second axis. */
export const markedParameters = signal<Selection[]>([]);
export const showsDistributions = signal(false);
export const hasSharedRange = signal(true);
export const selection = signal<Selection | null>(null);
/** The element under the pointer, highlighted in both the diagram and the microscope. */
export const hoveredElement = signal<Selection | null>(null);
/** The value of a slider that is being dragged. The server shows it without storing it. */
export const weightPreview = signal<Subscription["weight_preview"]>(null);
export const enlargedNeuron = signal<Neuron | null>(null);
export const showsTestPoints = signal(false);
export const showsTerms = signal(false);
export const curveMetric = signal<(typeof CURVE_METRICS)[number]>("loss");
export const curveAxis = signal<"step" | "epoch">("step");
export const isLogScale = signal(false);
export const drawingClass = signal(1);

/** Whether the displayed frame was computed for `customSample`. */
export const customSampleStatus = computed<RequestStatus>(() => {
  const [row, { point, sample_error: sampleError }] = [customSample.value?.x, framePayload.value];
  if (!row) return "current";
  if (sampleError) return "failed";
  const isDisplayed = row.every((value, index) =>
    value === null ? Number.isNaN(point[index]) : value === point[index],
  );
  return isDisplayed ? "current" : "pending";
});

/** The panels that apply to the data; the first is the default. */
export const availablePanels = computed<Panel[]>(() => {
  const { prepared, features, inputs } = settings.value?.data ?? {};
  if (prepared?.image_side) return ["results", "worst", "weights", "try"];
  if (!prepared) return inputs > 2 && !features.length ? ["results", "worst", "map"] : ["map"];
  const panels: Panel[] =
    prepared.columns > 2 ? ["results", "worst", "map"] : ["map", "results", "worst"];
  return isGuest.value ? panels : [...panels, "try"]; // Its form needs a token.
});
export const activePanel = computed(
  () =>
    availablePanels.value.find((panel) => panel === selectedPanel.value) ??
    availablePanels.value[0],
);
const isOutputReplaced = computed(() => !!(selectedHiddenSpace.value || landscapeParameter.value));

/** Generated and drawn points lie on fixed axes, which a new point does not move. */
export const hasFixedRange = computed(() => {
  const { kind, features } = settings.value?.data ?? {};
  return (kind === "generated" || kind === "drawn") && !features.length;
});

const serverPanel = computed(() => {
  const panel = activePanel.value;
  if (isOutputReplaced.value || panel === "map" || panel === "try" || panel === "weights")
    return null;
  return panel === "worst" ? "highest_loss" : panel; // "worst" is a public URL parameter value.
});

const serverStage = computed(() => {
  if (!selectedStage.value) return null;
  const { stage: name, layer, row, column } = selectedStage.value;
  return { name, layer, row, column };
});

/** Matches where the panels are stacked, so that the output is not beside the diagram. */
export const SINGLE_COLUMN_QUERY = "(width < 640px)";

/** Without hover, or without the output in the viewport, the selected neuron is enlarged. */
const tappedNeuron = computed(() =>
  matchMedia(`(hover: none), ${SINGLE_COLUMN_QUERY}`).matches ? selectedNeuron.value : null,
);
const selectedNeuron = computed(
  () => selection.value && { layer: selection.value.layer, unit: selection.value.unit },
);

export const displayedEnlargedNeuron = computed(() => enlargedNeuron.value ?? tappedNeuron.value);

export const subscription = computed<Omit<Subscription, "sample_values">>(() => ({
  step: viewedStep.value,
  dragging: isScrubbing.value,
  sample: selectedSampleIndex.value,
  custom_sample: customSample.value,
  strokes: strokes.value,
  axes: selectedAxes.value,
  panel: serverPanel.value,
  split: split.value,
  stage: serverStage.value,
  hidden_space: selectedHiddenSpace.value,
  histograms: showsDistributions.value
    ? hasSharedRange.value
      ? "shared_range"
      : "layer_range"
    : null,
  weight_preview: weightPreview.value,
  has_fixed_range: hasFixedRange.value,
  gradients: displayMode.value === "gradients",
  focus: selectedNeuron.value,
  enlarged: displayedEnlargedNeuron.value,
}));

export function selectSample(index: number): void {
  batch(() => {
    selectedSampleIndex.value = index;
    customSample.value = null;
    strokes.value = [];
  });
}

export function enlargeNeuron(neuron: Neuron | null): void {
  setHoveredElement(neuron);
  if (!isSameSelection(neuron, enlargedNeuron.value)) enlargedNeuron.value = neuron;
}

export function setHoveredElement(element: Selection | null): void {
  if (!isSameSelection(element, hoveredElement.value)) hoveredElement.value = element;
}

export function isSameSelection(left: Selection | null, right: Selection | null): boolean {
  return (
    left?.layer === right?.layer && left?.unit === right?.unit && left?.column === right?.column
  );
}
