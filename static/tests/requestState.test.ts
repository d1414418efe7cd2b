import { signal } from "@preact/signals";
import { afterEach, beforeEach, describe, expect, test, vi } from "vitest";
import { ApiError } from "../src/api/client";
import { createQuery } from "../src/api/createQuery";
import { createRequestState } from "../src/api/requestState";

describe("createRequestState", () => {
  test("keeps the previous value while pending and clears it on an error", async () => {
    const { status, value, error, runRequest } = createRequestState<number>();
    await runRequest(async () => 1);
    const reason = new Error("failed");
    const request = runRequest(() => Promise.reject(reason));
    expect([status.value, value.value]).toEqual(["pending", 1]);
    await request;
    expect([status.value, value.value, error.value]).toEqual(["failed", null, reason]);
  });

  test("discards the outcome of a superseded request", () => {
    const { status, value, error, startRequest } = createRequestState<string>();
    const [first, second] = [startRequest(), startRequest()];
    second.resolve("second");
    first.resolve("first");
    first.reject(new Error("first"));
    expect([status.value, value.value, error.value]).toEqual(["current", "second", null]);
  });

  test("discards a response that arrives after reset", () => {
    const { status, value, startRequest, reset } = createRequestState<number>();
    const request = startRequest();
    reset();
    request.resolve(1);
    expect([status.value, value.value]).toEqual(["stale", null]);
  });
});

describe("createQuery", () => {
  beforeEach(() => void vi.useFakeTimers());
  afterEach(() => void vi.useRealTimers());
  const flushPromises = () => vi.advanceTimersByTimeAsync(0);

  async function startQuery() {
    const input = signal<number | null>(1);
    const calls: { request: number; resolve(value: string): void; reject(error: Error): void }[] =
      [];
    const query = createQuery(
      () => input.value,
      (request) =>
        new Promise<string>((resolve, reject) => calls.push({ request, resolve, reject })),
    );
    await flushPromises();
    return { input, calls, ...query };
  }

  test("sends only the newest queued request and ignores a superseded error", async () => {
    const { input, calls, result, error } = await startQuery();
    input.value = 2;
    input.value = 3;
    calls[0].reject(new ApiError(422, "invalid"));
    await flushPromises();
    expect(calls.map(({ request }) => request)).toEqual([1, 3]);
    expect(error.value).toBeNull();
    calls[1].resolve("three");
    await flushPromises();
    expect(result.value).toBe("three");
  });

  test("becomes pending only after a delay", async () => {
    const { input, calls, result, state } = await startQuery();
    calls[0].resolve("one");
    await flushPromises();
    input.value = 2;
    await flushPromises();
    expect(state.value).toBe("current");
    await vi.runOnlyPendingTimersAsync();
    expect([state.value, result.value]).toEqual(["pending", "one"]);
  });

  test("discards the response in flight when the request becomes null", async () => {
    const { input, calls, result, state } = await startQuery();
    input.value = null;
    calls[0].resolve("one");
    await flushPromises();
    expect([state.value, result.value]).toEqual(["stale", null]);
  });
});
