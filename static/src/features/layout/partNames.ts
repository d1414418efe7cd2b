/** Parses the `panels` and `controls` URL parameters. */
import { type Control, PANEL_NAMES, type PanelName, type VisibleParts } from "./visibility";

export const DEFAULT_PANELS: PanelName[] = ["network", "output", "loss"];
const DEFAULT_CONTROLS: Control[] = ["play", "learning_rate"];

/** Whether each control changes the network, as opposed to the view. */
const IS_EDITING_CONTROL: Record<Control, boolean> = {
  play: true,
  steps: true,
  seed: true,
  layers: true,
  units: true,
  activation: true,
  features: true,
  learning_rate: true,
  batch_size: true,
  optimizer: true,
  l2: true,
  l1: true,
  schedule: true,
  dropout: true,
  validation: true,
  samples: true,
  landscape: true,
  distributions: true,
  sweep: true,
  dataset: true,
  noise: true,
  split: true,
  loss: true,
  init: true,
  coefficients: true,
  target_loss: true,
  more: true,
  undo: true,
  remedies: true,
  microscope: false,
  space: false,
  paint: false,
  curve: false,
  notation: false,
  diagnosis: false,
  formula: false,
  terms: false,
  tabs: false,
};
export const CONTROL_NAMES = Object.keys(IS_EDITING_CONTROL) as Control[];

function parseNames<T extends string>(text: string, validNames: readonly T[]) {
  const names = new Set(text.toLowerCase().match(/[^\s,]+/g));
  return {
    known: validNames.filter((name) => names.has(name)),
    unknown: [...names].filter((name) => !validNames.includes(name as T)),
  };
}

/** An empty `controls` selects none. With no valid panel, the default panels apply. */
export function parseVisibleParts(query: URLSearchParams) {
  const panels = parseNames(query.get("panels") ?? "", PANEL_NAMES);
  const controls = parseNames(query.get("controls") ?? DEFAULT_CONTROLS.join(), CONTROL_NAMES);
  const parts = {
    panels: panels.known.length ? panels.known : [...DEFAULT_PANELS],
    controls: controls.known,
  };
  // The microscope is both a panel and a control, and either name selects it.
  if (parts.panels.includes("microscope")) parts.controls.push("microscope");
  else if (parts.controls.includes("microscope")) parts.panels.push("microscope");
  return { parts, unknownPanels: panels.unknown, unknownControls: controls.unknown };
}

/** Removes the data panel and every control that changes the network. */
export function restrictToViewing({ panels, controls }: VisibleParts): VisibleParts {
  const viewPanels = panels.filter((panel) => panel !== "data");
  return {
    panels: viewPanels.length ? viewPanels : DEFAULT_PANELS,
    controls: controls.filter((control) => !IS_EDITING_CONTROL[control]),
  };
}
