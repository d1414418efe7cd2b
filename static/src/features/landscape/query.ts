/** Keeps the landscape current: a quick preview after each change, and then finer grids. */
import { batch, computed, effect, signal, untracked } from "@preact/signals";
import { ApiError, api, readBody, reconnectionCount, type Schemas } from "../../api/client";
import type { RequestStatus } from "../../api/requestState";
import { language, t } from "../../lib/i18n";
import { enqueueAtViewedStep } from "../network/commands";
import { changes, network, settings } from "../network/serverState";
import { isScrubbing, viewedStep } from "../network/viewState";
import { aspectRatio, isotropicRanges, landscapeSettings, setAxes } from "./state";
import type { Point } from "./urlFormat";

export type LandscapeResult = Schemas["LandscapeResult"];
type LandscapeRequest = Schemas["LandscapeRequest"];

/** The `time_budget` of the preview and of each refinement, in seconds. */
const TIME_BUDGETS = [0.03, 0.4, 4];
const REFINEMENT_DELAY_MILLISECONDS = 120;
/** While the step keeps changing, each reply is followed by a pause as long as it took. */
const MIN_PAUSE_MILLISECONDS = 100;

interface Input {
  id: string;
  step: number | undefined;
  body: LandscapeRequest;
  isLive: boolean;
  /** Each key includes the one before it. A result for another plane is never shown. */
  planeKey: string;
  gridKey: string;
  raceKey: string;
}

const loaded = signal<{ input: Input; result: LandscapeResult; level: number } | null>(null);
const failure = signal<{ input: Input; message: string } | null>(null);
export const isRefining = signal(false);
let isOpen = false;
let isPreviewing = false;

const changesKey = computed(() => JSON.stringify(changes.value));
const input = computed<Input>(() => {
  const { axes, start, racers, stepCount } = landscapeSettings.value;
  const ranges = isotropicRanges.value;
  const { id, data, layers, loss, training, dtype, seed, init, init_scale } = settings.value;
  const { step, last_step, train_loss, status } = network.value;
  const optimizers = racers.map(({ optimizer, rate }) => ({
    optimizer: optimizer as Schemas["RacerSpec"]["optimizer"],
    learning_rate: rate,
  }));
  const body: LandscapeRequest = {
    axes:
      axes === "pca"
        ? axes
        : axes.map(({ layer, unit, column }) => ({
            layer,
            unit,
            input: column ? column - 1 : null,
          })),
    ranges,
    aspect_ratio: ranges ? 1 : (aspectRatio.value ?? 1),
    whole_run: true,
    race: start && optimizers.length ? { start, optimizers, steps: stepCount } : null,
  };
  const { l1, l2 } = training;
  const planeKey = JSON.stringify([id, data, layers, loss, l1, l2, dtype, seed, axes]);
  const run = [step, last_step, train_loss, changesKey.value, init, init_scale];
  const gridKey = planeKey + JSON.stringify([run, ranges, body.aspect_ratio]);
  return {
    id,
    step: viewedStep.value === null ? undefined : step,
    body,
    isLive: status === "playing" || isScrubbing.value,
    planeKey,
    gridKey,
    raceKey: gridKey + JSON.stringify([body.race, training]),
  };
});

export const result = computed(() =>
  loaded.value?.input.planeKey === input.value.planeKey ? loaded.value.result : null,
);
export const errorMessage = computed(() =>
  failure.value?.input.planeKey === input.value.planeKey ? failure.value.message : null,
);
/** A live result is always some steps behind, so it states its step instead of being pending. */
export const status = computed<RequestStatus>(() => {
  if (errorMessage.value) return "failed";
  const isCurrent = input.value.isLive || loaded.value?.input.raceKey === input.value.raceKey;
  return result.value && isCurrent ? "current" : "pending";
});

function sendRequest({ id, step, body }: Input, fields: Partial<LandscapeRequest>) {
  return readBody(
    api.POST("/api/v1/networks/{id}/landscape", {
      params: { path: { id }, query: { step } },
      body: { ...body, ...fields },
    }),
  );
}

const sleep = (milliseconds: number) => new Promise((resolve) => setTimeout(resolve, milliseconds));

