import { effect } from "@preact/signals";
import { language } from "../lib/i18n";
import { ApiError, reconnectionCount } from "./client";
import { createRequestState } from "./requestState";

/** A faster response is never shown as pending, so that dragging does not flicker. */
const PENDING_DELAY_MILLISECONDS = 150;

/**
 * Sends a request whenever a signal that `buildRequest` reads changes; null sends none.
 * One request is in flight at a time, and only the newest is queued. An error or null clears `result`.
 */
export function createQuery<Q, R>(buildRequest: () => Q | null, send: (request: Q) => Promise<R>) {
  const state = createRequestState<R, ApiError>("pending");
  let queuedRequest: Q | null = null;
  let isSending = false;

  async function sendQueuedRequests() {
    isSending = true;
    while (queuedRequest !== null) {
      const request = queuedRequest;
      queuedRequest = null;
      const { isLatest, resolve, reject } = state.startRequest();
      const timer = setTimeout(() => isLatest() && state.setPending(), PENDING_DELAY_MILLISECONDS);
      try {
        const value = await send(request);
        const staysPending = queuedRequest !== null && state.status.peek() !== "current";
        resolve(value, staysPending ? "pending" : "current");
      } catch (error) {
        if (!(error instanceof ApiError)) reportError(error);
        if (queuedRequest === null) reject(error instanceof ApiError ? error : null);
      }
      clearTimeout(timer);
    }
    isSending = false;
  }

  effect(() => {
    void [language.value, reconnectionCount.value]; // Either can change the response.
    queuedRequest = buildRequest();
    if (queuedRequest === null) state.reset();
    else if (state.status.peek() === "stale") state.setPending();
    queueMicrotask(() => isSending || sendQueuedRequests());
  });
  return { result: state.value, error: state.error, state: state.status };
}
