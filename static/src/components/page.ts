import { pauseAbandonedNetworks } from "../api/startedNetworks";
import { setPageTitle } from "../lib/i18n";
import { installHelpTriggers } from "./help/triggers";

/** Call first in each page's entry point. Returns the element to render into. */
export function initializePage(titleMessageId: string): HTMLElement {
  setPageTitle(titleMessageId);
  if (IS_SITE) import("./site/main");
  installHelpTriggers();
  pauseAbandonedNetworks();
  // The back/forward cache restores a page without running its entry point.
  addEventListener("pageshow", ({ persisted }) => persisted && pauseAbandonedNetworks());
  return document.getElementById("page") as HTMLElement;
}
