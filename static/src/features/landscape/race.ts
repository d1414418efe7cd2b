/** Starting a race, its colours, and the animation of its steps. */
import { computed, signal } from "@preact/signals";
import { reducedMotion, theme } from "../../lib/theme";
import { catalogue } from "../network/serverState";
import { result } from "./query";
import {
  aspectRatio,
  isotropicRanges,
  landscapeSettings,
  transformRanges,
  updateSettings,
} from "./state";
import { suggestRate } from "./surface";
import { type Point, type Ranges, roundWithinRange } from "./urlFormat";

const DEFAULT_OPTIMIZERS = ["sgd", "momentum", "adam"];
const FIT_MARGIN = 1.3;
const ANIMATION_MILLISECONDS = 4000;
/** In the catalogue's order. None is blue, which the surface is. */
const COLORS = {
  light: ["#e8710a", "#c2258f", "#8a5a2b", "#b39500", "#d92b2b", "#00875f", "#7a3fe0"],
  dark: ["#ffa13d", "#ff77cd", "#d8b08a", "#f2dd4a", "#ff6b6b", "#3fe0a8", "#c4a6ff"],
};

/** The displayed fraction of the race's steps. */
export const raceProgress = signal(1);
export const displayedRaceStep = computed(() =>
  Math.round(raceProgress.value * landscapeSettings.value.stepCount),
);
export const displayedRanges = computed(
  () => isotropicRanges.value ?? (result.value?.ranges as Ranges | undefined),
);
/** Only the racers whose settings are still those of the result. */
export const racerResults = computed(() => {
  const { start, racers } = landscapeSettings.value;
  return (start ? (result.value?.race ?? []) : []).filter(({ optimizer, learning_rate }) =>
    racers.some((racer) => racer.optimizer === optimizer && racer.rate === learning_rate),
  );
});
let animationId = 0;

export function getRacerColor(optimizer: string): string {
  const colors = COLORS[theme.value];
  return colors[(catalogue.value.optimizers as string[]).indexOf(optimizer) % colors.length];
}

export function createRacer(optimizer: string) {
  return { optimizer, rate: result.value ? suggestRate(result.value, optimizer) : 0.1 };
}

/** The default `point` is near a corner of the view. */
export function setStart(point?: Point): void {
  const [ranges, { racers }] = [displayedRanges.value, landscapeSettings.value];
  if (!ranges) return;
  const start = ranges.map(([low, high], axis) =>
    roundWithinRange(point?.[axis] ?? low + [0.15, 0.85][axis] * (high - low), [low, high]),
  ) as Point;
  updateSettings({ start, racers: racers.length ? racers : DEFAULT_OPTIMIZERS.map(createRacer) });
}

/** The default ranges enclose only the training path, so that they stay still during a race. */
export function fitPaths(): void {
  const racePoints = racerResults.value.flatMap(({ path, risk, diverged }) =>
    diverged || risk[risk.length - 1] > risk[0] ? path.slice(0, 1) : path,
  );
  if (!racePoints.length) {
    updateSettings({ ranges: null });
    return;
  }
  const points = [...racePoints, ...(result.value?.path ?? [])];
  const bounds = [0, 1].map((axis) => {
    const values = points.map((point) => point[axis]);
    return [Math.min(...values), Math.max(...values)];
  });
  const shape = [aspectRatio.value ?? 1, 1];
  const height = Math.max(...bounds.map(([low, high], axis) => (high - low) / shape[axis]));
  const ranges = bounds.map(([low, high], axis) =>
    [-1, 1].map((side) => (low + high + side * height * shape[axis]) / 2),
  );
  transformRanges(ranges as Ranges, FIT_MARGIN);
}

export function seekRace(progress: number): void {
  cancelAnimationFrame(animationId);
  raceProgress.value = progress;
}

/** Slow at first, since the first steps are the longest. */
export function playRace(): void {
  const startTime = performance.now();
  const advance = () => {
    const fraction = Math.min(1, (performance.now() - startTime) / ANIMATION_MILLISECONDS);
    seekRace(fraction ** 2);
    if (fraction < 1) animationId = requestAnimationFrame(advance);
  };
  advance();
}

export function startRace(point?: Point): void {
  setStart(point);
  if (reducedMotion.matches) seekRace(1);
  else playRace();
}
