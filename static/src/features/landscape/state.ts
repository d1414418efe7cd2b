/** The landscape's settings, which the URL parameter stores, and the choice of its axes. */
import { batch, computed, effect, signal, untracked } from "@preact/signals";
import { catalogue, getLayerWidths, settings } from "../network/serverState";
import {
  isSameSelection,
  landscapeParameter,
  markedParameters,
  type Selection,
  selection,
} from "../network/viewState";
import {
  type LandscapeSettings,
  MAX_MAGNITUDE,
  type Parameter,
  parseLandscape,
  type Ranges,
  roundWithinRange,
  serializeLandscape,
} from "./urlFormat";

export type Axes = NonNullable<LandscapeSettings["axes"]>;

/** Beyond this many inputs, such as pixels, one weight of the first layer hardly matters. */
const MAX_DEFAULT_INPUTS = 16;
/** A range must stay wider than this fraction of its ends, and than this width. */
const MIN_RANGE_WIDTH = 1e-6;
/** Rounding a range for the URL changes its scale by less than this. */
const MAX_SCALE_RATIO = 1.03;

/** The plot's width divided by its height, so that both default ranges have one scale. */
export const aspectRatio = signal<number | null>(null);
/** The axis that the next click in the diagram replaces. */
export const nextAxisIndex = signal(0);

/** Axes that the network lacks are replaced, together with the coordinates given for them. */
export const landscapeSettings = computed<LandscapeSettings & { axes: Axes }>(() => {
  const parsed = parseLandscape(landscapeParameter.value ?? "", catalogue.value.optimizers);
  const widths = getLayerWidths(settings.value);
  const { axes } = parsed;
  if (axes === null) return { ...parsed, axes: getDefaultAxes(widths) };
  const isPresent = ({ layer, unit, column }: Parameter) =>
    unit < widths[layer] && column <= widths[layer - 1];
  if (axes === "pca" || (axes.every(isPresent) && !isSameSelection(...axes)))
    return { ...parsed, axes };
  return { ...parsed, axes: getDefaultAxes(widths), ranges: null, start: null };
});

/** The chosen ranges, with one widened to the other's scale: only then are angles true. */
export const isotropicRanges = computed(() => {
  const { ranges } = landscapeSettings.value;
  if (!ranges || !aspectRatio.value) return ranges;
  const [width, height] = ranges.map(([low, high]) => high - low);
  const ratio = (aspectRatio.value * height) / width;
  const factors = [ratio, 1 / ratio].map((factor) => (factor > MAX_SCALE_RATIO ? factor : 1));
  return ranges.map(([low, high], axis) => {
    const margin = ((factors[axis] - 1) * (high - low)) / 2;
    return [Math.max(low - margin, -MAX_MAGNITUDE), Math.min(high + margin, MAX_MAGNITUDE)];
  }) as Ranges;
});

function getDefaultAxes(widths: number[]): [Parameter, Parameter] {
  const layer = widths[0] > MAX_DEFAULT_INPUTS ? widths.length - 1 : 1;
  return [
    { layer, unit: 0, column: 1 },
    { layer, unit: 0, column: widths[layer - 1] > 1 ? 2 : 0 },
  ];
}

export function updateSettings(changes: Partial<LandscapeSettings>): void {
  landscapeParameter.value = serializeLandscape({ ...landscapeSettings.peek(), ...changes });
}

/** Coordinates and rates that suit one plane mean nothing on another. */
export function setAxes(axes: Axes | null): void {
  updateSettings({ axes, ranges: null, start: null, racers: [] });
}

/** Choosing the other axis's parameter swaps the two. */
export function setAxis(index: number, parameter: Parameter): void {
  const { axes } = landscapeSettings.peek();
  const current = axes === "pca" ? getDefaultAxes(getLayerWidths(settings.peek())) : axes;
  const other = current[isSameSelection(current[1 - index], parameter) ? index : 1 - index];
  batch(() => {
    setAxes(index ? [other, parameter] : [parameter, other]);
    nextAxisIndex.value = 1 - index;
  });
}

/** Scales `ranges` about their centre, and shifts them by a fraction of their lengths. */
export function transformRanges(ranges: Ranges, factor: number, shift = [0, 0]): void {
  const next = ranges.map(([low, high], index) => {
    const center = (low + high) / 2 + shift[index] * (high - low);
    const range = [-0.5, 0.5].map((side) => center + side * factor * (high - low));
    return range.map((end) => roundWithinRange(end, range));
  }) as Ranges;
  const isValid = next.every(([low, high]) => {
    const magnitude = Math.max(1, -low, high);
    return magnitude <= MAX_MAGNITUDE && high - low > MIN_RANGE_WIDTH * magnitude;
  });
  if (isValid) updateSettings({ ranges: next });
}

/** Marks the axes in the diagram, and takes its clicks. Returns the function that stops this. */
export function connectDiagram(): () => void {
  let previous: Selection | null = selection.peek();
  const stopPicking = effect(() => {
    const selected = selection.value;
    // The inspector of a neuron selects that neuron's weights too, in order to edit them.
    const isInspected = selected?.layer === previous?.layer && selected?.unit === previous?.unit;
    previous = selected;
    if (selected?.column === undefined || isInspected) return;
    untracked(() => setAxis(nextAxisIndex.value, selected as Parameter));
    selection.value = previous = null;
  });
  const stopMarking = effect(() => {
    const { axes } = landscapeSettings.value;
    const marked = axes === "pca" ? [] : axes;
    if (JSON.stringify(marked) !== JSON.stringify(markedParameters.peek()))
      markedParameters.value = marked;
  });
  const stopPruning = effect(() => {
    const { axes } = parseLandscape(landscapeParameter.value ?? "", catalogue.value.optimizers);
    if (axes && JSON.stringify(axes) !== JSON.stringify(landscapeSettings.value.axes))
      setAxes(null);
  });
  return () => {
    stopPruning();
    stopPicking();
    stopMarking();
    markedParameters.value = [];
  };
}
