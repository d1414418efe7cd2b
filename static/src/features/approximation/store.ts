/** The approximation page's state: f, the method that produces F, and the server's response. */
import { batch, computed, effect, type Signal, signal } from "@preact/signals";
import {
  ApiError,
  api,
  buildIdParams,
  readBody,
  reconnectionCount,
  type Schemas,
} from "../../api/client";
import { createQuery } from "../../api/createQuery";
import { createRequestState } from "../../api/requestState";
import { recordStartedNetwork } from "../../api/startedNetworks";
import { loadInput, saveInput } from "../../api/userStorage";
import { createDraftCount } from "../../components/NumberInput";
import { fillGaps } from "./fillGaps";
import functions from "./functions.json";

export type Term = Schemas["Term"];
export const METHODS = ["construct", "hand", "train"] as const;
export type Method = (typeof METHODS)[number];

export const FUNCTIONS: Record<string, string> = functions;
const DRAWN_POINT_COUNT = 101;

const query = new URLSearchParams(location.search);

/** The key includes the query string, so each lesson step has separate saved input. */
function createPersistedInput<T>(name: string, initialValue: T): Signal<T> {
  const key = `approximation.${name}${location.search}`;
  const persistedInput = signal(loadInput<T>(key) ?? initialValue);
  persistedInput.subscribe((value) => saveInput(key, value));
  return persistedInput;
}

export const formulaText = createPersistedInput("text", query.get("f") ?? FUNCTIONS.wave);
/** A drawn f at evenly spaced x, with null where nothing is drawn. Null for a formula. */
export const drawnPoints = createPersistedInput<(number | null)[] | null>("drawn", null);
export const drawnValues = computed(() => drawnPoints.value && fillGaps(drawnPoints.value));
export const phi = createPersistedInput<"sigmoid" | "tanh" | "relu">("phi", "sigmoid");
export const m = createPersistedInput(
  "m",
  Math.min(100, Math.abs(Math.round(Number(query.get("m")))) || 8),
);
export const epsilon = createPersistedInput(
  "epsilon",
  Math.abs(Number(query.get("epsilon"))) || 0.05,
);
export const method = createPersistedInput<Method>(
  "way",
  METHODS.find((option) => option === query.get("way")) ?? "construct",
);
export const manualTerms = createPersistedInput<Term[] | null>("terms", null);
const savedNetworkId = createPersistedInput<string | null>("network", null);
export const termDraftCount = createDraftCount();
export const selectedTermIndex = signal(0);
export const network = signal<Schemas["NetworkSummary"] | null>(null);
const trainingRequest = createRequestState<void, ApiError>();
export const trainingError = trainingRequest.error;

const targetSpec = computed(() => ({
  ...(drawnValues.value ? { values: drawnValues.value } : { expression: formulaText.value }),
  phi: phi.value,
  m: m.value,
}));

export const buildRequest = () => ({
  ...targetSpec.value,
  terms: method.value === "hand" ? manualTerms.value : null,
  network: method.value === "train" ? network.value?.id : null,
});

export const hasFunction = computed(
  () => drawnValues.value !== null || formulaText.value.trim() !== "",
);

export const {
  result: approximation,
  error,
  state: requestStatus,
} = createQuery(
  () => (hasFunction.value ? buildRequest() : null),
  async (body) => ({
    ...(await readBody(api.POST("/api/v1/approximations", { body }))),
    networkId: body.network,
  }),
);

/** False in "train" mode until a network exists: the response then holds a constructed F. */
export const hasSum = computed(
  () =>
    method.value !== "train" ||
    (network.value !== null && approximation.value?.networkId === network.value.id),
);

export function startDrawing(): void {
  drawnPoints.value = Array(DRAWN_POINT_COUNT).fill(null);
}

/** `count` evenly spaced terms with v = 0. */
function createZeroTerms(count: number): Term[] {
  const w = phi.peek() === "relu" ? 1 : (phi.peek() === "tanh" ? 3 : 6) * count;
  return Array.from({ length: count }, (_, index) => ({
    v: 0,
    w,
    b: (-w * (index + 0.5)) / count,
  }));
}

