/** Changes of layout that follow from what the page has to show. */
import { effect, untracked } from "@preact/signals";
import { BASIC_DATASETS } from "../../features/controls/DataPanel";
import {
  linkedLayout,
  maximizedPanel,
  prefersBasic,
  presentedPanels,
  setPanelPresented,
} from "../../features/layout/visibility";
import { selectStage, stageSequence } from "../../features/microscope/navigation";
import { frame, isReady, settings } from "../../features/network/serverState";
import { serializeSettings } from "../../features/network/urlSettings";
import { serializeViewState } from "../../features/network/urlViewState";
import { compareId, networkId, selectedStage } from "../../features/network/viewState";
import { isPresenting } from "../../lib/presenting";

/** The URL parameters that the basic layout can show, with any value or with only one. */
const BASIC_PARAMETERS = [
  "dataset",
  "layers",
  "rate",
  "seed",
  "points",
  "sample",
  "stage",
  "neuron",
  "decimals",
  "typed",
];
const BASIC_VALUES = new URLSearchParams(
  "samples=500&noise=0&test=0.5&features=x1,x2&loss=cross_entropy&optimizer=sgd&batch=10&l2=0&l1=0&init=xavier&dtype=float64",
);

function needsFullLayout(): boolean {
  const { data, layers } = settings.value;
  const isBasicParameter = ([name, value]: string[]) =>
    BASIC_PARAMETERS.includes(name) ||
    BASIC_VALUES.get(name) === value ||
    (name === "show" && selectedStage.value); // A stage chooses its display mode.
  return !(
    BASIC_DATASETS.includes(data.generated?.dataset ?? "") &&
    layers.slice(0, -1).every(({ activation, dropout }) => activation === "tanh" && !dropout) &&
    [...serializeSettings(settings.value), ...serializeViewState()].every(isBasicParameter) &&
    !compareId.value &&
    !frame.value.student &&
    !new URLSearchParams(location.search).has("sweep")
  );
}

/** A network that the basic layout cannot show opens in the full one, unless its link says basic. */
function openFullLayoutWhenNeeded(): void {
  let lastId: string | null = null;
  effect(() => {
    if (!isReady.value || settings.value.id === lastId || settings.value.id !== networkId.value)
      return;
    const isLinkedAsBasic = lastId === null && linkedLayout === "basic";
    lastId = settings.value.id;
    if (!isLinkedAsBasic && untracked(needsFullLayout)) prefersBasic.value = false;
  });
}

/** On a projector, the microscope is one of the panels exactly while it is open. */
function synchronizeMicroscope(): void {
  effect(() => {
    if (!isPresenting.value || !isReady.value || !selectedStage.value) return;
    untracked(() => setPanelPresented("microscope", true));
  });
  effect(() => {
    if (!isPresenting.value || !isReady.value) return;
    const isPresented = presentedPanels.value.includes("microscope");
    untracked(() => {
      if (isPresented !== (selectedStage.value !== null))
        selectStage(isPresented ? stageSequence.value[0] : null);
    });
  });
  effect(() => {
    if (!selectedStage.value && maximizedPanel.peek() === "microscope") maximizedPanel.value = null;
  });
}

export function applyLayoutRules(): void {
  openFullLayoutWhenNeeded();
  synchronizeMicroscope();
}
