/**
 * The root's font size scales the page: a little on a large screen, and twofold on a projector.
 * Code works in unscaled pixels, which are a sixteenth of a rem.
 */
import { signal } from "@preact/signals";

const readScale = () => Number.parseFloat(getComputedStyle(document.documentElement).fontSize) / 16;

export const pageScale = signal(1);

export function updatePageScale(): void {
  const scale = readScale();
  document.documentElement.style.setProperty("--page-scale", String(scale));
  pageScale.value = scale;
}

addEventListener("resize", updatePageScale);

export const toRem = (pixels: number) => `${pixels / 16}rem`;

export function getElementSize(element: EventTarget | null): { width: number; height: number } {
  const { width, height } = (element as Element).getBoundingClientRect();
  return { width: width / pageScale.peek(), height: height / pageScale.peek() };
}
