/** Chooses the panels and controls of an embed or a guest. */
import { effect, untracked } from "@preact/signals";
import { isGuest } from "../../api/currentUser";
import {
  CONTROL_NAMES,
  parseVisibleParts,
  restrictToViewing,
} from "../../features/layout/partNames";
import { PANEL_NAMES, visibleParts } from "../../features/layout/visibility";
import { isReady } from "../../features/network/serverState";
import { notice, selectedStage } from "../../features/network/viewState";
import { embedParameters, isEmbedded } from "../../lib/history";
import { t } from "../../lib/i18n";

const MAX_LISTED_LENGTH = 80;

export function chooseCompactParts(): void {
  const selection = parseVisibleParts(new URLSearchParams(embedParameters));
  const parts = isEmbedded ? selection.parts : { panels: PANEL_NAMES, controls: CONTROL_NAMES };
  effect(() => {
    visibleParts.value = isGuest.value ? restrictToViewing(parts) : parts;
  });
  // The first frame follows the restored view state, and any notice about the URL's network.
  effect(() => {
    if (!isReady.value) return;
    untracked(() => {
      if (!parts.panels.includes("microscope")) selectedStage.value = null;
      else if (parts.panels.length === 1) selectedStage.value ??= { stage: "z", layer: 1 };
      const messages = [
        notice.value,
        formatUnknownNames("embed-unknown-panels", selection.unknownPanels, PANEL_NAMES),
        formatUnknownNames("embed-unknown-controls", selection.unknownControls, CONTROL_NAMES),
      ];
      notice.value = messages.filter(Boolean).join(" ") || null;
    });
  });
}

function formatUnknownNames(messageId: string, names: string[], validNames: readonly string[]) {
  const values = {
    names: names.join(", ").slice(0, MAX_LISTED_LENGTH),
    valid: validNames.join(", "),
  };
  return names.length ? t(messageId, values) : null;
}
