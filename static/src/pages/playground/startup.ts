/** Starts the playground: loads the first network and connects the state to the socket and the URL. */

import { computed, effect, untracked } from "@preact/signals";
import { api, readBody, readNetworkFragment, reconnectionCount } from "../../api/client";
import { isGuest, loadCurrentUser } from "../../api/currentUser";
import type { SocketMessage } from "../../api/frames";
import { openSocket } from "../../api/socket";
import { saveInput } from "../../api/userStorage";
import { PLAYGROUND_URL_KEY } from "../../components/Header";
import {
  handleNotification,
  openLinkedItem,
} from "../../features/class-notifications/notifications";
import { hasLayoutChoice } from "../../features/layout/visibility";
import { pauseUnattendedNetworks } from "../../features/network/autoPause";
import { showError } from "../../features/network/commands";
import { applyFrame, applyProgress } from "../../features/network/frameHandlers";
import { needsSampleValues } from "../../features/network/sampleValues";
import * as serverState from "../../features/network/serverState";
import {
  buildPageUrl,
  createDraftFromUrl,
  openNetwork,
  replaceLostNetwork,
} from "../../features/network/session";
import { restoreViewState } from "../../features/network/urlViewState";
import * as viewState from "../../features/network/viewState";
import { replaceUrl } from "../../lib/history";
import { t } from "../../lib/i18n";
import { applyLayoutRules } from "./layoutRules";

const isViewingStudent = computed(() => serverState.frame.value.student !== undefined);

export async function startPlayground(): Promise<void> {
  try {
    [serverState.catalogue.value] = await Promise.all([
      readBody(api.GET("/api/v1/catalogue")),
      loadCurrentUser(),
    ]);
  } catch (error) {
    const count = reconnectionCount.value;
    const dispose = effect(() => {
      if (reconnectionCount.value === count) return;
      dispose();
      untracked(startPlayground);
    });
    return showError(error);
  }
  const query = new URLSearchParams(location.search);
  const id = query.get("network");
  if (id && !readNetworkFragment() && !isGuest.value) {
    openNetwork(id.slice(0, 100), query.get("compare")?.slice(0, 100));
    const step = query.get("step")?.match(/^\d{1,15}$/);
    if (step) viewState.viewedStep.value = Number(step[0]);
  } else await createDraftFromUrl();
  restoreViewState(query);
  openLinkedItem(query);
  applyLayoutRules();
  // Pasting a link into an open tab may change only the fragment.
  addEventListener("hashchange", () => {
    if (!readNetworkFragment()) return;
    viewState.notice.value = null;
    createDraftFromUrl();
  });

  pauseUnattendedNetworks();
  notifyFirstPreservedRun();
  const watch = openSocket(handleMessage);
  effect(() => {
    const network = viewState.networkId.value;
    const view = { ...viewState.subscription.value, sample_values: needsSampleValues.value };
    if (network) watch({ network, compare: viewState.compareId.value, view });
  });
  effect(() => {
    if (!serverState.isReady.value) return;
    replaceUrl(buildPageUrl());
    const isOwnWork = serverState.settings.value.stored && !isViewingStudent.value;
    if (hasLayoutChoice.value)
      saveInput(PLAYGROUND_URL_KEY, isOwnWork ? `./${buildPageUrl([])}` : null);
  });
}

/** Notifies once per page load, rather than at every architecture change. */
function notifyFirstPreservedRun(): void {
  let trainedId: string | null = null;
  const dispose = effect(() => {
    if (!serverState.isReady.value || serverState.frame.value.student) return;
    const { id, last_step } = serverState.network.value;
    if (id === trainedId && last_step === 0) {
      untracked(() => {
        viewState.notice.value ??= t("previous-run-preserved");
      });
      dispose();
    }
    trainedId = last_step > 0 ? id : null;
  });
}

function handleMessage(message: SocketMessage): void {
  if (message.type === "frame") applyFrame(message);
  else if (message.type === "progress") applyProgress(message);
  else if (message.type === "notification") handleNotification(message);
  else if (message.id !== viewState.networkId.value) return;
  else if (message.type === "replay") serverState.replayProgress.value = message.fraction;
  else replaceLostNetwork();
}
