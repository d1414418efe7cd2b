/** Maps the view state to and from URL parameters, which share links include. */
import type { Signal } from "@preact/signals";
import { STAGES } from "../../api/frames";
import { SPEEDS } from "./speeds";
import * as viewState from "./viewState";

interface ParameterBinding {
  /** Null for the initial value, and for one that does not match the pattern. */
  serialize(): string | null;
  restore(text: string): void;
}

/** Text that does not match `pattern` is ignored. `parse` receives the capture groups. */
function bindParameter<T>(
  signal: Signal<T>,
  pattern: string,
  parse: (...groups: string[]) => T,
  format: (value: NonNullable<T>) => string = String,
): ParameterBinding {
  const [initialValue, anchoredPattern] = [signal.value, new RegExp(`^${pattern}$`)];
  return {
    serialize() {
      const text = signal.value === initialValue ? "" : format(signal.value as NonNullable<T>);
      return anchoredPattern.test(text) ? text : null;
    },
    restore(text) {
      const match = anchoredPattern.exec(text);
      if (match) signal.value = parse(...match.slice(1));
    },
  };
}

function bindEnumParameter<T>(signal: Signal<T>, values: readonly T[]): ParameterBinding {
  const parse = (text: string) => values.find((value) => String(value) === text) as T;
  return bindParameter(signal, `(${values.join("|")})`, parse);
}

const INDEX = "(\\d{1,6})";
const NUMBER = "-?\\d{1,21}(?:\\.\\d+)?(?:e-\\d+)?";
const NUMBERS = `(${NUMBER}(?:,${NUMBER}){0,63})`;
const parseNumberList = (text: string) => text.split(",").map(Number);

const BINDINGS: Record<string, ParameterBinding> = {
  speed: bindEnumParameter(viewState.speedIndex, [...SPEEDS.keys()]),
  show: bindEnumParameter(viewState.displayMode, viewState.DISPLAY_MODES),
  curve: bindEnumParameter(viewState.curveMetric, viewState.CURVE_METRICS),
  axis: bindEnumParameter(viewState.curveAxis, ["step", "epoch"]),
  log: bindEnumParameter(viewState.isLogScale, [false, true]),
  testpoints: bindEnumParameter(viewState.showsTestPoints, [false, true]),
  terms: bindEnumParameter(viewState.showsTerms, [false, true]),
  notation: bindEnumParameter(viewState.notation, ["W", "theta"]),
  decimals: bindEnumParameter(viewState.decimals, viewState.DECIMAL_PLACES),
  sample: bindParameter(viewState.selectedSampleIndex, INDEX, Number),
  typed: bindParameter(
    viewState.customSample,
    `${NUMBERS}_${NUMBERS}`,
    (x, y) => ({ x: parseNumberList(x), y: parseNumberList(y) }),
    ({ x, y }) => `${x}_${y}`,
  ),
  panel: bindEnumParameter(viewState.selectedPanel, viewState.PANELS),
  split: bindEnumParameter(viewState.split, ["train", "test"]),
  axes: bindParameter(
    viewState.selectedAxes,
    `${INDEX},${INDEX}`,
    (xColumn, yColumn): [number, number] => [+xColumn, +yColumn],
  ),
  stage: bindParameter(
    viewState.selectedStage,
    `(${STAGES.join("|")})-([1-9]\\d?)`,
    (stage, layer) => ({ stage: stage as (typeof STAGES)[number], layer: +layer }),
    ({ stage, layer }) => `${stage}-${layer}`,
  ),
  space: bindParameter(
    viewState.selectedHiddenSpace,
    `(z|a)-${INDEX}`,
    (side, layer) => ({ side: side as "z" | "a", layer: +layer }),
    ({ side, layer }) => `${side}-${layer}`,
  ),
  landscape: bindParameter(viewState.landscapeParameter, "([\\w.,-]{1,300})", String),
  distributions: bindEnumParameter(viewState.showsDistributions, [false, true]),
  neuron: bindParameter(
    viewState.selection,
    `([1-9]\\d?)-${INDEX}(?:-${INDEX})?`,
    (layer, unit, column) => ({ layer: +layer, unit: +unit, column: column ? +column : undefined }),
    ({ layer, unit, column }) => [layer, unit, column].filter((n) => n !== undefined).join("-"),
  ),
};

export function restoreViewState(query: URLSearchParams): void {
  for (const [name, binding] of Object.entries(BINDINGS)) binding.restore(query.get(name) ?? "");
}

export function serializeViewState(): [string, string][] {
  return Object.entries(BINDINGS).flatMap(([name, binding]) => {
    const text = binding.serialize();
    return text === null ? [] : [[name, text]];
  });
}
