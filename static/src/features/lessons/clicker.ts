/** PageDown and PageUp, which a presenter's clicker sends. */
import { isPresenting } from "../../lib/presenting";

/** Returns whether it moved. */
type MoveHandler = (offset: 1 | -1) => boolean;

/** A page's stages come before its lesson's steps. */
export const moveHandlers: { stage?: MoveHandler; lessonStep?: MoveHandler } = {};

/** The projector's list of panels does not count: the shortcuts work while it is open. */
export function hasOpenOverlay(): boolean {
  const selector = "dialog[open], [popover=auto]:popover-open:not(#panel-list)";
  return document.querySelector(selector) !== null;
}

// In the capture phase, since the focused control may have its own use for these keys.
addEventListener(
  "keydown",
  (event) => {
    if (!isPresenting.peek() || hasOpenOverlay() || event.ctrlKey || event.metaKey) return;
    if (event.key !== "PageDown" && event.key !== "PageUp") return;
    const offset = event.key === "PageDown" ? 1 : -1;
    event.preventDefault();
    event.stopPropagation();
    if (!moveHandlers.stage?.(offset) && !event.repeat) moveHandlers.lessonStep?.(offset);
  },
  true,
);
