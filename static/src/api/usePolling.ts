import { useCallback, useEffect, useRef } from "preact/hooks";
import { useRequestState } from "./requestState";

/**
 * Calls `fetchValue` again `intervalSeconds` after each response, while the tab is visible.
 * An error keeps the last value. Function arguments must be memoised.
 */
export function usePolling<T>(
  fetchValue: () => Promise<T>,
  intervalSeconds: number | ((value?: T) => number),
) {
  const state = useRequestState<T>();
  const pollNow = useRef(() => {});
  useEffect(() => {
    let timer = 0;
    async function poll() {
      clearTimeout(timer);
      const { isLatest, resolve, reject } = state.startRequest();
      let value: T | undefined;
      try {
        value = await fetchValue();
        resolve(value);
      } catch (error) {
        reject(error as Error, state.value.peek());
      }
      if (!isLatest()) return;
      timer = window.setTimeout(
        () => requestAnimationFrame(() => isLatest() && poll()),
        1000 * (typeof intervalSeconds === "number" ? intervalSeconds : intervalSeconds(value)),
      );
    }
    pollNow.current = poll;
    poll();
    return () => {
      clearTimeout(timer);
      state.reset(); // The next `fetchValue` requests a different resource.
    };
  }, [fetchValue, intervalSeconds, state]);
  return {
    value: state.value.value ?? undefined,
    errorMessage: state.error.value?.message,
    refresh: useCallback(() => pollNow.current(), []),
  };
}
