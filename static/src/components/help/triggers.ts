/** Explains any element with `data-help`, on hover, keyboard focus or a tap. */
import { signal } from "@preact/signals";
import { helpAnchor } from "./anchor";

const [HOVER_DELAY_MILLISECONDS, LEAVE_DELAY_MILLISECONDS] = [550, 250];

export const isKeyListOpen = signal(false);

let timer = 0;
/** The element that the pointer last entered or pressed. It is explained once for each visit. */
let visitedAnchor: HTMLElement | null = null;

const findAnchor = ({ target }: Event) =>
  (target as Element).closest?.<HTMLElement>("[data-help]") ?? null;
const findPopover = () => document.getElementById("help");

function showHelp(anchor: HTMLElement | null, delay = 0): void {
  clearTimeout(timer);
  timer = setTimeout(() => {
    helpAnchor.value = anchor?.isConnected ? anchor : null;
    // Without its code, which needs a connection, there is only no explanation.
    if (anchor)
      import("./HelpPopover").then(
        ({ mountPopover }) => mountPopover(),
        () => {},
      );
  }, delay);
}

/** The popover lets clicks through, so it gets no events of its own. */
function isOverPopover({ clientX: x, clientY: y }: PointerEvent): boolean {
  const box = helpAnchor.peek() && findPopover()?.getBoundingClientRect();
  return !!box && x >= box.left && x <= box.right && y >= box.top && y <= box.bottom;
}

function handlePointerMove(event: PointerEvent): void {
  if (event.pointerType === "touch" || event.buttons) return;
  const anchor = isOverPopover(event) ? helpAnchor.peek() : findAnchor(event);
  if (anchor === visitedAnchor) return;
  visitedAnchor = anchor;
  showHelp(anchor, helpAnchor.peek() ? LEAVE_DELAY_MILLISECONDS : HOVER_DELAY_MILLISECONDS);
}

function handlePointerDown(event: PointerEvent): void {
  if (!findPopover()?.contains(event.target as Node)) showHelp(null);
}

function handleKeyDown(event: KeyboardEvent): void {
  const link = helpAnchor.peek() && findPopover()?.querySelector("a");
  if (event.key === "F1" && link) {
    event.preventDefault();
    link.click();
  } else if (event.key !== "Tab" && event.key !== "Shift") showHelp(null);
}

export function installHelpTriggers(): void {
  addEventListener("pointermove", handlePointerMove);
  addEventListener("pointerdown", handlePointerDown);
  addEventListener("pointerup", (event) => {
    // A tap on a button is an action, which an explanation would cover.
    const isAction = (event.target as Element).closest?.("button:not(.segments > *), a");
    if (event.pointerType === "touch" && !isAction) showHelp(findAnchor(event));
  });
  addEventListener("keydown", handleKeyDown, true);
  addEventListener("focusin", (event) => {
    const isByKeyboard = (event.target as Element).matches(":focus-visible:not(:hover)");
    if (isByKeyboard) showHelp(findAnchor(event), helpAnchor.peek() ? 0 : LEAVE_DELAY_MILLISECONDS);
  });
}
