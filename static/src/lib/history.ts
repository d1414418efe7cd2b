const query = new URLSearchParams(location.search);

export const isEmbedded = query.get("embed") === "1";
/** The parameters to preserve when an embedded page rewrites its URL. */
export const embedParameters = [...query].filter(
  ([name]) => isEmbedded && ["embed", "panels", "controls"].includes(name),
);

/** Browsers rate-limit `replaceState`: Safari allows 100 calls in 30 s. */
const THROTTLE_MILLISECONDS = 330;

let pendingUrl: string | null = null;
let isThrottled = false;

/** Replaces the current history entry's URL, throttled to THROTTLE_MILLISECONDS. */
export function replaceUrl(url: string): void {
  const isUnchanged = new URL(url, location.href).href === location.href;
  pendingUrl = isUnchanged ? null : url;
  if (!isThrottled) flushPendingUrl();
}

function flushPendingUrl(): void {
  isThrottled = pendingUrl !== null;
  if (!pendingUrl) return;
  history.replaceState(null, "", pendingUrl);
  pendingUrl = null;
  setTimeout(flushPendingUrl, THROTTLE_MILLISECONDS);
}
