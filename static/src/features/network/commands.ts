/** The controls' commands. Each is a REST call whose effect arrives in the next frame. */
import { effect, signal, untracked } from "@preact/signals";
import {
  ApiError,
  api,
  buildIdParams,
  type IdParams,
  type NetworkSummary,
  readBody,
  reconnectionCount,
  type Schemas,
} from "../../api/client";
import { recordStartedNetwork } from "../../api/startedNetworks";
import { t } from "../../lib/i18n";
import * as serverState from "./serverState";
import { SPEEDS } from "./speeds";
import * as viewState from "./viewState";

export type NetworkPatch = Schemas["NetworkPatch"];
type Command = (target: IdParams) => Promise<unknown>;

let commandQueue: Promise<unknown> = Promise.resolve();
let queuedCount = 0;

/** Commands run sequentially, and an API error is displayed as a notice. */
export function enqueueCommand(run: Command): Promise<unknown> {
  viewState.notice.value = null;
  const id = viewState.networkId.value;
  queuedCount++;
  commandQueue = commandQueue
    .then(() => run(buildIdParams(id ?? viewState.networkId.value ?? "")))
    .catch(showError)
    .finally(() => queuedCount--);
  return commandQueue;
}

/** Commands wait for `startup`, and then apply to the network that it opened. */
export function deferCommands(startup: Promise<void>): void {
  commandQueue = startup;
}

/** While commands are deferred, the Play button shows the status that they will produce. */
function showDeferredStatus(status: "playing" | "paused"): void {
  if (!IS_SITE || viewState.networkId.value) return;
  const frame = serverState.frame.value;
  serverState.frame.value = { ...frame, network: { ...frame.network, status } };
}

/** Rewinds the network to `viewedStep`, if set, before calling `run`. */
export function enqueueAtViewedStep(run: Command): Promise<unknown> {
  return enqueueCommand(async (target) => {
    const step = viewState.viewedStep.value;
    if (step === null) return run(target);
    const { last_step } = await readBody(
      api.POST("/api/v1/networks/{id}/rewind", { ...target, body: { step } }),
    );
    viewState.viewedStep.value = null;
    await run(target);
    if (step < last_step)
      viewState.notice.value ??= t("later-steps-preserved", { step, last: last_step });
  });
}

/** Networks that are being compared train together, but a user's logged run is left unchanged. */
function includeComparedNetwork(run: Command): Command {
  const compared = serverState.comparedNetwork.value;
  const comparedId =
    compared?.has_logged_steps && compared.status !== "playing" ? null : compared?.id;
  return (target) => Promise.all([run(target), comparedId && run(buildIdParams(comparedId))]);
}

export function showError(error: unknown): void {
  if (!(error instanceof ApiError)) return void reportError(error);
  viewState.notice.value = error.message;
  // Re-render the controls, to revert the rejected value.
  if (serverState.isReady.value) serverState.settings.value = { ...serverState.settings.value };
}

effect(() => {
  void reconnectionCount.value;
  if (viewState.notice.peek() === untracked(() => t("unreachable"))) viewState.notice.value = null;
});

/** Shows a notice if the server changes the loss to match the output activation. */
async function applyPatch(
  target: IdParams,
  body: NetworkPatch,
  previousLoss: string,
): Promise<void> {
  const { loss } = await readBody(api.PATCH("/api/v1/networks/{id}", { ...target, body }));
  if (loss !== previousLoss && !body.loss && !body.data)
    viewState.notice.value = t("loss-changed", { loss: t(`loss-${loss}`) });
}

/** The page's new networks get exact zeros, but settings that already use L1 keep their results. */
export function preferProximalL1<T extends Pick<NetworkPatch, "training">>(spec: T): T {
  if (spec.training?.l1) return spec;
  return { ...spec, training: { ...spec.training, l1_update: "proximal" } };
}

export const patchNetwork = (body: NetworkPatch) =>
  enqueueAtViewedStep((target) => api.PATCH("/api/v1/networks/{id}", { ...target, body }));

/** Builds the patch from freshly fetched settings, because the last frame may be stale. */
export const patchNetworkWith = (buildPatch: (current: NetworkSummary) => NetworkPatch) =>
  enqueueAtViewedStep(async (target) => {
    const current = await readBody(api.GET("/api/v1/networks/{id}", target));
    await applyPatch(target, buildPatch(current), current.loss);
  });

export const renameNetwork = (id: string, name: string) =>
  enqueueCommand(() =>
    api.PATCH("/api/v1/networks/{id}", { ...buildIdParams(id), body: { name } }),
  );

function startPlaying(target: IdParams) {
  recordStartedNetwork(target.params.path.id);
  const body = { ...SPEEDS[viewState.speedIndex.value], until_loss: viewState.targetLoss.value };
  return api.POST("/api/v1/networks/{id}/play", { ...target, body });
}

export function playNetwork(): Promise<unknown> {
  showDeferredStatus("playing");
  return enqueueAtViewedStep(includeComparedNetwork(startPlaying));
}

/** Applies a changed speed or target loss to a playing network. */
export const updatePlayback = () =>
  serverState.networkStatus.value === "playing" &&
  enqueueCommand(includeComparedNetwork(startPlaying));

/** A pause waits for the current slice, which can be long for a large network. */
export const isPausePending = signal(false);

/** Sent immediately, because a long step blocks the queue, and again after queued commands. */
export function pauseNetwork(): Promise<unknown> {
  const sendPause = includeComparedNetwork((target) =>
    api.POST("/api/v1/networks/{id}/pause", target),
  );
  const id = viewState.networkId.value;
  if (queuedCount && id) sendPause(buildIdParams(id)).catch(showError);
  showDeferredStatus("paused");
  isPausePending.value = true;
  return enqueueCommand(sendPause).finally(() => {
    isPausePending.value = false;
  });
}

export const stepNetwork = (body: Schemas["StepRequest"]) =>
  enqueueAtViewedStep(
    includeComparedNetwork((target) => api.POST("/api/v1/networks/{id}/step", { ...target, body })),
  );

function revertNetwork(action: "reset" | "undo") {
  const wasTrained = serverState.network.value.last_step > 0;
  viewState.viewedStep.value = null;
  return enqueueCommand(async (target) => {
    await api.POST(`/api/v1/networks/{id}/${action}`, target);
    if (wasTrained && action === "undo") viewState.notice.value ??= t("previous-run-preserved");
  });
}

/** Moves the network itself, so that exports and predictions use the best weights. */
export function rewindToBestStep() {
  viewState.viewedStep.value = null;
  return enqueueCommand(async (target) => {
    await api.POST("/api/v1/networks/{id}/pause", target);
    const { best_step: step } = await readBody(api.GET("/api/v1/networks/{id}", target));
    if (step !== null)
      await api.POST("/api/v1/networks/{id}/rewind", { ...target, body: { step } });
  });
}

export const resetNetwork = () => revertNetwork("reset");
export const undoChange = () => revertNetwork("undo");

export const randomizeSeed = () => patchNetwork({ seed: 1 + Math.floor(Math.random() * 99_999) });

export const setWeight = ({ layer, unit }: viewState.Selection, column: number, value: number) =>
  enqueueAtViewedStep((target) =>
    api.PATCH("/api/v1/networks/{id}/weights", {
      ...target,
      body: { layer, unit, input: column ? column - 1 : null, value },
    }),
  );
