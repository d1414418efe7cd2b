/** Renders a result by its request status, so that an outdated one never appears current. */
import type { ComponentChildren } from "preact";
import type { RequestStatus } from "../api/requestState";
import { t } from "../lib/i18n";

interface Props {
  state: RequestStatus;
  /** Replaces `children` when `state` is "stale" or "failed". */
  message?: string;
  children: ComponentChildren;
}

export function ResultView({ state, message, children }: Props) {
  return (
    <div class="result-view" data-state={state} aria-busy={state === "pending"}>
      {state === "current" || state === "pending" ? (
        children
      ) : (
        <p class={state === "failed" && message ? "error-message" : "secondary-text"}>
          {message ?? t(`result-${state}`)}
        </p>
      )}
    </div>
  );
}