export function selectMethod(nextMethod: Method): void {
  batch(() => {
    if (nextMethod === "hand" && !manualTerms.value) manualTerms.value = createZeroTerms(m.value);
    if (nextMethod !== "train") pauseTraining();
    method.value = nextMethod;
  });
}

export function clearTerms(): void {
  manualTerms.value = createZeroTerms(m.value);
}

/** Keeps the manually edited terms; new terms have v = 0. */
export function setTermCount(count: number): void {
  batch(() => {
    m.value = count;
    const oldTerms = manualTerms.value;
    if (oldTerms)
      manualTerms.value = createZeroTerms(count).map((zeroTerm, index) =>
        oldTerms[index]?.v ? oldTerms[index] : zeroTerm,
      );
    selectedTermIndex.value = Math.min(selectedTermIndex.value, count - 1);
  });
}

export function changeTerm(
  index: number,
  { centre, v, w }: { centre?: number; v?: number; w?: number },
) {
  const oldTerm = manualTerms.value?.[index];
  if (!oldTerm) return;
  const weight = w ?? oldTerm.w;
  const term = { v: v ?? oldTerm.v, w: weight, b: -weight * (centre ?? -oldTerm.b / oldTerm.w) };
  batch(() => {
    selectedTermIndex.value = index;
    manualTerms.value = manualTerms.value?.with(index, term) ?? null;
  });
}

async function runTrainingRequest(action: () => Promise<void>): Promise<void> {
  try {
    await action();
    trainingRequest.reset();
  } catch (requestError) {
    if (!(requestError instanceof ApiError)) throw requestError;
    trainingRequest.setError(requestError);
    network.value = null;
  }
}

let isStarting = false;

export const trainNetwork = () =>
  runTrainingRequest(async () => {
    if (isStarting) return;
    isStarting = true;
    await startTraining().finally(() => {
      isStarting = false;
    });
    await pollTraining();
  });

async function startTraining(): Promise<void> {
  const requestedSpec = targetSpec.value;
  const body = { ...requestedSpec, seed: Math.floor(Math.random() * 99_999) };
  const { id } =
    network.value ?? (await readBody(api.POST("/api/v1/approximations/network", { body })));
  if (requestedSpec !== targetSpec.value) return;
  savedNetworkId.value = id;
  recordStartedNetwork(id);
  network.value = await readBody(
    api.POST("/api/v1/networks/{id}/play", {
      ...buildIdParams(id),
      body: { epochs_per_second: 600 },
    }),
  );
  if (requestedSpec !== targetSpec.value) detachNetwork();
}

async function pollTraining(): Promise<void> {
  const id = network.value?.id;
  while (id && network.value?.id === id && network.value.status === "playing") {
    await new Promise((resolve) => setTimeout(() => requestAnimationFrame(resolve), 30));
    const summary: Schemas["NetworkSummary"] = await readBody(
      api.GET("/api/v1/networks/{id}", buildIdParams(id)),
    );
    if (network.value?.id === id) network.value = summary;
  }
}

/** Loads the network `savedNetworkId` after a reload or a reconnection. */
async function restoreNetwork(): Promise<void> {
  const id = savedNetworkId.peek();
  if (!id || network.peek()) return;
  const restoredNetwork = await readBody(api.GET("/api/v1/networks/{id}", buildIdParams(id))).catch(
    () => null,
  );
  if (savedNetworkId.value !== id || network.value) return;
  network.value = restoredNetwork;
  await pollTraining();
}

export function pauseTraining(): void {
  const summary = network.peek();
  if (summary?.status !== "playing") return;
  runTrainingRequest(
    async () => void (await api.POST("/api/v1/networks/{id}/pause", buildIdParams(summary.id))),
  );
}

export function detachNetwork(): void {
  pauseTraining();
  network.value = savedNetworkId.value = null;
}

/** Restores the saved network now, and after each reconnection. */
export function startNetworkRestoration(): void {
  effect(() => {
    void reconnectionCount.value;
    trainingRequest.reset();
    runTrainingRequest(restoreNetwork);
  });
}

selectMethod(method.value);

// A change of f, φ or m needs a new network. The previous one stays stored.
let previousTargetSpec = targetSpec.value;
effect(() => {
  if (targetSpec.value === previousTargetSpec) return;
  previousTargetSpec = targetSpec.value;
  trainingRequest.reset();
  detachNetwork();
});
