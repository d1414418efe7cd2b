/** The explanation of `helpAnchor`, with a link to its lesson. */
import "./messages";
import { render } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { isGuest } from "../../api/currentUser";
import { isEmbedded } from "../../lib/history";
import { t } from "../../lib/i18n";
import { clamp } from "../../lib/math";
import { helpAnchor } from "./anchor";
import { LESSON_STEPS } from "./topics";

const MARGIN = 6;

export function LessonLink({ topic }: { topic: string }) {
  const [lesson, step] = LESSON_STEPS[topic].split("/");
  return (
    <a
      href={`./?lesson=${lesson}&part=${step}`}
      target={isEmbedded ? "_blank" : undefined}
      hidden={isGuest.value}
    >
      {t("help-lesson")}
    </a>
  );
}

function positionPopover(popover: HTMLElement, anchor: HTMLElement): void {
  const [box, { width, height }] = [
    anchor.getBoundingClientRect(),
    popover.getBoundingClientRect(),
  ];
  const left = clamp(
    box.left + (box.width - width) / 2,
    MARGIN,
    document.documentElement.clientWidth - width - MARGIN,
  );
  const fitsBelow = box.bottom + height + 2 * MARGIN < innerHeight;
  popover.style.left = `${left}px`;
  popover.style.top = `${fitsBelow ? box.bottom + MARGIN : box.top - height - MARGIN}px`;
}

function HelpPopover() {
  const [anchor, popoverRef] = [helpAnchor.value, useRef<HTMLDivElement>(null)];
  useLayoutEffect(() => {
    const popover = popoverRef.current;
    if (!anchor || !popover) return;
    const described = anchor.contains(document.activeElement) ? document.activeElement : anchor;
    const updatePosition = () => positionPopover(popover, anchor);
    popover.showPopover();
    updatePosition();
    addEventListener("scroll", updatePosition, true);
    described?.setAttribute("aria-details", popover.id);
    return () => {
      removeEventListener("scroll", updatePosition, true);
      described?.removeAttribute("aria-details");
      if (popover.isConnected) popover.hidePopover();
    };
  }, [anchor]);
  const topic = anchor?.dataset.help;
  if (!topic) return null;
  return (
    <div id="help" popover="manual" role="tooltip" aria-live="polite" ref={popoverRef}>
      {t(`help-${topic}`)} <LessonLink topic={topic} />
      {anchor.matches(":focus-visible, :has(:focus-visible)") && !isGuest.value && <kbd>F1</kbd>}
    </div>
  );
}

let isMounted = false;

/** Not at the top level, because the bundler may run this chunk before that of its messages. */
export function mountPopover(): void {
  if (!isMounted) render(<HelpPopover />, document.body.appendChild(document.createElement("div")));
  isMounted = true;
}
