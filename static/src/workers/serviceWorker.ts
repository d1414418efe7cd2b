/** Caches one whole build of the site, so that it works offline. */
import { clientsClaim } from "workbox-core";
import { type PrecacheEntry, precacheAndRoute } from "workbox-precaching";

declare const self: ServiceWorkerGlobalScope;
/** `glassnet build-site` prepends it to this script. */
declare const PRECACHE_ENTRIES: PrecacheEntry[];

precacheAndRoute(PRECACHE_ENTRIES, { ignoreURLParametersMatching: [/./] });
clientsClaim();
// The message that workbox-window sends to activate a new build.
self.addEventListener("message", ({ data }) => data?.type === "SKIP_WAITING" && self.skipWaiting());