function recordFailure(sent: Input, error: unknown): void {
  if (!(error instanceof ApiError)) reportError(error);
  batch(() => {
    failure.value = {
      input: sent,
      message: error instanceof ApiError ? error.message : t("result-failed"),
    };
    loaded.value = null;
  });
}

/** If only the race has changed, the grid is kept. */
async function loadPreview(sent: Input) {
  const previous = loaded.value;
  if (previous?.input.gridKey === sent.gridKey) {
    const { risk, can_refine, sample_count, step } = previous.result;
    if (sample_count === settings.value.data.train_samples) {
      const reply = await sendRequest(sent, { size: 2, time_budget: TIME_BUDGETS[previous.level] });
      if (reply.sample_count === sample_count && reply.step === step)
        return { input: sent, result: { ...reply, risk, can_refine }, level: previous.level };
    }
  }
  const reply = await sendRequest(sent, { time_budget: TIME_BUDGETS[0] });
  return { input: sent, result: reply, level: 0 };
}

/** One preview is in flight at a time, and the next is for the newest input. */
async function sendPreviews(): Promise<void> {
  if (isPreviewing) return;
  isPreviewing = true;
  while (isOpen && (failure.value ?? loaded.value)?.input.raceKey !== input.value.raceKey) {
    const [sent, startTime] = [input.value, performance.now()];
    try {
      const preview = await loadPreview(sent);
      batch(() => {
        loaded.value = preview;
        failure.value = null;
      });
    } catch (error) {
      // A reset can remove the step of a request that is in flight.
      if (sent.isLive || sent.raceKey === input.value.raceKey) recordFailure(sent, error);
    }
    const pause = performance.now() - startTime;
    if (input.value.isLive) await sleep(Math.max(MIN_PAUSE_MILLISECONDS, pause));
  }
  isPreviewing = false;
  sendRefinements();
}

function findRefinableResult() {
  const current = isOpen && !input.value.isLive && loaded.value;
  if (!current || current.input.raceKey !== input.value.raceKey) return null;
  return current.result.can_refine && current.level + 1 < TIME_BUDGETS.length ? current : null;
}

/** Separate from the previews, which must not wait for a slow refinement. */
async function sendRefinements(): Promise<void> {
  if (isRefining.value) return;
  for (let base = findRefinableResult(); base; base = findRefinableResult()) {
    isRefining.value = true;
    await sleep(REFINEMENT_DELAY_MILLISECONDS);
    if (base !== findRefinableResult()) continue;
    const level = base.level + 1;
    try {
      const reply = await sendRequest(base.input, { time_budget: TIME_BUDGETS[level] });
      if (base === findRefinableResult()) loaded.value = { ...base, result: reply, level };
    } catch (error) {
      if (base === findRefinableResult()) recordFailure(base.input, error);
    }
  }
  isRefining.value = false;
}

export function retryRequest(): void {
  failure.value = null;
  sendPreviews();
}

/** Returns the function that stops the requests. */
export function startQuery(): () => void {
  isOpen = true;
  const stopUpdates = effect(() => {
    void input.value;
    if (aspectRatio.value) untracked(sendPreviews);
  });
  const stopRetries = effect(() => {
    void [language.value, reconnectionCount.value]; // Either makes an error message obsolete.
    if (failure.peek()) untracked(retryRequest);
  });
  return () => {
    isOpen = false;
    stopUpdates();
    stopRetries();
    loaded.value = failure.value = null;
  };
}

/** One ordinary edit, which sets the network's weights to those at `point`. */
export function moveNetwork(point: Point): Promise<unknown> {
  const sent = { ...input.value, step: undefined };
  return enqueueAtViewedStep(async (target) => {
    const fields = { size: 2, time_budget: TIME_BUDGETS[0], race: null, weights_at: point };
    const { weights } = await sendRequest(sent, fields);
    await api.PUT("/api/v1/networks/{id}/weights", { ...target, body: { weights: weights ?? [] } });
    // The edit changes the principal plane, on which `point` now means other weights.
    if (sent.body.axes === "pca") setAxes("pca");
  });
}
