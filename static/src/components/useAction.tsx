import { useSignalEffect } from "@preact/signals";
import { useCallback } from "preact/hooks";
import { ApiError, reconnectionCount } from "../api/client";
import { useRequestState } from "../api/requestState";
import { t } from "../lib/i18n";

/** Runs a form's requests, and renders the last error. */
export function useAction() {
  const state = useRequestState<unknown>();
  const runAction = useCallback(
    (action: () => Promise<unknown>) => {
      const { resolve } = state.startRequest();
      state.setPending();
      // A failed write is reported even if a later action has started.
      return action().then(resolve, state.setError);
    },
    [state],
  );
  // The action is not retried after a reconnection, so replace the "unreachable" message.
  useSignalEffect(() => {
    void reconnectionCount.value;
    const error = state.error.peek();
    if (error instanceof ApiError && !error.status) state.setError(new Error(t("not-sent")));
  });
  const createSubmitHandler =
    (action: (form: Record<string, string>) => Promise<unknown>) => (event: SubmitEvent) => {
      event.preventDefault();
      const form = Object.fromEntries(new FormData(event.currentTarget as HTMLFormElement));
      runAction(() => action(form as Record<string, string>));
    };
  return {
    isPending: state.status.value === "pending",
    runAction,
    createSubmitHandler,
    errorAlert: <ErrorAlert text={state.error.value?.message} />,
  };
}

export function ErrorAlert({ text }: { text?: string }) {
  return (
    <p class="error-message" role="alert" hidden={!text}>
      {text}
    </p>
  );
}
