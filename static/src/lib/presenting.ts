/** Whether a page is shown on a projector. A lesson keeps this from step to step. */
import { effect, signal } from "@preact/signals";
import { isEmbedded } from "./history";
import { updatePageScale } from "./scale";

export const isPresenting = signal(
  !isEmbedded && new URLSearchParams(location.search).get("layout") === "present",
);

effect(() => {
  document.documentElement.toggleAttribute("data-presenting", isPresenting.value);
  updatePageScale();
});
