/** The playground's keyboard shortcuts. components/help/KeyListDialog.tsx lists them. */

import { isKeyListOpen } from "../../components/help/triggers";
import { togglePlayback } from "../../features/controls/PlaybackControls";
import {
  chosenPanels,
  isControlVisible,
  maximizedPanel,
  PANEL_NAMES,
  presentedPanels,
  setPanelPresented,
} from "../../features/layout/visibility";
import { hasOpenOverlay, moveHandlers } from "../../features/lessons/clicker";
import { lessonStep } from "../../features/lessons/lessonContext";
import {
  currentStageIndex,
  moveStage,
  openMicroscope,
  stageSequence,
} from "../../features/microscope/navigation";
import { stepNetwork } from "../../features/network/commands";
import { isReady } from "../../features/network/serverState";
import { displayMode, selectedStage, selection } from "../../features/network/viewState";
import { isPresenting } from "../../lib/presenting";

const TEXT_FIELDS = "textarea, input:not([type=range], [type=checkbox])";
/** The stage that a lesson step opened with, such as "delta-2". */
const initialStageName = lessonStep && new URLSearchParams(location.search).get("stage");

/** Restores the view that the clicker replaced with the microscope. */
let restoreView: (() => void) | null = null;

function openMicroscopeReversibly(): void {
  const [panels, mode] = [presentedPanels.value, displayMode.value];
  restoreView = () => {
    restoreView = null;
    chosenPanels.value = panels;
    displayMode.value = mode;
  };
  openMicroscope();
}

/** In a lesson, the clicker walks the stages only if the step opens the microscope. */
function moveToAdjacentStage(offset: 1 | -1): boolean {
  if (!isReady.value) return true;
  if (!selectedStage.value) {
    if (!lessonStep && offset > 0) openMicroscopeReversibly();
    return false;
  }
  const { stage, layer } = selectedStage.value;
  if (offset < 0 && `${stage}-${layer}` === initialStageName) return false;
  if (!stageSequence.value[currentStageIndex.value + offset]) {
    if (offset < 0) restoreView?.();
    return false;
  }
  moveStage(offset);
  return true;
}

/** On a projector Space always plays. Elsewhere it keeps its meaning for the focused control. */
function isPlayKey({ key, target }: KeyboardEvent): boolean {
  const isFree =
    isPresenting.value || !(target as Element).matches("button, select, input, summary");
  return key === " " && isFree && isControlVisible("play");
}

function findAction(event: KeyboardEvent): (() => unknown) | undefined {
  const { key } = event;
  if (isPlayKey(event)) return togglePlayback;
  if (key === "?" || key === "？")
    return () => {
      isKeyListOpen.value = true;
    };
  if (key === "Escape" && !selection.value && !document.querySelector("#panel-list:popover-open"))
    return () => {
      if (maximizedPanel.value) maximizedPanel.value = null;
      else isPresenting.value = false;
    };
  if (!isPresenting.value) return;
  if (key.toLowerCase() === "s" && isControlVisible("steps"))
    return () => stepNetwork({ steps: 1 });
  const panel = /^\d$/.test(key) && PANEL_NAMES[+key - 1];
  if (panel) return () => setPanelPresented(panel, !presentedPanels.value.includes(panel));
}

/** On a projector, Space is text in a number field only while that has uncommitted text. */
function isTextInput({ key, target }: KeyboardEvent): boolean {
  const field = target as Element;
  if (isPresenting.value && key === " " && field.matches("input.number"))
    return field.hasAttribute("data-has-draft");
  return field.matches(TEXT_FIELDS);
}

function isShortcutContext(event: KeyboardEvent): boolean {
  const hasModifier = event.ctrlKey || event.metaKey || event.altKey;
  return isReady.value && !hasModifier && !hasOpenOverlay() && !isTextInput(event);
}

export function bindKeys(): void {
  moveHandlers.stage = moveToAdjacentStage;
  // In the capture phase, so that an Escape that closes the inspector does nothing else.
  addEventListener(
    "keydown",
    (event) => {
      const action = isShortcutContext(event) && findAction(event);
      if (!action) return;
      event.preventDefault();
      if (!event.repeat) action();
    },
    true,
  );
  // Firefox clicks the focused button when Space is released.
  addEventListener("keyup", (event) => {
    if (isShortcutContext(event) && isPlayKey(event)) event.preventDefault();
  });
}
