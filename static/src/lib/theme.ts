import { computed, effect } from "@preact/signals";
import { isPresenting } from "./presenting";
import { createPersistedSignal } from "./storage";

export const theme = createPersistedSignal<"light" | "dark">(
  "theme",
  matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light",
);

export const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

/** The style sheet's colours, for canvases. */
export const palette = computed(() => {
  document.documentElement.dataset.theme = theme.value;
  void isPresenting.value; // It has stronger lines.
  const style = getComputedStyle(document.documentElement);
  const readColor = (name: string) => style.getPropertyValue(`--${name}`).trim();
  return {
    foreground: readColor("foreground"),
    muted: readColor("muted"),
    line: readColor("line"),
    card: readColor("card"),
    accent: readColor("accent"),
    test: readColor("test"),
    validation: readColor("validation"),
    comparison: readColor("comparison"),
    warning: readColor("warning"),
    zero: readColor("zero"),
    negative: readColor("negative"),
    positive: readColor("positive"),
  };
});

effect(() => void palette.value);
