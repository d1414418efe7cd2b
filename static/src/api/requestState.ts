/** The status, value and error of a repeatable request. Superseded responses are discarded. */

import { batch, signal } from "@preact/signals";
import { useState } from "preact/hooks";

/**
 * pending: a request is in flight; `value` is still the previous one.
 * stale: no request has been sent for the current input.
 */
export type RequestStatus = "current" | "pending" | "stale" | "failed";

export function createRequestState<T, E = Error>(initialStatus: RequestStatus = "stale") {
  const status = signal(initialStatus);
  const value = signal<T | null>(null);
  const error = signal<E | null>(null);
  let latestRequestId = 0;

  function publish(nextStatus: RequestStatus, nextValue: T | null, nextError: E | null = null) {
    batch(() => {
      status.value = nextStatus;
      value.value = nextValue;
      error.value = nextError;
    });
  }

  /** Supersedes earlier requests: their `resolve` and `reject` no longer have an effect. */
  function startRequest() {
    const requestId = ++latestRequestId;
    const isLatest = () => requestId === latestRequestId;
    return {
      isLatest,
      resolve(result: T, nextStatus: RequestStatus = "current") {
        if (isLatest()) publish(nextStatus, result);
      },
      reject(reason: E | null, retainedValue: T | null = null) {
        if (isLatest()) publish("failed", retainedValue, reason);
      },
    };
  }

  const setPending = () => publish("pending", value.peek());

  return {
    status,
    value,
    error,
    startRequest,
    setPending,
    setError: (reason: E) => publish("failed", null, reason),
    /** Never rejects: the outcome of `send` goes to `value` or `error`. */
    runRequest(send: () => Promise<T>): Promise<void> {
      const { resolve, reject } = startRequest();
      setPending();
      return send().then(resolve, reject);
    },
    /** Also discards the response to the request in flight. */
    reset() {
      latestRequestId++;
      publish("stale", null);
    },
  };
}

export function useRequestState<T>() {
  return useState(() => createRequestState<T>())[0];
}
