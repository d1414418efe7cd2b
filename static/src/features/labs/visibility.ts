import { isGuest } from "../../api/currentUser";
import { type Control, visibleParts } from "../layout/visibility";

/** Only a lesson step hides a lab's controls. The projector's list names the playground's. */
export function isLabControlVisible(...controls: Control[]): boolean {
  const parts = visibleParts.value;
  return parts ? controls.some((control) => parts.controls.includes(control)) : !isGuest.value;
}
