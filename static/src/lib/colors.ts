/** One orange–blue scale for every signed value, and one colour for each class. */
import { computed } from "@preact/signals";
import { hsl, type RGBColor, rgb } from "d3-color";
import { interpolateRgb } from "d3-interpolate";
import { clamp } from "./math";
import { palette } from "./theme";

/** Maps are quantized to levels from 0 to this value; the middle level is zero. */
export const MAX_LEVEL = 254;
const EXTRA_CLASS_COLORS = ["#12a594", "#c24cc6", "#e0c218", "#7a5c3e", "#6fc7f0", "#e5486d"];

export function getClassColor(label: number): string {
  const fixedColors = [palette.value.negative, palette.value.positive, ...EXTRA_CLASS_COLORS];
  // The golden angle keeps any number of further hues apart.
  return (
    fixedColors[label] ?? hsl((label * 137.5) % 360, 0.55, 0.4 + (label % 3) * 0.1).formatHex()
  );
}

function buildRamp(getColor: (fraction: number) => string): RGBColor[] {
  return Array.from({ length: MAX_LEVEL + 1 }, (_, level) => rgb(getColor(level / MAX_LEVEL)));
}

function buildSignedRamp(strength: number): RGBColor[] {
  const { zero, negative, positive } = palette.value;
  const [negativeRamp, positiveRamp] = [
    interpolateRgb(zero, negative),
    interpolateRgb(zero, positive),
  ];
  return buildRamp((fraction) =>
    (fraction < 0.5 ? negativeRamp : positiveRamp)(strength * Math.abs(2 * fraction - 1)),
  );
}

export const signedColors = computed(() => buildSignedRamp(1));
/** Less saturated, for contrast with the data points. */
export const signedBackgroundColors = computed(() => buildSignedRamp(0.72));

export const classBackgroundColors = computed(() => {
  const { zero } = palette.value;
  const ramps: RGBColor[][] = [];
  return (label: number) => {
    ramps[label] ??= buildRamp((marginRoot) =>
      interpolateRgb(zero, getClassColor(label))(0.45 * marginRoot ** 2),
    );
    return ramps[label];
  };
});

/** The colour of `value` on a scale from −`maxMagnitude` to `maxMagnitude`. */
export function getSignedColor(value: number, maxMagnitude: number): string {
  const fraction = clamp(value / maxMagnitude || 0, -1, 1);
  return signedColors.value[Math.round(((fraction + 1) / 2) * MAX_LEVEL)].toString();
}

/** Black or white, whichever has the higher WCAG 2 contrast on `getSignedColor`'s result. */
export function getContrastColor(value: number, maxMagnitude: number): string {
  const { r, g, b } = rgb(getSignedColor(value, maxMagnitude));
  const linearize = (level: number) => ((level / 255 + 0.055) / 1.055) ** 2.4;
  return 0.2126 * linearize(r) + 0.7152 * linearize(g) + 0.0722 * linearize(b) > 0.179
    ? "#000"
    : "#fff";
}

export function getMaxMagnitude(...arrays: (Iterable<number> | undefined)[]): number {
  let maxMagnitude = 0;
  for (const array of arrays) {
    for (const value of array ?? []) {
      if (Math.abs(value) > maxMagnitude && Number.isFinite(value)) maxMagnitude = Math.abs(value);
    }
  }
  return maxMagnitude;
}
