/** Which panels and controls a page shows: those of its layout, a lesson step or an embed. */
import { computed, signal } from "@preact/signals";
import type { Schemas } from "../../api/client";
import { isGuest } from "../../api/currentUser";
import { isEmbedded } from "../../lib/history";
import { isPresenting } from "../../lib/presenting";
import { createPersistedSignal } from "../../lib/storage";

export type Control = Schemas["Step"]["controls"][number];
export type PanelName = (typeof PANEL_NAMES)[number];
export interface VisibleParts {
  panels: readonly PanelName[];
  controls: readonly Control[];
}

export const PANEL_NAMES = ["data", "network", "output", "loss", "microscope"] as const;
const MAX_PRESENTED_PANELS = 2;
const BASIC_CONTROLS: Control[] = ["play", "layers", "learning_rate", "microscope"];
const PRESENT_CONTROLS: Control[] = [
  ...(["play", "steps", "layers", "activation", "learning_rate"] as const),
  ...(["microscope", "paint", "curve", "space", "landscape", "distributions"] as const),
];

const query = new URLSearchParams(location.search);
const rememberedLayout = createPersistedSignal<"basic" | "full">("layout", "basic");
export const linkedLayout = query.get("layout")?.match(/^(?:basic|full)$/)?.[0];
/** False for the full layout. Lessons, embeds, guests and the projector have neither. */
export const prefersBasic = signal((linkedLayout ?? rememberedLayout.value) === "basic");

/** The choice of a lesson step, an embed or a guest. Null leaves it to the layout. */
export const visibleParts = signal<VisibleParts | null>(null);
export const maximizedPanel = signal<PanelName | null>(null);
/** In the order in which they were chosen. Null until the user or the link chooses. */
export const chosenPanels = signal<PanelName[] | null>(parsePresentedPanels());
export const presentedPanels = computed(
  () => chosenPanels.value ?? (["network", "output"] as PanelName[]),
);

export const hasLayoutChoice = computed(() => !visibleParts.value && !isEmbedded && !isGuest.value);
export const isBasic = computed(
  () => hasLayoutChoice.value && prefersBasic.value && !isPresenting.value,
);

const activeParts = computed<VisibleParts | null>(() => {
  const parts = visibleParts.value;
  if (isPresenting.value && !isGuest.value)
    return { panels: presentedPanels.value, controls: parts?.controls ?? PRESENT_CONTROLS };
  return isBasic.value ? { panels: PANEL_NAMES, controls: BASIC_CONTROLS } : parts;
});

function parsePresentedPanels(): PanelName[] | null {
  const names = isPresenting.value ? (query.get("panels")?.split(",") ?? []) : [];
  const panels = PANEL_NAMES.filter((panel) => names.includes(panel));
  return panels.length ? panels.slice(0, MAX_PRESENTED_PANELS) : null;
}

export function chooseLayout(layout: "basic" | "full"): void {
  rememberedLayout.value = layout;
  prefersBasic.value = layout === "basic";
  maximizedPanel.value = null;
}

/** A third panel replaces the newer of the two, so that the first stays. The last cannot be hidden. */
export function setPanelPresented(panel: PanelName, isPresented: boolean): void {
  const others = presentedPanels.peek().filter((other) => other !== panel);
  if (isPresented === presentedPanels.peek().includes(panel)) return;
  if (isPresented) chosenPanels.value = [...others.slice(0, MAX_PRESENTED_PANELS - 1), panel];
  else if (others.length) chosenPanels.value = others;
}

/** The URL parameters that restore the layout. */
export function serializeLayout(): string[][] {
  if (isPresenting.value)
    return [
      ["layout", "present"],
      ["panels", presentedPanels.value.join()],
    ];
  if (isBasic.value) return [["layout", "basic"]];
  return linkedLayout && hasLayoutChoice.value ? [["layout", "full"]] : [];
}

/** With no `controls`, returns true only in the full layout. */
export function isControlVisible(...controls: Control[]): boolean {
  const parts = activeParts.value;
  return parts ? controls.some((control) => parts.controls.includes(control)) : !isGuest.value;
}

export function isPanelVisible(panel: PanelName): boolean {
  return activeParts.value?.panels.includes(panel) ?? true;
}
